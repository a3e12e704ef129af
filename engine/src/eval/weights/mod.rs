//! The weights of the table and of the small network, and their file format.

mod network;
mod pattern_values;
mod set;
mod shipped;
mod table;
mod text;

pub use network::{Network, ShapeChannels};
pub use pattern_values::PatternValues;
pub use set::Weights;
pub use table::{ShapeTable, ShapeWeights};
pub use text::WeightsError;
pub(super) use text::Words;
