//! Points as array indices.

use super::point::{Direction, MAX_MOVES, MAX_SIZE, Point};
use super::rules::Rules;

/// A point's index, as the search uses it: `row * 16 + column` on boards up to 15, as in the
/// fabric, and `row * 20 + column` on larger ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(pub u16);

impl Spot {
    /// The largest board that has the fabric's numbering.
    pub(crate) const NARROW_SIZE: u8 = 15;
    /// Every spot is below this, as the largest board has no gap between its rows.
    pub(crate) const LIMIT: usize = MAX_MOVES;

    /// The spots of a board up to [`Spot::NARROW_SIZE`].
    pub(crate) const NARROW_LIMIT: usize = 240;

    /// The length of an array that is indexed by spot.
    pub const fn count(rules: Rules) -> usize {
        if rules.size() <= Self::NARROW_SIZE { Self::NARROW_LIMIT } else { Self::LIMIT }
    }

    /// The spot of `point`.
    pub const fn of(point: Point, rules: Rules) -> Self {
        Self(point.row as u16 * Self::stride(rules) + point.column as u16)
    }

    /// The point of this spot.
    pub const fn point(self, rules: Rules) -> Point {
        let stride = Self::stride(rules);
        Point::new((self.0 % stride) as u8, (self.0 / stride) as u8)
    }

    const fn stride(rules: Rules) -> u16 {
        if rules.size() <= Self::NARROW_SIZE { 16 } else { MAX_SIZE as u16 }
    }

    /// The difference in index between neighbours, for each of [`Direction::ALL`].
    pub(crate) fn steps(rules: Rules) -> [isize; 4] {
        let step = |(right, up)| (right + up * i32::from(Self::stride(rules))) as isize;
        Direction::ALL.map(Direction::delta).map(step)
    }

    /// The spot as an array index.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
