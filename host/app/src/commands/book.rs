//! `gomoku book`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use gomoku_book::{Additions, BookMove, Counts, Entry};
use gomoku_console::store::{BookFile, Put, PutId};
use gomoku_console::{Store, words};
use gomoku_engine::Game;
use gomoku_records::{Collection, is_typed};
use serde_json::{Value, json};

use super::output::{Output, names};
use super::position::{PositionArgument, PositionOptions};
use crate::{game_files, inputs::Inputs, play::UserFolder, say};

/// A database may have notes on thousands of its games.
const MAX_NOTES: usize = 20;

const SHOW_HELP: &str = "\
With --json it prints:
  comment   the notes on the position
  moves     each with move, twins (its mirror images) and label; games, and the wins, draws and losses
            among them for the side that plays it; and score and plies_to_end as in `best`, or null
  labels    each point's text";

#[derive(Subcommand)]
pub enum Book {
    /// Add the games, variations, comments and labels of game files
    Add(Add),
    /// Write the book and your finished games as SGF, which `add` reads back
    Export(Export),
    /// Print what the book has for a position
    #[command(after_help = SHOW_HELP)]
    Show(Show),
}

#[derive(Args)]
pub struct Add {
    /// Game files, folders of them, or typed moves
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reader: PositionOptions,
}

#[derive(Args)]
pub struct Export {
    /// The file to write, or - for standard output
    #[arg(value_name = "FILE.sgf")]
    output: PathBuf,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    output: Output,
}

impl Book {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Add(add) => add.run(),
            Self::Export(export) => export.run(),
            Self::Show(show) => show.run(),
        }
    }
}

/// The user's folder, which no console may be using, while this program writes its book.
pub struct BookWriter {
    folder: UserFolder,
    _lock: Option<gomoku_files::Lock>,
}

impl BookWriter {
    pub fn open() -> Result<Self> {
        let folder = UserFolder::usual();
        Ok(Self { _lock: folder.lock()?, folder })
    }

    /// Saves `file` with what `add` adds, unless `add` gives an error of either kind.
    pub fn add<T>(
        &self,
        file: BookFile,
        add: impl FnOnce(&mut Additions) -> Result<Result<T>, gomoku_book::Error>,
    ) -> Result<T> {
        let (bytes, added) = Store::load(self.folder.clone()).extended_book(file, add)?;
        let added = added?;
        let put =
            Put { id: PutId(0), name: file.name(), value: Some(bytes.into()), is_private: false };
        self.folder.put(&put).with_context(|| format!("cannot write {}", put.name))?;
        Ok(added)
    }
}

impl Add {
    /// A named file that cannot be read stops everything. One that is found in a folder is left out.
    fn run(self) -> Result<()> {
        let mut paths = Vec::new();
        for path in &self.paths {
            if path.is_dir() {
                let found = game_files::find(path)
                    .with_context(|| format!("cannot read {}", path.display()))?;
                ensure!(!found.is_empty(), "{} holds no game files", path.display());
                paths.extend(found.into_iter().map(|path| (path, false)));
            } else {
                paths.push((path.clone(), true));
            }
        }
        let mut notes = 0;
        let mut note = |text: String| {
            notes += 1;
            (notes <= MAX_NOTES).then(|| say(text));
        };
        let counts = BookWriter::open()?.add(BookFile::Library, |additions| {
            let mut total = Counts::default();
            for (path, is_named) in paths {
                let added = match self.collection(&path, is_named) {
                    Ok(games) => self.add_games(&games, &path, additions, &mut note)?,
                    Err(error) => Err(error),
                };
                match added {
                    Ok(counts) => total += counts,
                    Err(error) if is_named => return Ok(Err(error.context("nothing is added"))),
                    Err(error) => note(format!("{error:#}; it is left out")),
                }
            }
            Ok(Ok(total))
        })?;
        if notes > MAX_NOTES {
            say(format_args!("and {} more notes", notes - MAX_NOTES));
        }
        Ok(writeln!(io::stdout(), "{}", words::added(counts))?)
    }

    fn collection(&self, path: &Path, is_named: bool) -> Result<Collection> {
        match path.to_str().filter(|&text| is_named && (text == "-" || is_typed(text))) {
            Some(position) => self.reader.collection(position),
            None => self.reader.file(path),
        }
    }

