//! The fabric's accelerator from the host's side.
//!
//! The [`Driver`] makes the register page a [`SearchUnit`](gomoku_engine::SearchUnit), whether
//! the bus leads to the FPGA, to Verilator or to the [`Emulator`], which answers from the model and
//! predicts how long the fabric would have taken.

mod clock;
mod driver;
mod emulator;
mod encoding;
mod image;

pub use clock::clock_mhz;
pub use driver::{Driver, NodeCounts};
pub use emulator::{Emulator, Usage};
pub use image::setup_words;
