//! The four patterns of a point, taken together.

use serde::{Deserialize, Serialize};

use super::line::Pattern;

/// How hard a move forces the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Force {
    /// It makes no four.
    #[default]
    Quiet,
    /// It makes a four, which must be blocked.
    Four,
    /// It makes an open four or two fours, which cannot be blocked.
    OpenFour,
    /// It wins.
    Five,
}

/// What a move threatens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Threat {
    /// How forcing it is.
    pub force: Force,
    /// It makes two open threes, or one beside a simple four. Never set with [`Force::OpenFour`]
    /// or [`Force::Five`].
    pub fork: bool,
}

/// The four patterns of an empty point for one colour, ignoring their directions. It is the input
/// feature of the evaluation.
///
/// ```
/// use gomoku_engine::{Pattern::*, Shape};
/// assert_eq!(Shape::of([Four, Two, One, One]), Shape::of([One, Two, One, Four]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(
    /// The index times 16, which is the size of an entry in the tables that the inner loop reads.
    u16,
);

impl Shape {
    /// Any point with an open four on some line; its other lines no longer matter.
    pub const OPEN_FOUR: Self = Self::new(495);
    /// Any point with a five on some line.
    pub const FIVE: Self = Self::new(496);
    /// Stands for a point that is not empty. Its index is [`Shape::COUNT`].
    pub const NONE: Self = Self::new(Self::COUNT as u16);
    /// A power of two above every index, so that a mask can replace a bounds check.
    pub(crate) const TABLE_SIZE: usize = 512;
    /// How many shapes an empty point can have.
    pub const COUNT: usize = 497;

    const fn new(index: u16) -> Self {
        Self(16 * index)
    }

    /// The shape of four patterns: their rank among the 495 ways to choose four of the nine lesser
    /// patterns, unless one of them decides the game.
    pub fn of(mut patterns: [Pattern; 4]) -> Self {
        patterns.sort_unstable();
        let [a, b, c, d] = patterns.map(|pattern| pattern as u16);
        match patterns[3] {
            Pattern::Five => Self::FIVE,
            Pattern::OpenFour => Self::OPEN_FOUR,
            _ => Self::new(
                a + b * (b + 1) / 2
                    + c * (c + 1) * (c + 2) / 6
                    + d * (d + 1) * (d + 2) * (d + 3) / 24,
            ),
        }
    }

    /// The shape's number, below [`Shape::COUNT`].
    pub const fn index(self) -> usize {
        self.0 as usize / 16
    }

    /// Four patterns for each shape, weakest first, in the order of [`Shape::index`].
    pub fn all() -> impl Iterator<Item = [Pattern; 4]> {
        let up_to = |most: Pattern| Pattern::ALL.into_iter().take(most as usize + 1);
        let decisive = [Pattern::OpenFour, Pattern::Five]
            .map(|best| [Pattern::Dead, Pattern::Dead, Pattern::Dead, best]);
        up_to(Pattern::Four)
            .flat_map(move |d| up_to(d).map(move |c| (c, d)))
            .flat_map(move |(c, d)| up_to(c).map(move |b| (b, c, d)))
            .flat_map(move |(b, c, d)| up_to(b).map(move |a| [a, b, c, d]))
            .chain(decisive)
    }
}

impl Threat {
    /// The threat of a point with these patterns.
    pub fn of(patterns: [Pattern; 4]) -> Self {
        let count = |wanted| patterns.iter().filter(|&&pattern| pattern == wanted).count();
        let (fours, threes) = (count(Pattern::Four), count(Pattern::OpenThree));
        let force = if count(Pattern::Five) > 0 {
            Force::Five
        } else if count(Pattern::OpenFour) > 0 || fours > 1 {
            Force::OpenFour
        } else if fours > 0 {
            Force::Four
        } else {
            Force::Quiet
        };
        Self { force, fork: force <= Force::Four && fours + threes > 1 }
    }
}
