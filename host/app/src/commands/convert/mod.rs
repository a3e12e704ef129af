//! `gomoku convert`.

mod animation;
mod pictures;

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use gomoku_console::words;
use gomoku_records::{Collection, Format, Opened, Record};

use super::position::{POSITION_HELP, PositionOptions};
use crate::{inputs::Inputs, say};
use pictures::PictureOptions;

/// A database may have notes on thousands of its games.
const MAX_NOTES: usize = 20;

#[derive(Args)]
pub struct Convert {
    #[arg(help = POSITION_HELP)]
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
    reader: PositionOptions,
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
        Inputs::default().with_position(&self.position).check_output(&self.output)?;
        let games = self.reader.collection(&self.position)?;
        let to_standard_output = self.output == Path::new("-");
        let to_terminal = to_standard_output && io::stdout().is_terminal();
        let is_picture = matches!(target, Target::Png | Target::Gif);
        ensure!(!(to_terminal && is_picture), "a terminal cannot show a picture; name a file");
        let text = |text: String| match to_terminal {
            true => words::printable(&text.replace("\r\n", "\n")).into_bytes(),
            false => text.into_bytes(),
        };
        let bytes = match target {
            Target::Sgf => text(self.sgf_text(&games)?),
            Target::Psq => text(self.main_line(&games, Format::Psq)?),
            Target::Txt => text(self.main_line(&games, Format::Position)?),
            Target::Png => self.pictures.still(&self.one(&games)?.record)?,
            Target::Gif => self.pictures.animation(&self.one(&games)?.record)?,
        };
        if to_standard_output {
            return Ok(io::stdout().write_all(&bytes)?);
        }
        gomoku_files::replace(&self.output, bytes).with_context(|| format!("cannot write {name}"))
    }

    fn shorten(&self, mut game: Opened) -> Opened {
        if let Some(moves) = self.moves {
            game.tree.truncate(moves);
            game.record.truncate(moves);
        }
        game
    }

    fn one(&self, games: &Collection) -> Result<Opened> {
        Ok(self.shorten(self.reader.one(games, &self.position)?))
    }

    /// The chosen game, or else every game, as SGF.
    fn sgf_text(&self, games: &Collection) -> Result<String> {
        if self.reader.has_game() || games.count() == 1 {
            return Ok(self.one(games)?.tree.to_sgf());
        }
        let (mut text, mut notes) = (String::new(), 0);
        let mut note = |number: usize, note: String| {
            notes += 1;
            if notes <= MAX_NOTES {
                say(format_args!("{}: game {number}: {note}", self.position));
            }
        };
        let mut left_out = 0;
        for index in 0..games.count() {
            match games.open(index, self.reader.rules.choice()).map(|game| self.shorten(game)) {
                Ok(game) => {
                    text += &game.tree.to_sgf();
                    game.notes.into_iter().for_each(|text| note(index + 1, text));
                }
                Err(error) => {
                    left_out += 1;
                    note(index + 1, format!("{error}, so it is left out"));
                }
            }
        }
        if notes > MAX_NOTES {
            let (more, left_out) = (notes - MAX_NOTES, words::count(left_out, "game"));
            say(format_args!("{}: and {more} more notes; {left_out} left out", self.position));
        }
        ensure!(!text.is_empty(), "no game of {} can be read", self.position);
        Ok(text)
    }

    /// One game's main line as text. Warns of what `format` cannot hold.
    fn main_line(&self, games: &Collection, format: Format) -> Result<String> {
        let Opened { tree, record, .. } = self.one(games)?;
        ensure!(
            record.fits(format),
            "a .psq holds only moves that alternate from black; write this position as .sgf or .txt"
        );
        let losses = [
            (tree.has_variations(), "the variations"),
            (tree.has_comments(), "the comments"),
            (format == Format::Position && record.ruling.is_some(), "the recorded result"),
        ];
        let lost: Vec<_> = losses.iter().filter(|loss| loss.0).map(|loss| loss.1).collect();
        if !lost.is_empty() {
            say(format_args!("this format cannot keep {}; .sgf can", lost.join(" or ")));
        }
        if format == Format::Psq && !record.game.is_plain() {
            say("the set-up stones are written as alternate moves");
        }
        warn_of_rules(&record, format);
        Ok(record.to_text(format))
    }
}

fn warn_of_rules(record: &Record, format: Format) {
    if !record.rules_survive(format) {
        let rules = record.game.rules();
        let (rule, size, win) = (rules.rule(), rules.size(), rules.win());
        say(format_args!(
            "this format cannot keep the rules; read it with --rule {rule} --size {size} --win {win}"
        ));
    }
}
