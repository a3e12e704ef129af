//! A read-only view of a position's patterns, for evaluators and their training.

use std::sync::LazyLock;

use super::bitboards::Bitboards;
use super::line::Pattern;
use super::shape::Shape;
use super::vicinity::{VICINITIES, Vicinity, window_index};
use crate::game::{Spot, Stone};

/// A point's four patterns, a nibble for each direction.
pub(crate) type PackedPatterns = u16;

/// What stands for the patterns of a taken or off-board point.
pub(crate) const TAKEN: PackedPatterns = 0xffff;

pub(crate) fn unpack(packed: PackedPatterns) -> [Pattern; 4] {
    [0, 4, 8, 12].map(|shift| Pattern::ALL[usize::from(packed >> shift & 15)])
}

/// The shape of every [`PackedPatterns`].
pub(crate) static SHAPES: LazyLock<Box<[Shape; 1 << 16]>> = LazyLock::new(|| {
    let mut shapes = Box::new([Shape::NONE; 1 << 16]);
    let count = Pattern::ALL.len() as u16;
    for number in 0..count.pow(4) {
        let packed: PackedPatterns =
            (0..4).map(|place| (number / count.pow(place) % count) << (4 * place)).sum();
        shapes[usize::from(packed)] = Shape::of(unpack(packed));
    }
    shapes
});

/// What an evaluator can read and be trained on: the patterns of a position's empty points. Each
/// method gives `None` for any other spot.
#[derive(Clone, Copy)]
pub struct Features<'a> {
    pub(crate) patterns: [&'a [PackedPatterns]; 2],
    pub(crate) shapes: &'a [Shape; 1 << 16],
    pub(crate) bitboards: &'a Bitboards,
}

impl Features<'_> {
    #[inline(always)]
    fn packed(self, spot: Spot, stone: Stone) -> Option<PackedPatterns> {
        self.patterns[stone.index()].get(spot.index()).copied().filter(|&it| it != TAKEN)
    }

    /// What `stone` would make on `spot`, in each of [`Direction::ALL`](crate::Direction::ALL).
    pub fn patterns(self, spot: Spot, stone: Stone) -> Option<[Pattern; 4]> {
        self.packed(spot, stone).map(unpack)
    }

    /// The shape of those patterns.
    #[inline(always)]
    pub fn shape(self, spot: Spot, stone: Stone) -> Option<Shape> {
        self.packed(spot, stone).map(|packed| self.shapes[usize::from(packed)])
    }

    /// Black's shape and white's.
    #[inline(always)]
    pub fn shapes(self, spot: Spot) -> Option<[Shape; 2]> {
        Some([self.shape(spot, Stone::Black)?, self.shape(spot, Stone::White)?])
    }

    /// The vicinity of `spot` in each direction, with `side` to move.
    pub fn vicinities(self, spot: Spot, side: Stone) -> Option<[Vicinity; 4]> {
        self.packed(spot, side)?;
        let on = |direction| {
            let window = window_index(self.bitboards.around(spot, direction), Vicinity::REACH);
            Some(VICINITIES[direction / 2][window]?[side.index()])
        };
        Some([on(0)?, on(1)?, on(2)?, on(3)?])
    }
}
