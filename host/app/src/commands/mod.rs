//! The command line: one module a command.

mod analyse;
mod bench;
mod best;
mod book;
mod brain;
mod completions;
mod convert;
mod doctor;
mod matches;
mod openings;
mod options;
mod output;
mod play;
mod position;
mod review;
mod selfplay;
mod show;
mod solve;
mod train;

use std::{env, ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};
use gomoku_console::words;

use crate::say;

const LONG_VERSION: &str = if cfg!(feature = "rtl-video") {
    concat!(env!("CARGO_PKG_VERSION"), " (with the Verilog under Verilator)")
} else {
    concat!(env!("CARGO_PKG_VERSION"), " (without Verilator: a PC plays on the software models)")
};

/// A Gomoku console for the Terasic DE1-SoC that also plays on a PC.
#[derive(Parser)]
#[command(version, long_version = LONG_VERSION)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play, in a window or in the terminal (the default)
    Play(play::Play),
    /// Mark and explain the mistakes and missed wins in games
    Review(review::Review),
    /// Print a position and its result
    Show(show::Show),
    /// Search a position for its best move
    Best(best::Best),
    /// List the best moves, the defences or the even moves, each with its line
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Prove a forced win for the side to move
    Solve(solve::Solve),
    /// Keep games, notes and proofs by position, and look them up
    #[command(subcommand)]
    Book(book::Book),
    /// Measure the search's speed and print its signature
    Bench(bench::Bench),
    /// Play games against itself, into shard files for `train`
    Selfplay(selfplay::Selfplay),
    /// Learn weights from self-play
    Train(train::Train),
    /// Write a game as SGF, .psq, position text, a PNG or an animated GIF
    Convert(convert::Convert),
    /// Speak the Gomocup protocol, as an engine for other programs
    Brain(brain::Brain),
    /// Stand in for a `brain --serial` at the other end of a serial line
    Relay(brain::Relay),
    /// Play two engines or two settings against each other
    Match(matches::Match),
    /// Print balanced openings for matches
    Openings(openings::Openings),
    /// Check a DE1-SoC step by step, and name the fix for what fails
    Doctor(doctor::Doctor),
    /// Print a script that completes these commands in a shell
    Completions(completions::Completions),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    execute(parse(env::args_os().collect()))
}

/// Runs `gomoku brain`, or `gomoku relay` if `GOMOKU_RELAY` names a port: most Gomocup managers
/// cannot give an engine arguments.
pub fn run_brain() -> ExitCode {
    let command = match env::var_os("GOMOKU_RELAY").filter(|port| !port.is_empty()) {
        Some(port) => vec!["gomoku".into(), "relay".into(), port],
        None => vec!["gomoku".into(), "brain".into()],
    };
    execute(parse(command.into_iter().chain(env::args_os().skip(1)).collect()))
}

/// Exits on a bad argument. Clap's message repeats it as it is, so it is made from a printable copy.
fn parse(arguments: Vec<OsString>) -> Option<Command> {
    let cli = Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let printable = arguments.iter().map(|it| words::printable(&it.to_string_lossy()));
        let plain = || clap::Error::raw(error.kind(), words::printable(&error.to_string()));
        Cli::try_parse_from(printable).err().unwrap_or_else(plain).exit()
    });
    cli.command
}

fn execute(command: Option<Command>) -> ExitCode {
    let Some(command) = command else {
        return execute(Cli::parse_from(["gomoku", "play"]).command);
    };
    gomoku_files::ignore_file_size_signal();
    let result = match command {
        Command::Play(play) => play.run(),
        Command::Review(review) => review.run(),
        Command::Show(show) => show.run(),
        Command::Best(best) => best.run(),
        Command::Analyse(analyse) => analyse.run(),
        Command::Solve(solve) => solve.run(),
        Command::Book(book) => book.run(),
        Command::Bench(bench) => bench.run(),
        Command::Selfplay(selfplay) => selfplay.run(),
        Command::Train(train) => train.run(),
        Command::Convert(convert) => convert.run(),
        Command::Brain(brain) => brain.run(),
        Command::Relay(relay) => relay.run(),
        Command::Match(matches) => matches.run(),
        Command::Openings(openings) => openings.run(),
        Command::Doctor(doctor) => doctor.run(),
        Command::Completions(completions) => completions.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("{error:#}"));
            error.downcast_ref().map_or(ExitCode::FAILURE, crate::hardware::Unusable::exit_code)
        }
    }
}
