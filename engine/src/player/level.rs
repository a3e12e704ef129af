//! How well the computer plays: a ladder of even steps.

use std::{fmt, str::FromStr};

use crate::game::UnknownName;
use crate::search::{Limits, Tuning};

/// Playing strength, weakest first.
///
/// ```
/// use gomoku_engine::Level;
/// assert_eq!(["9", "club"].map(str::parse), [Ok(Level::Club), Ok(Level::Club)]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "Level::description has a line for each")]
pub enum Level {
    One,
    Two,
    Three,
    Beginner,
    Five,
    Casual,
    Seven,
    Eight,
    Club,
    Ten,
    Strong,
    Twelve,
    Expert,
    Fourteen,
    #[default]
    Master,
}

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    name: &'static str,
    description: &'static str,
    /// The percentage of moves that are played like a beginner, with no search.
    pub unsearched: u8,
    /// How often such a move overlooks a plain line beside the last move, in percent.
    pub oversight: u8,
    nodes: Option<u64>,
    /// Each root move gets a random bias of up to this many evaluation points.
    pub noise: i32,
}

const fn rung(
    name: &'static str,
    [unsearched, oversight]: [u8; 2],
    nodes: u64,
    noise: i32,
    description: &'static str,
) -> Handicap {
    Handicap { name, description, unsearched, oversight, nodes: Some(nodes), noise }
}

#[rustfmt::skip]
const HANDICAPS: [Handicap; 15] = [
    rung("1",        [100, 60],      1,   0, "Just learning. Misses most lines, even its own."),
    rung("2",        [100, 38],      1,   0, "Often misses a four, above all on a slant."),
    rung("3",        [100, 22],      1,   0, "Blocks most fours, but few threes."),
    rung("beginner", [100, 10],      1,   0, "Blocks plain threes, but not always broken ones."),
    rung("5",        [ 85,  3],     30, 400, "Seldom misses a line, but has no plan."),
    rung("casual",   [ 58,  1],     30, 400, "Now and then sets a trap."),
    rung("7",        [ 22,  0],     30, 400, "Sees every three, and looks for forks."),
    rung("8",        [  2,  0],     70, 340, "Attacks well, and is careless in defence."),
    rung("club",     [  0,  0],    110, 310, "Sees short combinations."),
    rung("10",       [  0,  0],    480, 190, "Sees runs of fours, and most of yours."),
    rung("strong",   [  0,  0],   1350, 136, "Looks several moves ahead."),
    rung("12",       [  0,  0],   3900,  93, "Finds long wins by threes and fours."),
    rung("expert",   [  0,  0], 12_000,  57, "Looks far ahead, and seldom errs."),
    rung("14",       [  0,  0], 38_000,   0, "Nearly its best, in a moment."),
    Handicap { nodes: None, ..rung("master", [0, 0], 0, 0, "Its best, with all the time it has.") },
];

impl Level {
    /// The levels that have names.
    pub const NAMED: [Self; 6] =
        [Self::Beginner, Self::Casual, Self::Club, Self::Strong, Self::Expert, Self::Master];
    /// Every level, from 1 to 15.
    pub const LADDER: [Self; 15] = {
        use Level::*;
        [
            One, Two, Three, Beginner, Five, Casual, Seven, Eight, Club, Ten, Strong, Twelve,
            Expert, Fourteen, Master,
        ]
    };

    /// The name on command lines and in files, which for most is the number.
    pub const fn name(self) -> &'static str {
        self.handicap().name
    }

    /// From 1 to 15.
    pub const fn number(self) -> usize {
        self as usize + 1
    }

    /// How it plays, in a line.
    pub const fn description(self) -> &'static str {
        self.handicap().description
    }

    /// The level that is `steps` stronger, if there is one.
    pub fn step(self, steps: isize) -> Option<Self> {
        Self::LADDER.get((self as usize).checked_add_signed(steps)?).copied()
    }

    pub(super) const fn handicap(self) -> Handicap {
        HANDICAPS[self as usize]
    }

    /// `limits` with the level's own cap on nodes. The two levels under master also keep to a share
    /// of them, so that tight limits do not make the top three alike.
    pub(super) fn limits(self, limits: Limits) -> Limits {
        let share = match self {
            Self::Fourteen => 3,
            Self::Expert => 9,
            _ => 1,
        };
        let limits = limits.share(share);
        Limits { nodes: limits.nodes.into_iter().chain(self.handicap().nodes).min(), ..limits }
    }

    /// A level that plays some moves with no search has no VCF search or quiescence in the others.
    pub(super) fn tuning(self, tuning: Tuning) -> Tuning {
        if self.handicap().unsearched == 0 {
            tuning
        } else {
            Tuning { fours: 0, chase_steps: 0, ..tuning }
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let numbered = Self::LADDER.into_iter().find(|level| name.parse() == Ok(level.number()));
        let named =
            || UnknownName::find(name, &Self::NAMED, Self::name).map_err(|it| it.or("1 to 15"));
        numbered.map_or_else(named, Ok)
    }
}
