//! The input feature of the policy: the exact stones around a point on one line.

use std::sync::LazyLock;

use super::side::{pair_index, pairs, swapped};
use crate::game::{Direction, Stone};

/// What a point holds, as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// No stone.
    Empty,
    /// A stone of the side to move.
    Own,
    /// A stone of the other side.
    Foe,
    /// There is no such point.
    Edge,
}

/// The three points to either side of an empty one, and whether their line is a diagonal. A
/// [`Pattern`](super::Pattern) says what a stone would make; this tells apart the places that make
/// the same, such as the near and the far end of a three. Mirror images are one vicinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vicinity(u16);

impl Vicinity {
    /// Points on each side.
    pub const REACH: usize = 3;
    /// One side has up to three points before the edge, each with three states: 1 + 3 + 9 + 27.
    pub const SIDES: usize = 40;
    const PAIRS: usize = Self::SIDES * (Self::SIDES + 1) / 2;
    /// How many vicinities there are.
    pub const COUNT: usize = 2 * Self::PAIRS;

    /// Each side is listed from the point outwards; nothing counts after an edge.
    pub fn of(sides: [[Occupant; Self::REACH]; 2], direction: Direction) -> Self {
        let diagonal = matches!(direction, Direction::Rising | Direction::Falling);
        Self::new(sides.map(Self::side), diagonal)
    }

    fn new(sides: [usize; 2], diagonal: bool) -> Self {
        Self((usize::from(diagonal) * Self::PAIRS + pair_index(sides)) as u16)
    }

    /// The number of one side, below [`Vicinity::SIDES`].
    pub fn side(outwards: [Occupant; Self::REACH]) -> usize {
        let on_board = outwards.into_iter().take_while(|&occupant| occupant != Occupant::Edge);
        on_board.fold(0, |number, occupant| 3 * number + 1 + occupant as usize)
    }

    /// Every vicinity, in order, each with the same stones as the other colour sees them.
    pub fn all() -> impl Iterator<Item = [Self; 2]> {
        [false, true].into_iter().flat_map(move |diagonal| {
            pairs(Self::SIDES)
                .map(move |sides| [sides, sides.map(swapped)].map(|it| Self::new(it, diagonal)))
        })
    }

    /// The vicinity's number, below [`Vicinity::COUNT`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The points in a window: one point and its vicinity on a line.
pub(crate) const WINDOW: usize = 2 * Vicinity::REACH + 1;

/// The window from bit `start` of [`Bitboards::around`](super::Bitboards::around), as an index:
/// black's stones in the low bits and white's above them. An off-board point has both bits set.
#[inline(always)]
pub(crate) fn window_index([black, white]: [u32; 2], start: usize) -> usize {
    let window = |bits: u32| bits >> start & ((1 << WINDOW) - 1);
    (window(black) | window(white) << WINDOW) as usize
}

/// By straight or diagonal line, then by [`window_index`]: the vicinity of the middle point with
/// black and with white to move, if that point is empty.
pub(crate) static VICINITIES: LazyLock<[Vec<Option<[Vicinity; 2]>>; 2]> = LazyLock::new(|| {
    let of = |window: usize, direction, stone: Stone| {
        let occupant = |at: usize| {
            let holds = |stone: Stone| window >> (at + stone.index() * WINDOW) & 1;
            let all = [Occupant::Empty, Occupant::Own, Occupant::Foe, Occupant::Edge];
            all[holds(stone) + 2 * holds(!stone)]
        };
        let sides = [[2, 1, 0], [4, 5, 6]].map(|side| side.map(occupant));
        Vicinity::of(sides, direction)
    };
    let middle = (1 | 1 << WINDOW) << Vicinity::REACH;
    [Direction::Row, Direction::Rising].map(|direction| {
        let both = |window| Stone::BOTH.map(|stone| of(window, direction, stone));
        (0..1 << (2 * WINDOW)).map(|window| (window & middle == 0).then(|| both(window))).collect()
    })
});
