//! Supervised training on self-play: the value learns each position's expected result, and the
//! policy learns the player's moves.

mod aligned;
mod examples;
mod large;
mod layer;
mod optimiser;
mod policy;
mod replay;
mod run;
mod small;
mod stream;
mod table;
mod value;

pub use replay::{LabelledPosition, replay};
pub use run::{Fit, Fitted};
pub(crate) use table::{Examples, fit_table, table_examples};
