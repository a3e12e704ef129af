//! Points as the large network numbers them.

use crate::game::{Point, Rules};

/// Every cell is below this. It is a power of two, so that a mask takes the place of a bounds check.
pub(super) const CELLS: usize = 512;

/// A point's index on a board with a border of one point, which neighbouring rows share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub(super) u16);

impl Cell {
    /// The length of an array that holds the board and its border.
    pub const fn count(rules: Rules) -> usize {
        (rules.size() as usize + 2) * (rules.size() as usize + 1) + 1
    }

    /// The cell of `point`.
    pub const fn of(point: Point, rules: Rules) -> Self {
        Self(Self::step((point.column as i32 + 1, point.row as i32 + 1), rules) as u16)
    }

    /// The difference in index that so many columns to the right and rows up make.
    pub const fn step((right, up): (i32, i32), rules: Rules) -> isize {
        (right + up * (rules.size() as i32 + 1)) as isize
    }

    /// The cell that is `step` away.
    #[inline(always)]
    pub const fn plus(self, step: isize) -> Self {
        Self(self.0.wrapping_add(step as u16))
    }

    /// The cell as an array index.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % CELLS
    }
}
