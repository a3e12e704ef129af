//! How well the computer plays: a ladder of even steps.

use std::{cmp::Ordering, fmt, str::FromStr};

use crate::{Limits, Tuning, UnknownName};

/// Playing strength, ordered as in [`Level::LADDER`]. The six rungs that have names come first
/// here, so that `as usize` gives their place in [`Level::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "Level::description has a line for each")]
pub enum Level {
    Beginner,
    Casual,
    Club,
    Strong,
    Expert,
    #[default]
    Master,
    One,
    Two,
    Three,
    Five,
    Seven,
    Eight,
    Ten,
    Twelve,
    Fourteen,
}

impl Ord for Level {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rung().cmp(&other.rung())
    }
}

impl PartialOrd for Level {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    name: &'static str,
    description: &'static str,
    /// The share of moves that are played at a glance, with no search, in percent.
    pub glances: u8,
    /// How often a glance misses a plain line beside the last move, in percent.
    pub oversight: u8,
    nodes: Option<u64>,
    /// Each plausible move is liked by a random number of evaluation points up to this.
    pub whim: i32,
}

const fn rung(
    name: &'static str,
    [glances, oversight]: [u8; 2],
    nodes: u64,
    whim: i32,
    description: &'static str,
) -> Handicap {
    Handicap { name, description, glances, oversight, nodes: Some(nodes), whim }
}

#[rustfmt::skip]
const RUNGS: [Handicap; 15] = [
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
    pub const ALL: [Self; 6] =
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
        self.rung() + 1
    }

    const fn rung(self) -> usize {
        let mut rung = 0;
        while Self::LADDER[rung] as u8 != self as u8 {
            rung += 1;
        }
        rung
    }

    /// How it plays, in a line.
    pub const fn description(self) -> &'static str {
        self.handicap().description
    }

    /// The level that is `steps` stronger, if there is one.
    pub fn step(self, steps: isize) -> Option<Self> {
        Self::LADDER.get(self.rung().checked_add_signed(steps)?).copied()
    }

    pub(super) const fn handicap(self) -> Handicap {
        RUNGS[self.rung()]
    }

    /// The two levels under master also keep to a share of `limits`, so that tight ones do not
    /// make the three alike.
    pub(super) fn limits(self, limits: Limits) -> Limits {
        let share = match self {
            Self::Fourteen => 3,
            Self::Expert => 9,
            _ => 1,
        };
        let nodes = limits.nodes.map(|nodes| nodes.div_ceil(share.into()));
        let nodes = nodes.into_iter().chain(self.handicap().nodes).min();
        Limits { nodes, time: limits.time.map(|time| time / share), ..limits }
    }

    /// A level that plays some moves at a glance sees no runs of fours in the others.
    pub(super) fn tuning(self, tuning: Tuning) -> Tuning {
        if self.handicap().glances == 0 {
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
            || UnknownName::find(name, &Self::ALL, Self::name).map_err(|it| it.or("1 to 15"));
        numbered.map_or_else(named, Ok)
    }
}
