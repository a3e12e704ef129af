//! Records five short simulations as waveforms, with every signal inside the design.

mod drawing;
mod runs;

use anyhow::{Context, Result};
use clap::ValueEnum;
use gomoku_bench::Series;

use crate::Files;

#[derive(Clone, Copy, ValueEnum)]
pub enum Wave {
    /// The end of a frame, with its sync pulse
    Vga,
    /// A write and a read, from the AXI port to a register
    Bus,
    /// One stone through the scorer, to the evaluation and the best move
    Score,
    /// A search of three plies, until its budget of 48 nodes is spent
    Search,
    /// A VCF search that backtracks once, and then wins
    Vcf,
}

/// A signal's path and its values, for the layout and the diagram.
type SignalRow<'a> = (&'static str, &'a Series);

impl Wave {
    /// The VCD trace, a GTKWave layout and an SVG timing diagram.
    pub fn files(self, stem: &str) -> Result<Files> {
        let run = match self {
            Self::Vga => runs::vga(),
            Self::Bus => runs::bus(),
            Self::Score => runs::score(),
            Self::Search => runs::search(),
            Self::Vcf => runs::vcf(),
        }?;
        let row = |path| {
            Ok((
                path,
                run.trace.series(path).with_context(|| format!("no signal is named {path}"))?,
            ))
        };
        let rows = run.signals.split_whitespace().map(row).collect::<Result<Vec<_>>>()?;
        Ok(vec![
            (format!("{stem}.vcd"), run.trace.vcd()),
            (
                format!("{stem}.gtkw"),
                gtkwave_layout(stem, &rows, run.drawn_cycles.end * drawing::CYCLE_NANOSECONDS),
            ),
            (format!("{stem}.svg"), drawing::svg(&rows, run.drawn_cycles)),
        ])
    }
}

/// GTKWave's save file, zoomed to the first `nanoseconds`.
fn gtkwave_layout(stem: &str, rows: &[SignalRow], nanoseconds: u64) -> String {
    // `@22` and `@28` are GTKWave's flags for right-justified hexadecimal and binary. Dots are
    // replaced, as it would cut a name at the last one.
    let row = |(path, series): &SignalRow| match (path.replace('.', "/"), series.width) {
        (name, Some(width @ 2..)) => format!("@22\n+{{{name}}} top.{path}[{}:0]\n", width - 1),
        (name, _) => format!("@28\n+{{{name}}} top.{path}\n"),
    };
    // At a zoom of -z, 200 pixels are 2^z units of time.
    let (zoom, rows) =
        ((nanoseconds as f64 / 5.0).log2(), rows.iter().map(row).collect::<String>());
    let file = stem.replace(char::is_control, "_");
    format!(
        "[dumpfile] \"{file}.vcd\"\n[savefile] \"{file}.gtkw\"\n[timestart] 0\n[size] 1600 700\n\
         *{:.6} -1\n[treeopen] top.\n[signals_width] 300\n{rows}",
        -zoom
    )
}
