//! The Gomocup protocol: a [`Brain`] that speaks it for our engine, and a [`link`] that carries it
//! over a serial line.

mod brain;
pub mod link;
pub mod wire;

pub use brain::Brain;
