//! How commands print their results.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use clap::Args;
use gomoku_console::words;
use gomoku_records::Record;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

/// The choice between text and JSON output.
#[derive(Args)]
pub struct Output {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Output {
    /// Whether text is going to a terminal.
    pub fn is_interactive(&self) -> bool {
        !self.json && io::stdout().is_terminal() && io::stderr().is_terminal()
    }

    /// Prints part of the text output ahead of the rest. With `--json` it prints nothing.
    pub fn print_early(&self, text: &str) -> Result<()> {
        if self.json { Ok(()) } else { self.print(&Value::Null, text) }
    }

    /// Prints whichever form was asked for.
    pub fn print(&self, json: &Value, text: &str) -> Result<()> {
        let shown = if self.json { &json.to_string() } else { text };
        Ok(writeln!(io::stdout(), "{}", words::printable(shown))?)
    }
}

/// The points or moves as `h8`, `i9` and so on.
pub fn names(points: &[impl ToString]) -> Vec<String> {
    points.iter().map(ToString::to_string).collect()
}

/// The winner's colour, `draw` or `ongoing`.
pub fn result_name(record: &Record) -> String {
    record.outcome().map_or("ongoing".to_owned(), |outcome| outcome.to_string())
}

/// Shows on standard error how many of `games` are done.
pub fn games_bar(games: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    Ok(ProgressBar::new(games).with_style(style))
}

/// Whether the error only means that our output's reader has exited, as `head` does.
pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
}
