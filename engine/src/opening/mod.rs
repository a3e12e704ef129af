//! The ways in which tournaments start a game fairly, as tables of steps that one machine follows.

mod names;
mod stage;
mod symmetry;

use std::{fmt, str::FromStr};

pub use names::NamedOpening;
pub use stage::{Act, Breach, Stage};
pub(crate) use symmetry::twins;

use serde::{Deserialize, Serialize};

use crate::Stone::{self, Black, White};
use crate::{Rules, UnknownName};

/// An opening procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Procedure {
    /// One player lays three stones. The other takes a colour, or adds two and hands the choice back.
    Swap2,
    /// Soosõrv-8: three stones, a choice, a fourth with a number of fifths, a choice, and the offers.
    Soosyrv8,
    /// Taraguchi-10: a choice after each of five stones, or ten offers in place of the fifth.
    Taraguchi10,
}

/// What a step asks of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Play the next stone, at most so many points from the centre if there is a limit.
    Lay(Option<u8>),
    /// Keep one's colour or take the other.
    Choose,
    /// The same, or else go on by the procedure's other way.
    ChooseOrBranch,
    /// Say how many fifth moves black must offer, from one up to this.
    Declare(u8),
    /// Offer fifth moves, no two of which are mirror images.
    Offer,
    /// Choose the fifth move from those.
    Pick,
}

/// A duty, and the colour that its player holds at the time.
type Step = (Stone, Duty);

struct Description {
    name: &'static str,
    title: &'static str,
    /// The usual way, and the steps that replace the rest of it at [`Duty::ChooseOrBranch`].
    ways: [&'static [Step]; 2],
    /// The fifth moves to offer, unless a step declares them.
    fifths: u8,
}

impl Procedure {
    /// Every procedure.
    pub const ALL: [Self; 3] = [Self::Swap2, Self::Soosyrv8, Self::Taraguchi10];

    const fn description(self) -> Description {
        use Duty::*;
        const ANYWHERE: Duty = Lay(None);
        match self {
            Self::Swap2 => Description {
                name: "swap2",
                title: "Swap2",
                ways: [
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
                ways: [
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
                ways: [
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
