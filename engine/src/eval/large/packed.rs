//! The large network's weights, laid out for vector instructions.

use std::array::from_fn;

use super::input::Feature;
use super::network::{LargeLayer, LargeNetwork};
use crate::eval::nnue::{HiddenLayer, TILE};
use crate::eval::weights::ShapeTable;
use crate::game::Stone;

const CHANNELS: usize = LargeNetwork::CHANNELS;
const HIDDEN: usize = LargeNetwork::HIDDEN;
/// One group's channels: black's perspective, then white's.
pub(super) const LANES: usize = 2 * CHANNELS;
const WEIGHT_BITS: u32 = LargeLayer::First.unit_bits();

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub [i8; LANES]);

/// A feature's row in one group, or their sum on a point. It is one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Row {
    pub base: Lanes,
    pub message: Lanes,
}

/// One group's part of the accumulator, or of the policy's weights: for the activations, then for
/// the messages.
pub(super) type GroupSums = [[i16; LANES]; 2];

/// A matrix, as tiles by output and then by input.
struct Dense(Vec<HiddenLayer>);

impl Dense {
    fn new(inputs: usize, outputs: usize, weight: impl Fn(usize, usize) -> i16) -> Self {
        let tile =
            |row, column| HiddenLayer::new(from_fn(|i| from_fn(|j| weight(row + i, column + j))));
        let tiles = |column| (0..inputs).step_by(TILE).map(move |row| tile(row, column));
        Self((0..outputs).step_by(TILE).flat_map(tiles).collect())
    }

    /// Each output is clipped to between `least` and the largest hidden unit.
    #[inline(always)]
    fn apply(&self, inputs: &[i16], biases: &[i16], least: i16, outputs: &mut [i16]) {
        let (inputs, biases) = (inputs.as_chunks::<TILE>().0, biases.as_chunks::<TILE>().0);
        let outputs = outputs.as_chunks_mut::<TILE>().0;
        for ((output, bias), tiles) in
            outputs.iter_mut().zip(biases).zip(self.0.chunks(inputs.len()))
        {
            let mut sums = [0; TILE];
            for i in 0..TILE {
                sums[i] = i32::from(bias[i]) << LargeNetwork::HIDDEN_UNIT_BITS;
            }
            for (tile, inputs) in tiles.iter().zip(inputs) {
                let more = tile.sums(inputs);
                for i in 0..TILE {
                    sums[i] = sums[i].wrapping_add(more[i]);
                }
            }
            for i in 0..TILE {
                let most = LargeNetwork::MAX_HIDDEN.into();
                output[i] = (sums[i] >> WEIGHT_BITS).clamp(least.into(), most) as i16;
            }
        }
    }
}

/// The layers that run when one colour is to move.
pub(super) struct Head {
    first: Dense,
    first_bias: [[i16; HIDDEN]; ShapeTable::BIASES],
    second: Dense,
    second_bias: Vec<i16>,
    value: [i16; HIDDEN + 1],
    policy: Dense,
    policy_bias: Vec<i16>,
}

impl Head {
    fn new(network: &LargeNetwork, side: Stone) -> Self {
        use LargeLayer::{First, FirstBias, Policy, Second, Value};
        let [inputs, _] = First.size(network.groups);
        // From the order of `GroupSums` to the network's, which has the mover's perspective first.
        let input = |index: usize| {
            let (part, colour, channel) = (index / LANES, index / CHANNELS % 2, index % CHANNELS);
            (colour ^ side.index()) * inputs / 2 + part * CHANNELS + channel
        };
        Self {
            first: Dense::new(inputs, HIDDEN, |i, j| network.row(First, input(i))[j]),
            first_bias: from_fn(|state| from_fn(|j| network.row(FirstBias, state)[j])),
            second: Dense::new(HIDDEN, HIDDEN, |i, j| network.row(Second, i)[j]),
            second_bias: network.row(Second, HIDDEN).to_vec(),
            value: from_fn(|i| network.row(Value, i)[0]),
            policy: Dense::new(HIDDEN, inputs, |i, j| network.row(Policy, i)[input(j)]),
            policy_bias: (0..inputs).map(|j| network.row(Policy, HIDDEN)[input(j)]).collect(),
        }
    }

    /// The first hidden layer.
    #[inline(always)]
    pub fn hidden(&self, accumulator: &[GroupSums], threat_state: usize) -> [i16; HIDDEN] {
        let (mut units, inputs) = ([0; HIDDEN], accumulator.as_flattened().as_flattened());
        self.first.apply(inputs, &self.first_bias[threat_state], 0, &mut units);
        units
    }

    /// The logit of the result, in the unit of a hidden layer.
    #[inline(always)]
    pub fn value(&self, hidden: &[i16; HIDDEN]) -> i32 {
        let mut units = [0; HIDDEN];
        self.second.apply(hidden, &self.second_bias, 0, &mut units);
        let mut sum = i32::from(self.value[HIDDEN]) << LargeNetwork::HIDDEN_UNIT_BITS;
        for (unit, weight) in units.into_iter().zip(self.value) {
            sum += i32::from(unit) * i32::from(weight);
        }
        sum >> WEIGHT_BITS
    }

    /// The policy's weights, in the unit of a hidden layer.
    #[inline(always)]
    pub fn policy(&self, hidden: &[i16; HIDDEN], weights: &mut [GroupSums]) {
        let weights = weights.as_flattened_mut().as_flattened_mut();
        self.policy.apply(hidden, &self.policy_bias, -LargeNetwork::MAX_HIDDEN, weights);
    }
}

pub(super) struct Packed {
    /// By group, then by [`Feature`] as black sees it.
    pub rows: Vec<Vec<Row>>,
    /// By the side to move.
    pub heads: [Head; 2],
}

impl Packed {
    pub fn new(networks: [&LargeNetwork; 2]) -> Self {
        let swapped = Feature::swapped();
        let row = |group: usize, feature: usize| {
            let black = networks[0].row(LargeLayer::Features, feature);
            let white = networks[1].row(LargeLayer::Features, swapped[feature].index());
            let [base, message] = [0, 1].map(|half| {
                let mut lanes = [0; LANES];
                for (lanes, row) in lanes.chunks_exact_mut(CHANNELS).zip([black, white]) {
                    let channels = &row[(2 * group + half) * CHANNELS..][..CHANNELS];
                    lanes.iter_mut().zip(channels).for_each(|(lane, &it)| *lane = it as i8);
                }
                Lanes(lanes)
            });
            Row { base, message }
        };
        let rows = |group| (0..Feature::COUNT).map(|feature| row(group, feature)).collect();
        Self {
            rows: (0..networks[0].groups).map(rows).collect(),
            heads: Stone::BOTH.map(|side| Head::new(networks[side.index()], side)),
        }
    }
}
