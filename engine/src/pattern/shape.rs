//! The four patterns of a point, taken together.

use serde::{Deserialize, Serialize};

use super::Pattern;

/// How hard a move forces the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Force {
    /// It makes no four.
    #[default]
    Quiet,
    /// It makes a four, which must be blocked.
    Four,
    /// It makes an open four or two fours, which cannot be.
    OpenFour,
    /// It wins.
    Five,
}

/// What a move threatens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Threat {
    /// Its fours.
    pub force: Force,
    /// It makes two open threes, or one beside a simple four. Never set with [`Force::OpenFour`]
    /// or [`Force::Five`].
    pub fork: bool,
}

/// A point's four patterns in any order, numbered so that it can address the weight memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u16);

impl Shape {
    /// Any point with an open four on some line; its other lines no longer matter.
    pub const OPEN_FOUR: Self = Self(495);
    /// Any point with a five on some line.
    pub const FIVE: Self = Self(496);
    /// How many shapes there are.
    pub const COUNT: usize = 497;

    /// The shape of four patterns: their rank among the 495 ways to choose four of the nine lesser
    /// patterns, unless one of them decides the game.
    pub fn of(mut patterns: [Pattern; 4]) -> Self {
        patterns.sort_unstable();
        let [a, b, c, d] = patterns.map(|pattern| pattern as u16);
        match patterns[3] {
            Pattern::Five => Self::FIVE,
            Pattern::OpenFour => Self::OPEN_FOUR,
            _ => Self(
                a + b * (b + 1) / 2
                    + c * (c + 1) * (c + 2) / 6
                    + d * (d + 1) * (d + 2) * (d + 3) / 24,
            ),
        }
    }

    pub(crate) fn numbered(index: u16) -> Option<Self> {
        (usize::from(index) < Self::COUNT).then_some(Self(index))
    }

    /// The shape's number, below [`Shape::COUNT`].
    pub const fn index(self) -> usize {
        self.0 as usize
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
