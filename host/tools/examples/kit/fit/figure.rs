//! The figures that have a budget, and the file in which the Quartus project gets them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use gomoku_rtl::fit::{ALM_BUDGET, DSP_BUDGET, M10K_BUDGET};

use crate::project::Design;

/// A fifth above the PLL's 70 MHz, since the stand-in is another chip.
pub const MIN_MHZ: f64 = 85.0;

#[derive(Clone, Copy)]
pub enum Figure {
    Alms(u64),
    M10k(u64),
    /// The fewest and the most.
    Dsp([u64; 2]),
    Mhz(f64),
}

/// ALMs, M10K and DSP. The small design has a tenth of the chip, and a quarter of its DSP blocks.
fn budget(design: Design) -> [u64; 3] {
    match design {
        Design::Full => [ALM_BUDGET, M10K_BUDGET, DSP_BUDGET],
        Design::Video => [32_070 / 10, 397 / 10, 87 / 4],
    }
}

impl Figure {
    pub fn is_within_budget(self, design: Design) -> bool {
        let [alms, m10ks, dsps] = budget(design);
        match self {
            Self::Alms(count) => count <= alms,
            Self::M10k(count) => count <= m10ks,
            Self::Dsp([_, most]) => most <= dsps,
            Self::Mhz(mhz) => mhz >= MIN_MHZ,
        }
    }

    pub fn describe(self, design: Design) -> String {
        let [alms, m10ks, dsps] = budget(design);
        match self {
            Self::Alms(count) => format!("{count} ALMs, for a budget of {alms}"),
            Self::M10k(count) => format!("{count} M10K, for a budget of {m10ks}"),
            Self::Dsp([least, most]) => {
                format!("{least} to {most} DSP blocks, for a budget of {dsps}")
            }
            Self::Mhz(mhz) => format!("{mhz:.1} MHz, for a budget of {MIN_MHZ} or more"),
        }
    }

    /// Replaces this figure in the design's `estimates.tcl`, in the source.
    pub fn record(self, design: Design) -> Result<()> {
        let folder =
            if design == Design::Full { "../../constraints" } else { "../../constraints/video" };
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("estimates.tcl");
        let (key, value) = match self {
            Self::Alms(alms) => ("alms", alms.to_string()),
            Self::M10k(blocks) => ("m10k", blocks.to_string()),
            Self::Dsp([least, most]) => ("dsp", format!("{least}-{most}")),
            Self::Mhz(mhz) => ("mhz", format!("{mhz:.1}")),
        };
        let head = format!("set estimate({key}) ");
        let renewed = |line: &str| match line.starts_with(&head) {
            true => format!("{head}{value}\n"),
            false => format!("{line}\n"),
        };
        fs::read_to_string(&file)
            .and_then(|text| {
                gomoku_files::replace(&file, text.lines().map(renewed).collect::<String>())
            })
            .with_context(|| format!("cannot rewrite {}", file.display()))
    }
}
