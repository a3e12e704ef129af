//! The design of the large NNUE, and one colour's weights for it. All are integers.
//!
//! **Points.** Each colour has its own perspective, made of *groups* of channels. In a group, the
//! rows of a point's six [`Feature`]s are summed with saturation: its lines, black's shape, and
//! white's. The first half of the sum is the point's *base*. The second half, clipped at zero from
//! below in even channels and from above in odd ones, is its *message*.
//!
//! **Spatial mixing.** An empty point's *activation* is its base plus the messages of its
//! neighbours, clipped at zero. This is a depthwise convolution whose weights are part of the
//! messages, so it needs no multiplication, and has the symmetries of the board.
//!
//! **Value.** The accumulator sums the activations and the messages over the board. Two hidden
//! layers read both perspectives, the mover's first, with a bias chosen by the threat state.
//!
//! **Policy.** The first hidden layer also gives a weight for each channel, and a move's logit is
//! its point's activations and messages times those.

use super::cell::Cell;
use super::input::Feature;
use crate::eval::weights::ShapeTable;
use crate::game::{Direction, Rules};

/// The matrices of a [`LargeNetwork`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LargeLayer {
    /// The feature transformer: for each [`Feature`], each group's bases and then its messages.
    Features,
    /// The first hidden layer. Its rows are by perspective and then by group: the sums of the
    /// activations, and then those of the messages.
    First,
    /// Its biases, by [`Threats::bias_index`](crate::Threats::bias_index).
    FirstBias,
    /// The second hidden layer. Here and below, the last row is the bias.
    Second,
    /// From the second hidden layer to the logit of the result.
    Value,
    /// From the first hidden layer to a weight for each of that layer's inputs.
    Policy,
}

impl LargeLayer {
    /// In the order of [`LargeNetwork::layers`].
    pub const ALL: [Self; 6] =
        [Self::Features, Self::First, Self::FirstBias, Self::Second, Self::Value, Self::Policy];

    /// Its rows and its columns.
    pub const fn size(self, groups: usize) -> [usize; 2] {
        let (perspective, hidden) = (2 * LargeNetwork::CHANNELS * groups, LargeNetwork::HIDDEN);
        match self {
            Self::Features => [Feature::COUNT, perspective],
            Self::First => [2 * perspective, hidden],
            Self::FirstBias => [ShapeTable::BIASES, hidden],
            Self::Second => [hidden + 1, hidden],
            Self::Value => [hidden + 1, 1],
            Self::Policy => [hidden + 1, 2 * perspective],
        }
    }

    /// The integer that stands for 1.0, as a power of two.
    pub const fn unit_bits(self) -> u32 {
        if matches!(self, Self::Features) { 5 } else { 10 }
    }

    /// The largest magnitude of a weight. Sixteen products of one and any `i16` fit an `i32`.
    pub const fn limit(self) -> i16 {
        if matches!(self, Self::Features) { 127 } else { 4095 }
    }
}

/// One colour's weights: its perspective, and the layers that run when it is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargeNetwork {
    /// The network's width, from 1 to [`LargeNetwork::MAX_GROUPS`].
    pub groups: usize,
    /// By [`LargeLayer`], row after row.
    pub layers: [Vec<i16>; LargeLayer::ALL.len()],
}

impl LargeNetwork {
    /// Channels in a group of one perspective. Both perspectives' fill one AVX2 register.
    pub const CHANNELS: usize = 16;
    /// The most groups.
    pub const MAX_GROUPS: usize = 8;
    /// Units in each hidden layer.
    pub const HIDDEN: usize = 32;
    /// The integer that stands for 1.0 in the accumulator and in a hidden unit, as a power of two.
    /// So the accumulator counts a point's 1.0 as a sixteenth.
    pub const HIDDEN_UNIT_BITS: u32 = 9;
    /// Hidden units are clipped to between zero and this.
    pub const MAX_HIDDEN: i16 = 8191;

    /// The steps from a [`Cell`] to the neighbours whose messages it gets in `group`: the straight
    /// ones in an even group, and the diagonal ones in an odd.
    pub fn neighbours(group: usize, rules: Rules) -> [isize; 4] {
        let [one, other] =
            [0, 1].map(|it| Cell::step(Direction::ALL[group % 2 * 2 + it].delta(), rules));
        [one, -one, other, -other]
    }

    /// Whether the messages of `channel` are negative.
    pub const fn inhibits(channel: usize) -> bool {
        channel % 2 == 1
    }

    /// A network that finds every position level.
    pub fn zero(groups: usize) -> Self {
        let zeros = |layer: LargeLayer| vec![0; layer.size(groups).iter().product()];
        Self { groups, layers: LargeLayer::ALL.map(zeros) }
    }

    pub(super) fn row(&self, layer: LargeLayer, row: usize) -> &[i16] {
        let [_, columns] = layer.size(self.groups);
        &self.layers[layer as usize][row * columns..][..columns]
    }
}
