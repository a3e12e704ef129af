//! Writes the hardware out: as Verilog, as a Quartus project, as components, as a course or as a waveform.
//! It also estimates whether a design fits.

mod component;
mod course;
mod fit;
mod folder;
mod part;
mod project;
mod wave;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use part::Part;
use project::Design;
use wave::Wave;

/// Writes the console's hardware out. scripts/verilog, quartus, ip, course, wave and fit run this.
#[derive(Parser)]
#[command(name = "gomoku-kit")]
enum Command {
    /// Write DIR/gomoku_PART.v, complete in one file
    Verilog {
        /// The block to write
        #[arg(long, value_enum, default_value_t)]
        part: Part,
        /// Give the core's accelerator a clock of its own
        #[arg(long, conflicts_with = "part")]
        pll: bool,
        dir: PathBuf,
    },
    /// Write a Quartus project for the DE1-SoC
    Quartus {
        /// The design to build
        #[arg(long, value_enum, default_value_t)]
        design: Design,
        /// The fastest clock to try for the accelerator: 70 (the default), 60, or 50 with no PLL
        #[arg(long, default_value_if("pll", "true", "60"))]
        mhz: Option<u32>,
        /// The same as --mhz 60
        #[arg(long, conflicts_with = "mhz")]
        pll: bool,
        dir: PathBuf,
    },
    /// Write the accelerator, the move scorer and the video as components for Platform Designer
    Ip { dir: PathBuf },
    /// Write six labs, with benches and solutions, that need no Rust
    Course {
        /// The virtual board's program, for `make board`
        #[arg(long, default_value = "board", value_name = "PROGRAM")]
        board: String,
        dir: PathBuf,
    },
    /// Record a waveform, with a GTKWave layout and a drawing beside it. This needs Verilator
    Wave {
        /// What to record
        wave: Wave,
        #[arg(value_name = "FILE.vcd")]
        file: PathBuf,
    },
    /// Estimate area and timing with Yosys and nextpnr, and fail if any figure is over its budget
    Fit(fit::Fit),
}

/// File names and their contents.
type Files = Vec<(String, String)>;

/// Files of a folder of this crate, under their own names.
#[macro_export]
macro_rules! copied {
    ($folder:literal: $($name:literal),+) => {
        vec![$((
            String::from($name),
            String::from(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name))),
        )),+]
    };
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Verilog { part, pll, dir } => {
            folder::write(&dir, &part.description(pll), vec![part.file(pll)])
        }
        Command::Quartus { design, mhz, dir, .. } => {
            folder::write_project(&dir, design, design.files(mhz, &dir)?)
        }
        Command::Fit(fit) => fit.run(),
        Command::Ip { dir } => folder::write(&dir, "part of the component", component::files()),
        Command::Course { board, dir } => course::write(&dir, &board),
        Command::Wave { wave, file } => {
            let name = file.file_name().and_then(|name| name.to_str());
            let stem = name.and_then(|name| name.strip_suffix(".vcd"));
            let stem = stem.with_context(|| format!("{} does not end in .vcd", file.display()))?;
            folder::write(file.parent().unwrap_or(Path::new("")), "a waveform", wave.files(stem)?)
        }
    }
}

fn main() -> ExitCode {
    let result = run(Command::parse()).map_err(|error| eprintln!("gomoku-kit: {error:#}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
