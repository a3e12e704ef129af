//! The weights of the small NNUE, which format 2 adds to a [`ShapeTable`]. All are integers.
//!
//! **Value.** On each empty point, the feature transformer maps each colour's shape to a vector of
//! channels. The two vectors are added and clipped, so a point can be worth more or less for being
//! contested. The accumulator sums the results over the board, once from each side's perspective.
//! One hidden layer reads both sums, with a bias chosen by the threat state, and its output is
//! added to the table's evaluation.
//!
//! **Policy.** Each of a point's four [vicinities](Vicinity) adds to its policy score. One set of
//! weights serves whether or not there is a threat to answer, as a second would double the move
//! scores that the fabric stores.

use super::table::ShapeTable;
use crate::pattern::{Shape, Vicinity};

/// One colour's network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The feature transformer, by [`Shape::index`].
    pub shapes: [ShapeChannels; Shape::COUNT],
    /// By [`Vicinity::index`]: added to the policy score when this colour is to move. Within
    /// ±[`Network::MAX_VICINITY`].
    pub vicinities: [i8; Vicinity::COUNT],
    /// The hidden layer when this colour is to move, by input: the channels of its own perspective,
    /// then those of the other side's. Within ±127.
    pub hidden: [[i8; Self::HIDDEN]; 2 * Self::CHANNELS],
    /// The hidden layer's biases, by [`Threats::bias_index`](crate::Threats::bias_index).
    pub hidden_bias: [[i16; Self::HIDDEN]; ShapeTable::BIASES],
    /// The weight of each hidden unit in the evaluation. Within ±127.
    pub output: [i8; Self::HIDDEN],
}

/// The feature transformer's weights for one colour's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShapeChannels {
    /// For this colour's perspective. Within ±[`Network::MAX_CHANNEL`].
    pub own: [i8; Network::CHANNELS],
    /// For the other colour's perspective.
    pub foe: [i8; Network::CHANNELS],
}

impl Network {
    /// Channels in one perspective.
    pub const CHANNELS: usize = 8;
    /// Units in the hidden layer.
    pub const HIDDEN: usize = 16;
    /// A point's channels are clipped to between zero and this. It also bounds a shape's weights.
    pub const MAX_CHANNEL: i8 = 31;
    /// The largest magnitude of a vicinity's weight.
    pub const MAX_VICINITY: i8 = 15;
    /// The hidden layer's inputs and its units are clipped to between zero and this.
    pub const MAX_ACTIVATION: i32 = 255;
    /// Bits dropped from the accumulator to make the hidden layer's input.
    pub const INPUT_SHIFT: u32 = 1;
    /// Bits dropped from a hidden unit's sum.
    pub const HIDDEN_SHIFT: u32 = 6;
    /// Bits dropped from the output's sum, to give evaluation points.
    pub const OUTPUT_SHIFT: u32 = 3;

    /// A network that adds nothing to its table.
    pub const ZERO: Self = Self {
        shapes: [ShapeChannels { own: [0; Self::CHANNELS], foe: [0; Self::CHANNELS] };
            Shape::COUNT],
        vicinities: [0; Vicinity::COUNT],
        hidden: [[0; Self::HIDDEN]; 2 * Self::CHANNELS],
        hidden_bias: [[0; Self::HIDDEN]; ShapeTable::BIASES],
        output: [0; Self::HIDDEN],
    };
}
