//! The small NNUE, which the fabric also runs: [`Network`] describes it. The loops
//! are written to compile to vector instructions, and no integer can overflow, so all processors
//! give the same results.

mod hidden;
mod policy;

use std::array::from_fn;

use super::evaluator::{Evaluator, MoveScores};
use super::weights::{Network, ShapeTable, Weights};
use crate::game::{Spot, Stone};
use crate::pattern::{Features, Shape};
use hidden::INPUTS;
pub(super) use hidden::{HiddenLayer, TILE};
use policy::Policy;

/// One point's input to the accumulator from one colour's shape: the channels of black's
/// perspective, then those of white's.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Feature([i8; INPUTS]);

/// Each channel, clipped at every empty point and summed over them: at most 400 times 31.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Accumulator([i16; INPUTS]);

impl Accumulator {
    /// With one colour's feature on a point changed from `old` to `new`, beside the `other`
    /// colour's.
    #[inline(always)]
    fn updated(mut self, old: &Feature, new: &Feature, other: &Feature) -> Self {
        for (input, sum) in self.0.iter_mut().enumerate() {
            let clipped = |own: &Feature| {
                own.0[input].wrapping_add(other.0[input]).clamp(0, Network::MAX_CHANNEL)
            };
            *sum = sum.wrapping_add(clipped(new).wrapping_sub(clipped(old)).into());
        }
        self
    }
}

/// One colour's value network.
struct Layers {
    /// The feature transformer, by shape.
    features: [Feature; Shape::TABLE_SIZE],
    hidden: HiddenLayer,
    hidden_bias: [[i16; Network::HIDDEN]; ShapeTable::BIASES],
    output: [i16; Network::HIDDEN],
}

impl Layers {
    fn new(network: &Network, stone: Stone) -> Self {
        // The accumulator has black's perspective first, and a `Network` its own colour's.
        let own_first = |input: usize| (input + stone.index() * Network::CHANNELS) % INPUTS;
        let feature = |shape: usize| {
            let shape = network.shapes.get(shape).copied().unwrap_or_default();
            Feature(from_fn(|input| [shape.own, shape.foe].as_flattened()[own_first(input)]))
        };
        Self {
            features: from_fn(feature),
            hidden: HiddenLayer::new(from_fn(|input| {
                network.hidden[own_first(input)].map(i16::from)
            })),
            hidden_bias: network.hidden_bias,
            output: network.output.map(i16::from),
        }
    }

    #[inline(always)]
    fn output(&self, accumulator: &Accumulator, threat_state: usize) -> i32 {
        let (mut inputs, most) = (accumulator.0, Network::MAX_ACTIVATION);
        for input in &mut inputs {
            *input = (*input >> Network::INPUT_SHIFT).min(most as i16);
        }
        let (mut sums, biases) = (self.hidden.sums(&inputs), &self.hidden_bias[threat_state]);
        for (unit, sum) in sums.iter_mut().enumerate() {
            let activation =
                ((*sum + i32::from(biases[unit])) >> Network::HIDDEN_SHIFT).clamp(0, most);
            *sum = activation * i32::from(self.output[unit]);
        }
        sums.iter().sum::<i32>() >> Network::OUTPUT_SHIFT
    }
}

/// The small network as an [`Evaluator`].
pub(crate) struct Nnue {
    tables: [ShapeTable; 2],
    layers: [Layers; 2],
    policy: Policy,
}

impl Nnue {
    /// For an empty board, if `weights` have a network.
    pub fn new(weights: &Weights) -> Option<Self> {
        let networks = [weights.network(Stone::Black)?, weights.network(Stone::White)?];
        Some(Self {
            tables: weights.tables(),
            layers: Stone::BOTH.map(|stone| Layers::new(networks[stone.index()], stone)),
            policy: Policy::new(networks, weights.rules()),
        })
    }
}

impl Evaluator for Nnue {
    type Accumulator = Accumulator;

    fn table(&self, stone: Stone) -> &ShapeTable {
        &self.tables[stone.index()]
    }

    #[inline(always)]
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.policy.play(spot, stone);
    }

    #[inline(always)]
    fn accumulate(
        &self,
        sums: &mut Accumulator,
        stone: Stone,
        [old, new]: [Shape; 2],
        other: Shape,
    ) {
        let feature = |stone: Stone, shape: Shape| {
            &self.layers[stone.index()].features[shape.index() % Shape::TABLE_SIZE]
        };
        *sums = sums.updated(feature(stone, old), feature(stone, new), feature(!stone, other));
    }

    #[inline(always)]
    fn undo(&mut self, _: Spot, _: Stone) {
        self.policy.undo();
    }

    #[inline(always)]
    fn value(&mut self, sums: &Accumulator, _: Features, side: Stone, threat_state: usize) -> i32 {
        self.layers[side.index()].output(sums, threat_state)
    }

    #[inline(always)]
    fn policy(&mut self, _: Features, side: Stone, _: usize, moves: MoveScores) {
        let sums = &self.policy.sums()[..moves.0.len()];
        // Picks `side`'s byte by shifts, which vectorise where an index would not.
        let to_top = 8 - 8 * side.index();
        moves.add(|spot| {
            i16::from_le_bytes(sums[spot.index()].map(i8::cast_unsigned)) << to_top >> 8
        });
    }
}
