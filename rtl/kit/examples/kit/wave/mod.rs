//! Four short runs, each recorded with every signal inside the design.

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
}

/// A signal that the layout and the drawing show, by its path.
type Row<'a> = (&'static str, &'a Series);

impl Wave {
    /// The trace, the layout and the drawing.
    pub fn files(self, stem: &str) -> Result<Files> {
        let run = match self {
            Self::Vga => runs::vga(),
            Self::Bus => runs::bus(),
            Self::Score => runs::score(),
            Self::Search => runs::search(),
        }?;
        let row = |path| {
            Ok((
                path,
                run.trace.series(path).with_context(|| format!("no signal is named {path}"))?,
            ))
        };
        let rows = run.shown.split_whitespace().map(row).collect::<Result<Vec<_>>>()?;
        Ok(vec![
            (format!("{stem}.vcd"), run.trace.vcd()),
            (
                format!("{stem}.gtkw"),
                layout(stem, &rows, run.drawn.end * drawing::CYCLE_NANOSECONDS),
            ),
            (format!("{stem}.svg"), drawing::svg(&rows, run.drawn)),
        ])
    }
}

/// GTKWave's save file, zoomed to the first `nanoseconds`.
fn layout(stem: &str, rows: &[Row], nanoseconds: u64) -> String {
    // The formats are its own flags: right-justified, and hexadecimal or binary. It would cut a name
    // at the last dot.
    let row = |(path, series): &Row| match (path.replace('.', "/"), series.width) {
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
