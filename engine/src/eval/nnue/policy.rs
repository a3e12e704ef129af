//! The policy network: for each point, the sum of the weights of its four vicinities. Two nodes in
//! three never list a move, so the sums are updated only when one does.

use crate::eval::weights::Network;
use crate::game::{Rules, Spot, Stone};
use crate::pattern::{Bitboards, VICINITIES, Vicinity, WINDOW, window_index};

const REACH: usize = Vicinity::REACH;
/// Padding around the sums. A stone near the edge adds zeros there, which saves a bounds test.
const PADDING: usize = 64;

/// A weight or a sum of weights: with black to move, and with white.
type Bonuses = [i8; 2];

pub(super) struct Policy {
    /// Indexed like [`VICINITIES`], with zeros where the middle point is not empty.
    weights: Box<[[Bonuses; 1 << (2 * WINDOW)]]>,
    steps: [isize; 4],
    spots: usize,
    stones: Vec<(Spot, Stone)>,
    /// How many of `stones` are included in `bitboards` and `sums`.
    applied: usize,
    bitboards: Bitboards,
    /// A stack with the sums on every spot, for each number of stones up to `applied`.
    sums: Vec<Bonuses>,
}

impl Policy {
    /// For an empty board.
    pub fn new(networks: [&Network; 2], rules: Rules) -> Self {
        let bonuses = |seen: [Vicinity; 2]| [0, 1].map(|i| networks[i].vicinities[seen[i].index()]);
        let mut weights = vec![[[0; 2]; 1 << (2 * WINDOW)]; 2].into_boxed_slice();
        for (weight, seen) in weights.iter_mut().flatten().zip(VICINITIES.iter().flatten()) {
            *weight = seen.map_or([0; 2], bonuses);
        }
        let (bitboards, spots) = (Bitboards::new(rules), Spot::count(rules));
        let mut sums = vec![[0; 2]; (rules.area() + 1) * spots + 2 * PADDING];
        for spot in rules.points().map(|point| Spot::of(point, rules)) {
            for direction in 0..4 {
                let window = window_index(bitboards.around(spot, direction), REACH);
                replace(&mut sums[PADDING + spot.index()], [0; 2], weights[direction / 2][window]);
            }
        }
        let (steps, stones) = (Spot::steps(rules), Vec::with_capacity(rules.area()));
        Self { weights, steps, spots, stones, applied: 0, bitboards, sums }
    }

    #[inline(always)]
    pub fn play(&mut self, spot: Spot, stone: Stone) {
        self.stones.push((spot, stone));
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        if let Some((spot, stone)) = self.stones.pop()
            && self.applied > self.stones.len()
        {
            self.bitboards.toggle(spot, stone);
            self.applied -= 1;
        }
    }

    /// The sums by spot. They are meaningless where there is no empty point.
    #[inline(always)]
    pub fn sums(&mut self) -> &[Bonuses] {
        for &(spot, stone) in &self.stones[self.applied..] {
            let start = PADDING + self.applied * self.spots;
            self.sums.copy_within(start..start + self.spots, start + self.spots);
            let centre = start + self.spots + spot.index();
            for (direction, step) in self.steps.into_iter().enumerate() {
                let line = self.bitboards.around(spot, direction);
                let weights = &self.weights[direction / 2];
                // The windows of the three neighbours on each side.
                for start in [0, 1, 2, 4, 5, 6] {
                    let old = window_index(line, start);
                    let new = old | 1 << (2 * REACH - start) << (stone.index() * WINDOW);
                    let neighbour = centre.wrapping_add_signed(step * (start as isize - 3));
                    replace(&mut self.sums[neighbour], weights[old], weights[new % weights.len()]);
                }
            }
            self.bitboards.toggle(spot, stone);
            self.applied += 1;
        }
        &self.sums[PADDING + self.applied * self.spots..][..self.spots]
    }
}

#[inline(always)]
fn replace(sum: &mut Bonuses, old: Bonuses, new: Bonuses) {
    *sum = std::array::from_fn(|i| sum[i].wrapping_add(new[i]).wrapping_sub(old[i]));
}
