//! The points that a stone affects, as sets of cells.

use super::cell::{CELLS, Cell};
use super::input::REACH;
use super::network::LargeNetwork;
use crate::game::{Direction, Point, Rule, Rules};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct CellSet([u64; CELLS / 64]);

impl CellSet {
    pub fn of(cells: impl Iterator<Item = Cell>) -> Self {
        let mut set = Self::default();
        cells.for_each(|cell| set.0[cell.index() / 64] |= 1 << (cell.index() % 64));
        set
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }

    /// Adds the cells that are also in `other` to the first `count` of `list`, and returns how many
    /// that makes.
    #[inline(always)]
    pub fn append_common(&self, other: &Self, list: &mut [Cell; CELLS], mut count: usize) -> usize {
        for (word, (one, other)) in self.0.into_iter().zip(other.0).enumerate() {
            let mut bits = one & other;
            while bits != 0 {
                list[count % CELLS] = Cell((64 * word) as u16 + bits.trailing_zeros() as u16);
                (bits, count) = (bits & (bits - 1), count + 1);
            }
        }
        count
    }
}

/// What a stone can change: the features of some points, and the activations of those and of their
/// neighbours in an even and in an odd group.
pub(super) type Reach = [CellSet; 3];

pub(super) fn reach(point: Point, rules: Rules) -> Reach {
    // A shape depends on the point beyond a five, where overlines or blocked ends matter.
    let distance = i32::from(rules.win()) - i32::from(rules.rule() == Rule::Freestyle);
    let distance = distance.max(REACH as i32);
    let line = |direction| {
        (-distance..=distance).filter_map(move |steps| point.step(direction, steps, rules.size()))
    };
    let near: Vec<Cell> =
        Direction::ALL.into_iter().flat_map(line).map(|it| Cell::of(it, rules)).collect();
    let [even, odd] = [0, 1].map(|group| LargeNetwork::neighbours(group, rules));
    [[0; 4], even, odd].map(|steps| {
        let neighbours = near.iter().flat_map(|cell| steps.map(|step| cell.plus(step)));
        CellSet::of(neighbours.chain(near.iter().copied()))
    })
}
