//! Supervised training on self-play: the value learns each position's expected result, and the
//! policy learns the search's move. The two share no weights, and are fitted in turn.

mod examples;
mod layer;
mod network;
mod optimiser;
mod policy;
mod replay;
mod table;
mod value;

pub(crate) use examples::Examples;
pub use network::{Fit, Fitted};
pub(crate) use table::{fit_table, table_examples};
