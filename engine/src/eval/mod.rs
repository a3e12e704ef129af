//! Static evaluation and move ordering: the interface, the small NNUE, and its weights.

mod evaluator;
mod large;
mod nnue;
mod score;
mod weights;

pub use evaluator::{Evaluator, MoveScores};
pub(crate) use large::LargeNnue;
pub use large::{Cell, Feature, LargeLayer, LargeNetwork, LargeWeights, Lines};
pub(crate) use nnue::Nnue;
pub use score::{MAX_PLY, Score};
pub use weights::{
    Network, PatternValues, ShapeChannels, ShapeTable, ShapeWeights, Weights, WeightsError,
};
