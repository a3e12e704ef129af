//! The command line: one module a command.

mod best;
mod matches;
mod openings;
mod options;
mod output;
mod show;
mod solve;
mod train;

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
    /// Search a position for its best move
    Best(best::Best),
    /// Prove a forced win for the side to move
    Solve(solve::Solve),
    /// Learn weights from self-play
    Train(train::Train),
    /// Play two engines or two settings against each other
    Match(matches::Match),
    /// Print balanced openings for matches
    Openings(openings::Openings),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Show(show) => show.run(),
        Command::Best(best) => best.run(),
        Command::Solve(solve) => solve.run(),
        Command::Train(train) => train.run(),
        Command::Match(contest) => contest.run(),
        Command::Openings(openings) => openings.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gomoku: {error:#}");
            ExitCode::FAILURE
        }
    }
}
