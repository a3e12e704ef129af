//! The `gomoku` program: its command line, and the wiring from commands to the crates below.

mod accelerators;
mod commands;
mod hardware;
mod play;

pub use commands::{run, run_brain};
