//! `gomoku convert`.

mod film;
mod pictures;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use gomoku_records::{Format, Record};

use super::options::RulesOptions;
use crate::say;
use pictures::PictureOptions;

#[derive(Args)]
pub struct Convert {
    /// Moves run together, black first (h8i9), or a game file
    position: String,
    /// The file to write, or - for standard output
    output: PathBuf,
    /// The format [default: the output's extension]
    #[arg(long, value_enum, ignore_case = true)]
    to: Option<Target>,
    /// Keep only the first N moves
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten, next_help_heading = "Pictures")]
    pictures: PictureOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Sgf,
    Psq,
    #[value(alias = "pos")]
    Txt,
    Png,
    Gif,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let name = self.output.display();
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let target = self.to.or(Target::from_str(&extension, true).ok()).with_context(|| {
            format!("cannot tell the format of {name}: end it in .sgf, .psq, .txt, .png or .gif, or give --to")
        })?;
        let mut record = self.rules.record(&self.position)?;
        ensure!(
            !is_same_file(self.position.as_ref(), &self.output),
            "{name} is the input; write to another file"
        );
        record.truncate(self.moves.unwrap_or(usize::MAX));
        let bytes = match target {
            Target::Sgf => text(&record, Format::Sgf),
            Target::Psq => text(&record, Format::Psq),
            Target::Txt => text(&record, Format::Position),
            Target::Png => self.pictures.still(&record)?,
            Target::Gif => self.pictures.animation(&record)?,
        };
        if self.output == Path::new("-") {
            return Ok(io::stdout().write_all(&bytes)?);
        }
        fs::write(&self.output, bytes).with_context(|| format!("cannot write {name}"))
    }
}

fn text(record: &Record, format: Format) -> Vec<u8> {
    if !record.rules_survive(format) {
        let rules = record.game.rules();
        let (rule, size, win) = (rules.rule(), rules.size(), rules.win());
        say(format_args!(
            "this format cannot keep the rules; read it with --rule {rule} --size {size} --win {win}"
        ));
    }
    record.to_text(format).into_bytes()
}

/// The input may hold comments, variations and other games, which the output would not.
fn is_same_file(input: &Path, output: &Path) -> bool {
    input
        .canonicalize()
        .is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output))
}
