//! A virtual DE1-SoC: the VGA picture, switches, keys, LEDs and displays around any Verilog.

mod board;
mod hps;
mod live;
mod modules;
mod panel;
mod pins;
mod project;
mod script;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Runs Verilog with Terasic's port names on a virtual DE1-SoC, and again whenever a file is saved.
///
/// In the window, click the keys and switches, or type 0 to 9 for the switches and A, S, D and F for
/// KEY3 to KEY0. R powers the design on again, and W records the waveform anew.
#[derive(Clone, Parser)]
#[command(name = "board", after_long_help = script::HELP)]
struct Options {
    /// Verilog files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The top module [default: the outermost with the board's ports]
    #[arg(long, value_name = "MODULE")]
    top: Option<String>,
    /// Open no window, and follow these commands; - is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Record every signal from power-on
    #[arg(long, value_name = "FILE.vcd")]
    wave: Option<PathBuf>,
    /// The length of that recording
    #[arg(long, value_name = "N", default_value_t = 20_000, requires = "wave")]
    wave_cycles: u64,
    /// For gomoku_core: the console's program, to run in the ARM's place
    #[arg(long, value_name = "PROGRAM")]
    arm: Option<PathBuf>,
}

fn run(options: Options) -> Result<()> {
    match &options.script {
        Some(file) => script::run(&options, file),
        None => live::run(options),
    }
}

fn main() -> ExitCode {
    let result = run(Options::parse()).map_err(|error| eprintln!("board: {error:#}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
