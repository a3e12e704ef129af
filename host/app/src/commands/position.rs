//! From a POSITION argument to a game.

use std::{io, ops::Range, path::Path};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use gomoku_engine::Point;
use gomoku_records::{Collection, Encoding, Error, Opened, is_typed};

use super::options::RulesOptions;
use crate::say;

pub const POSITION_HELP: &str = "Moves, black first (h8i9); a diagram as BLACK/WHITE/b or w \
(h8i8/a1/w); a game file; or - for standard input";

/// One POSITION, of which only the main line counts.
#[derive(Args)]
pub struct PositionArgument {
    #[arg(help = POSITION_HELP)]
    position: String,
    #[command(flatten)]
    reader: PositionOptions,
}

impl PositionArgument {
    /// The game with its players and result, and how many games the file holds.
    pub fn opened(&self) -> Result<(Opened, usize)> {
        self.reader.opened(&self.position, false)
    }

    /// Tells the user if `lines`, which go on from the game's end, depend on a rule that a file does
    /// not name.
    pub fn note_rule<'a>(&self, opened: &Opened, lines: impl IntoIterator<Item = &'a [Point]>) {
        let end = opened.record.game.history().len();
        let lines: Vec<_> = lines.into_iter().map(|line| (end, line)).collect();
        rule_note(&self.position, opened, &lines).inspect(|text| note(&self.position, text));
    }
}

/// How a POSITION is read. What the reader leaves out or assumes is said on standard error.
#[derive(Args)]
pub struct PositionOptions {
    #[command(flatten)]
    pub rules: RulesOptions,
    /// Which game of a file that holds many, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// The file's encoding, such as gbk or windows-1251 [default: its own label, else utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl PositionOptions {
    /// The chosen game, and how many the file holds. Unless the caller shows `every_line`, the user
    /// is told when variations are left out.
    pub fn opened(&self, position: &str, every_line: bool) -> Result<(Opened, usize)> {
        let games = self.collection(position)?;
        let opened = self.one(&games, position)?;
        if !every_line {
            note_variations(position, &opened);
        }
        Ok((opened, games.count()))
    }

    /// Every game.
    pub fn collection(&self, position: &str) -> Result<Collection> {
        let games = match position {
            "-" => Collection::of_stream(io::stdin(), Path::new(""), self.encoding),
            text if is_typed(text) => Collection::of_text(text),
            path => return self.file(path.as_ref()),
        };
        let games = with_name(games, position)?;
        games.notes().iter().for_each(|text| note(position, text));
        Ok(games)
    }

    /// Every game of a file, whatever its name looks like.
    pub fn file(&self, path: &Path) -> Result<Collection> {
        let games = Collection::read(path, self.encoding);
        let games = games.with_context(|| format!("cannot read {}", path.display()))?;
        games.notes().iter().for_each(|text| say(format_args!("{}: {text}", path.display())));
        Ok(games)
    }

    /// The game that was asked for, or else all.
    pub fn indexes(&self, games: &Collection) -> Range<usize> {
        self.game.map_or(0..games.count(), |number| number as usize - 1..number as usize)
    }

    /// Whether one game was asked for.
    pub fn has_game(&self) -> bool {
        self.game.is_some()
    }

    /// The game that was asked for, or else the first.
    pub fn one(&self, games: &Collection, position: &str) -> Result<Opened> {
        let index = self.game.map_or(0, |number| number as usize - 1);
        let opened = games.open(index, self.rules.choice()).map_err(|error| match games.count() {
            count @ 2.. if index < count => {
                let number = index + 1;
                Error::Unplayable(format!(
                    "game {number} of {count}: {error}; --game picks another"
                ))
            }
            _ => error,
        });
        let opened = with_name(opened, position)?;
        let choice = games.choice_note().filter(|_| !self.has_game());
        choice.iter().chain(&opened.notes).for_each(|text| note(position, text));
        Ok(opened)
    }
}

/// The name of a position in messages. Typed moves have none.
fn name(position: &str) -> Option<&str> {
    if position == "-" { Some("standard input") } else { (!is_typed(position)).then_some(position) }
}

fn with_name<T>(result: Result<T, Error>, position: &str) -> Result<T> {
    match name(position) {
        Some(name) => result.with_context(|| format!("cannot read {name}")),
        None => Ok(result?),
    }
}

/// Tells the user that only the main line is used.
pub fn note_variations(position: &str, opened: &Opened) {
    if opened.tree.has_variations() {
        note(position, "the game has variations; this is its main line");
    }
}

/// [`Opened::rule_note`], unless the moves were typed: their rule is that of `--rule`.
pub fn rule_note(position: &str, opened: &Opened, lines: &[(usize, &[Point])]) -> Option<String> {
    name(position).and_then(|_| opened.rule_note(lines))
}

pub fn note(position: &str, note: &str) {
    match name(position) {
        Some(name) => say(format_args!("{name}: {note}")),
        None => say(note),
    }
}
