//! The `gomoku` program: its command line, and the wiring from commands to the crates below.

// The printing macros panic when the reader has gone.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod accelerators;
mod commands;
mod game_files;
mod hardware;
mod inputs;
mod play;

use std::{fmt::Display, io, io::Write};

pub use commands::{run, run_brain};

/// Tells the user something on standard error, if anybody is listening.
fn say(message: impl Display) {
    let message = gomoku_console::words::printable(&message.to_string());
    writeln!(io::stderr(), "gomoku: {message}").ok();
}
