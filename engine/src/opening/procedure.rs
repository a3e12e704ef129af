//! Each opening procedure as a table of steps.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::game::{Rules, Stone, UnknownName};

/// An opening procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Procedure {
    /// One player lays three stones. The other takes a colour, or adds two and hands the choice
    /// back.
    Swap2,
    /// Soosõrv-8: three stones, a choice of colour, the fourth stone with a declared number of
    /// fifth moves, another choice of colour, and the offer of those fifth moves.
    Soosyrv8,
    /// Taraguchi-10: a choice of colour after each of five stones, or an offer of ten fifth moves
    /// in place of the fifth stone.
    Taraguchi10,
}

/// What a step asks of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Play the next stone, at most so many points from the centre if there is a limit.
    Lay(Option<u8>),
    /// Keep one's colour or take the other.
    Choose,
    /// As [`Duty::Choose`], or take the procedure's alternative sequence.
    ChooseOrBranch,
    /// Say how many fifth moves black must offer, from one up to this.
    Declare(u8),
    /// Offer fifth moves, no two of which are mirror images.
    Offer,
    /// Choose the fifth move from those.
    Pick,
}

/// A duty, and the colour that its player holds at the time.
pub(super) type Step = (Stone, Duty);

pub(super) struct Description {
    name: &'static str,
    title: &'static str,
    /// The main sequence of steps, and the alternative that replaces the rest of it at
    /// [`Duty::ChooseOrBranch`].
    pub sequences: [&'static [Step]; 2],
    /// The fifth moves to offer, unless a step declares them.
    pub fifths: u8,
}

impl Procedure {
    /// Every procedure.
    pub const ALL: [Self; 3] = [Self::Swap2, Self::Soosyrv8, Self::Taraguchi10];

    pub(super) const fn description(self) -> Description {
        use {Duty::*, Stone::*};
        const ANYWHERE: Duty = Lay(None);
        match self {
            Self::Swap2 => Description {
                name: "swap2",
                title: "Swap2",
                sequences: [
                    &[
                        (Black, ANYWHERE),
                        (Black, ANYWHERE),
                        (Black, ANYWHERE),
                        (White, ChooseOrBranch),
                    ],
                    &[(White, ANYWHERE), (White, ANYWHERE), (Black, Choose)],
                ],
                fifths: 0,
            },
            Self::Soosyrv8 => Description {
                name: "soosyrv-8",
                title: "Soosõrv-8",
                sequences: [
                    &[
                        (Black, Lay(Some(0))),
                        (Black, Lay(Some(1))),
                        (Black, Lay(Some(2))),
                        (White, Choose),
                        (White, ANYWHERE),
                        (White, Declare(8)),
                        (Black, Choose),
                        (Black, Offer),
                        (White, Pick),
                    ],
                    &[],
                ],
                fifths: 1,
            },
            Self::Taraguchi10 => Description {
                name: "taraguchi-10",
                title: "Taraguchi-10",
                sequences: [
                    &[
                        (Black, Lay(Some(0))),
                        (White, Choose),
                        (White, Lay(Some(1))),
                        (Black, Choose),
                        (Black, Lay(Some(2))),
                        (White, Choose),
                        (White, Lay(Some(3))),
                        (Black, ChooseOrBranch),
                        (Black, Lay(Some(4))),
                        (White, Choose),
                    ],
                    &[(Black, Offer), (White, Pick)],
                ],
                fifths: 10,
            },
        }
    }

    /// The name on command lines and in files.
    pub const fn name(self) -> &'static str {
        self.description().name
    }

    /// The name for people.
    pub const fn title(self) -> &'static str {
        self.description().title
    }

    /// Whether `rules` leave room for a procedure's five stones without deciding the game.
    pub const fn fits(rules: Rules) -> bool {
        rules.size() >= 9 && rules.win() >= 5
    }
}

impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Procedure {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find(name, &Self::ALL, Self::name)
    }
}
