//! Writes the hardware out: as Verilog, as a Quartus project, as a component or as a waveform.
//! It also estimates whether a design fits.

mod component;
mod fit;
mod part;
mod project;
mod wave;

use std::path::{Path, PathBuf};
use std::{fs, process::ExitCode};

use anyhow::{Context, Result};
use clap::Parser;

use part::Part;
use project::Design;
use wave::Wave;

/// Writes the console's hardware out. scripts/verilog, quartus, ip, wave and fit run this.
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
    /// Write the accelerator as a component for Platform Designer
    Ip { dir: PathBuf },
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

/// Names and texts.
type Files = Vec<(String, String)>;

fn write(folder: &Path, files: Files) -> Result<()> {
    for (name, text) in files {
        let mut path = folder.join(&name);
        // The one name that the folder may well have a file of its own under.
        let title = text.split_inclusive('\n').next().unwrap_or_default();
        if name == "README.md" && fs::read(&path).is_ok_and(|it| !it.starts_with(title.as_bytes()))
        {
            path.set_file_name("README-gomoku.md");
        }
        fs::create_dir_all(folder)
            .and_then(|()| gomoku_files::replace(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Verilog { part, pll, dir } => write(&dir, vec![part.file(pll)]),
        Command::Quartus { design, mhz, dir, .. } => write(&dir, design.files(mhz, &dir)?),
        Command::Fit(fit) => fit.run(),
        Command::Ip { dir } => write(&dir, component::files()),
        Command::Wave { wave, file } => {
            let name = file.file_name().and_then(|name| name.to_str());
            let stem = name.and_then(|name| name.strip_suffix(".vcd"));
            let stem = stem.with_context(|| format!("{} does not end in .vcd", file.display()))?;
            write(file.parent().unwrap_or(Path::new("")), wave.files(stem)?)
        }
    }
}

fn main() -> ExitCode {
    let result = run(Command::parse()).map_err(|error| eprintln!("gomoku-kit: {error:#}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
