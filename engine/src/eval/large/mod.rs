//! The large NNUE, which a PC runs: [`network`] describes it. As in the small one, the loops are
//! written to compile to vector instructions, and all processors give the same results.

mod cell;
mod group;
mod input;
mod network;
mod packed;
mod reach;
mod shipped;
mod weights;

use std::sync::Arc;

use super::evaluator::{Evaluator, MoveScores};
use super::score::Score;
use crate::game::{Spot, Stone};
use crate::pattern::Features;
use cell::CELLS;
pub use cell::Cell;
use group::{Changes, Group};
pub use input::{Feature, Lines};
pub use network::{LargeLayer, LargeNetwork};
use packed::{GroupSums, LANES, Packed};
use reach::{CellSet, Reach, reach};
pub use weights::LargeWeights;

/// The policy score of a move whose logit is zero, as is that of a point far from every stone.
const LEVEL_SCORE: i32 = 40;

/// The large network as an [`Evaluator`].
///
/// Stones only wait until a value or a policy is wanted. One update then takes in all of them, so a
/// position that threats decide costs nothing, and a four and its block share most of their work.
pub(crate) struct LargeNnue {
    packed: Arc<Packed>,
    /// By spot.
    cells: [Cell; CELLS],
    /// By cell.
    spots: [Spot; CELLS],
    reach: Vec<Reach>,
    /// From a cell to its neighbours, in an even and in an odd group.
    steps: [[isize; 4]; 2],
    stones: Vec<(Cell, Stone)>,
    /// This and `empty` have only the stones that are taken in.
    lines: Lines,
    empty: CellSet,
    groups: Vec<Group>,
    /// For the empty board and after each update: how many stones are taken in...
    updates: Vec<usize>,
    /// ...and the accumulator, a part for each group.
    accumulators: Vec<GroupSums>,
    /// Room for one update's lists.
    lists: Box<[[Cell; CELLS]; 3]>,
    features: Box<[Option<[Feature; 6]>; CELLS]>,
    policy_weights: Vec<GroupSums>,
}

impl LargeNnue {
    /// For an empty board.
    pub fn new(weights: &LargeWeights) -> Self {
        let (packed, rules) = (weights.packed(), weights.rules());
        let (mut cells, mut spots) = ([Cell::default(); CELLS], [Spot::default(); CELLS]);
        let mut reaches = vec![Reach::default(); Cell::count(rules)];
        for point in rules.points() {
            let (spot, cell) = (Spot::of(point, rules), Cell::of(point, rules));
            (cells[spot.index()], spots[cell.index()]) = (cell, spot);
            reaches[cell.index()] = reach(point, rules);
        }
        let zeros = vec![[[0; LANES]; 2]; packed.rows.len()];
        Self {
            groups: packed.rows.iter().map(|_| Group::new()).collect(),
            packed,
            cells,
            spots,
            reach: reaches,
            steps: [0, 1].map(|group| LargeNetwork::neighbours(group, rules)),
            lines: Lines::new(rules),
            empty: CellSet::of(rules.points().map(|point| Cell::of(point, rules))),
            stones: Vec::new(),
            updates: vec![0],
            accumulators: zeros.clone(),
            lists: Box::new([[Cell::default(); CELLS]; 3]),
            features: Box::new([None; CELLS]),
            policy_weights: zeros,
        }
    }

    /// Takes in the stones that wait, and returns the first hidden layer.
    #[inline(always)]
    fn hidden(
        &mut self,
        features: Features,
        side: Stone,
        threat_state: usize,
    ) -> [i16; LargeNetwork::HIDDEN] {
        let new = &self.stones[self.updates.last().copied().unwrap_or_default()..];
        let mut top = self.accumulators.len() - self.groups.len();
        if !new.is_empty() {
            let mut reach = Reach::default();
            for &(cell, stone) in new {
                self.lines.toggle(cell, stone);
                self.empty.toggle(cell);
                let sets = reach.iter_mut().zip(&self.reach[cell.index()]);
                sets.for_each(|(set, more)| set.add_all(more));
            }
            let mut lengths = [0; 3];
            for ((length, list), set) in lengths.iter_mut().zip(&mut *self.lists).zip(&reach) {
                list.iter_mut().zip(new).for_each(|(cell, new)| *cell = new.0);
                *length = set.append_common(&self.empty, list, new.len());
            }
            let points = &self.lists[0][..lengths[0]];
            for (found, &cell) in self.features.iter_mut().zip(points) {
                let shapes = features.shapes(self.spots[cell.index()]);
                *found = shapes.and_then(|shapes| self.lines.features(cell, shapes));
            }

            self.accumulators.extend_from_within(top..);
            top += self.groups.len();
            let groups = self.groups.iter_mut().zip(&self.packed.rows);
            for (index, ((group, rows), sums)) in
                groups.zip(&mut self.accumulators[top..]).enumerate()
            {
                let changes = Changes {
                    stones: new.len(),
                    points,
                    features: &self.features[..],
                    activations: &self.lists[1 + index % 2][..lengths[1 + index % 2]],
                    steps: self.steps[index % 2],
                };
                group.update(rows, changes, sums);
            }
            self.updates.push(self.stones.len());
        }
        self.packed.heads[side.index()].hidden(&self.accumulators[top..], threat_state)
    }
}

impl Evaluator for LargeNnue {
    type Accumulator = ();
    const EVALUATES_FORCED_POSITIONS: bool = false;

    #[inline(always)]
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.stones.push((self.cells[spot.index() % CELLS], stone));
    }

    #[inline(always)]
    fn undo(&mut self, _: Spot, _: Stone) {
        if self.updates.pop_if(|stones| *stones == self.stones.len()).is_some() {
            self.accumulators.truncate(self.accumulators.len() - self.groups.len());
            for group in &mut self.groups {
                group.undo();
            }
            for &(cell, stone) in &self.stones[self.updates.last().copied().unwrap_or_default()..] {
                self.lines.toggle(cell, stone);
                self.empty.toggle(cell);
            }
        }
        self.stones.pop();
    }

    #[inline(always)]
    fn value(&mut self, _: &(), features: Features, side: Stone, threat_state: usize) -> i32 {
        let hidden = self.hidden(features, side, threat_state);
        let logit = self.packed.heads[side.index()].value(&hidden);
        (logit * Score::PER_LOGIT as i32) >> LargeNetwork::HIDDEN_UNIT_BITS
    }

    #[inline(always)]
    fn policy(&mut self, features: Features, side: Stone, threat_state: usize, moves: MoveScores) {
        let hidden = self.hidden(features, side, threat_state);
        self.packed.heads[side.index()].policy(&hidden, &mut self.policy_weights);
        moves.set(
            #[inline(always)]
            |spot| {
                let (cell, mut logit) = (self.cells[spot.index() % CELLS], 0);
                for (group, weights) in self.groups.iter().zip(&self.policy_weights) {
                    logit += group.product(cell, weights);
                }
                let score = (logit >> LargeLayer::Features.unit_bits()) * MoveScores::PER_LOGIT;
                LEVEL_SCORE + (score >> LargeNetwork::HIDDEN_UNIT_BITS)
            },
        );
    }
}
