//! The Quartus projects, put together from `constraints/`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::Files;
use crate::part::Part;

macro_rules! constraints {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../../../constraints/", $name))),+)
    };
}

/// The accelerator's clocks in MHz, as `build.tcl` lists them and the wrapper can make them.
const RATES: [u32; 3] = [70, 60, 50];

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Design {
    /// The console, which needs the ARM cores and an SD card
    #[default]
    Full,
    /// A game at the board's keys, which is loaded over JTAG
    Video,
}

impl Design {
    /// The name and the text of its generated file.
    pub fn verilog(self, pll: bool) -> Result<(String, String)> {
        ensure!(
            !pll || self == Self::Full,
            "--pll is for the accelerator, which this design lacks"
        );
        Ok(if self == Self::Full { Part::Core } else { Part::Game }.file(pll))
    }

    /// `build.tcl`, with the clocks to try from `mhz` down.
    fn build_script(self, mhz: Option<u32>) -> Result<String> {
        let line = |rates: &[u32]| {
            let words: Vec<_> = rates.iter().map(u32::to_string).collect();
            format!("set rates {{{}}}", words.join(" "))
        };
        let wanted = if self == Self::Full {
            let first = RATES.iter().position(|&rate| mhz.is_none_or(|mhz| mhz == rate));
            line(&RATES[first.with_context(|| format!("--mhz must be one of {RATES:?}"))?..])
        } else {
            ensure!(
                mhz.is_none(),
                "--mhz and --pll are for the accelerator, which this design lacks"
            );
            "set rates {{}}".into()
        };
        Ok(constraints!("build.tcl").replace(&line(&RATES), &wanted))
    }

    pub fn files(self, mhz: Option<u32>, folder: &Path) -> Result<Files> {
        // The project's files have the names of their sources.
        let is_source =
            ["project.md", "estimates.tcl"].iter().all(|file| folder.join(file).exists());
        ensure!(!is_source, "DIR must not be the constraints folder itself");
        let [wrapper, timing, estimates, readme] = match self {
            Self::Full => [
                constraints!("gomoku_de1_soc.v"),
                constraints!("gomoku.sdc", "full.sdc"),
                constraints!("estimates.tcl"),
                constraints!("project.md"),
            ],
            Self::Video => [
                constraints!("video/gomoku_de1_soc.v"),
                constraints!("gomoku.sdc"),
                constraints!("video/estimates.tcl"),
                constraints!("video/project.md"),
            ],
        };
        let (build, verilog) = (self.build_script(mhz)?, self.verilog(self == Self::Full)?);
        let mut settings = constraints!("gomoku.qsf").replace("gomoku_core.v", &verilog.0);
        // Quartus warns of a pin that is given to no port.
        let is_wanted = |line: &&str| match line.split_once("-to ") {
            Some((_, bit)) => {
                let port = bit.split_once('[').map_or(bit.trim_end(), |(port, _)| port);
                wrapper.contains(port)
            }
            None => true,
        };
        settings.extend(constraints!("pins.qsf").split_inclusive('\n').filter(is_wanted));
        let files = [
            ("README.md", readme),
            ("gomoku.qpf", "PROJECT_REVISION = \"gomoku\"\n"),
            ("gomoku.qsf", &settings),
            ("gomoku.sdc", timing),
            ("gomoku_de1_soc.v", wrapper),
            ("build.tcl", &build),
            ("estimates.tcl", estimates),
        ];
        Ok(files
            .map(|(name, text)| (name.into(), text.into()))
            .into_iter()
            .chain([verilog])
            .collect())
    }
}
