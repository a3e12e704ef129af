//! The command line: one module a command.

mod options;
mod show;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Gomoku console for the Terasic DE1-SoC that also plays on a PC.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a position and its result
    Show(show::Show),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Show(show) => show.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gomoku: {error:#}");
            ExitCode::FAILURE
        }
    }
}