    /// The inner error is that none of `games` can be read.
    fn add_games(
        &self,
        games: &Collection,
        path: &Path,
        additions: &mut Additions,
        note: &mut impl FnMut(String),
    ) -> Result<Result<Counts>, gomoku_book::Error> {
        let (mut has_read, mut errors) = (false, Vec::new());
        let name = |index: usize| match games.count() {
            1 => path.display().to_string(),
            _ => format!("{}: game {}", path.display(), index + 1),
        };
        let trees = self.reader.indexes(games).filter_map(|index| {
            let opened = games.open(index, self.reader.rules.choice());
            let opened = opened.map_err(|error| errors.push((index, error))).ok()?;
            opened.notes.iter().for_each(|text| note(format!("{}: {text}", name(index))));
            has_read = true;
            Some((opened.tree, opened.record))
        });
        let counts = additions.add_file(trees)?;
        for (index, error) in errors {
            if !has_read {
                return Ok(Err(error).with_context(|| format!("cannot read {}", name(index))));
            }
            note(format!("{}: {error}, so it is left out", name(index)));
        }
        Ok(Ok(counts))
    }
}

impl Export {
    fn run(self) -> Result<()> {
        Inputs::default()
            .with_saves(|path| UserFolder::usual().holds(path))
            .check_output(&self.output)?;
        let text = Store::load(UserFolder::usual()).book_as_sgf()?;
        ensure!(!text.is_empty(), "the book is empty: `gomoku book add` adds to it");
        if self.output == Path::new("-") {
            let is_terminal = io::IsTerminal::is_terminal(&io::stdout());
            let text = if is_terminal { words::printable(&text) } else { text };
            return Ok(io::stdout().write_all(text.as_bytes())?);
        }
        let written = gomoku_files::replace(&self.output, text);
        written.with_context(|| format!("cannot write {}", self.output.display()))
    }
}

impl Show {
    fn run(self) -> Result<()> {
        let game = self.position.opened()?.0.record.game;
        let entry = Store::load(UserFolder::usual()).look_up(&game, Entry::default())?;
        self.output.print(&json(&entry, &game), &table(&entry, &game).join("\n"))
    }
}

fn twins(known: &BookMove, game: &Game) -> Vec<String> {
    names(&known.played.point().map_or(Vec::new(), |point| game.twins(point)))
}

fn json(entry: &Entry, game: &Game) -> Value {
    let one = |known @ &BookMove { played, games, score }: &BookMove| {
        json!({
            "move": played.to_string(),
            "twins": twins(known, game),
            "label": entry.label(played, game).unwrap_or_default(),
            "games": games.total(),
            "wins": games.wins(game.to_move()),
            "draws": games.draws(),
            "losses": games.wins(!game.to_move()),
            "score": score.map(|score| score.0),
            "plies_to_end": score.and_then(|score| score.plies_to_end()),
        })
    };
    json!({
        "comment": entry.comment,
        "moves": Vec::from_iter(entry.moves.iter().map(one)),
        "labels": Value::from_iter(entry.labels.iter().map(|(at, text)| (at.to_string(), &text[..]))),
    })
}

fn table(entry: &Entry, game: &Game) -> Vec<String> {
    let side = game.to_move();
    let mut rows = vec![format!("{}; {side} to move", game.rules())];
    rows.extend(entry.comment.lines().map(str::to_owned));
    rows.push(match entry.moves[..] {
        [] => "the book has no move here under this rule".to_owned(),
        _ => "move  games    won  drawn   lost  score       label".to_owned(),
    });
    for known @ &BookMove { played, games, score } in &entry.moves {
        let (all, won, drawn, lost) =
            (games.total(), games.wins(side), games.draws(), games.wins(!side));
        let score = score.map(|score| score.to_string()).unwrap_or_default();
        let label = words::one_line(entry.label(played, game).unwrap_or_default());
        let twins = Some(twins(known, game).join(" ")).filter(|it| !it.is_empty());
        let twins = twins.map(|twins| format!("(= {twins})")).unwrap_or_default();
        let row = format!(
            "{played:4}  {all:5}  {won:5}  {drawn:5}  {lost:5}  {score:10}  {label:5}  {twins}"
        );
        rows.push(row.trim_end().to_owned());
    }
    rows
}
