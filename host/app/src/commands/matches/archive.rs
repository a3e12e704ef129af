//! The SGF file that a match adds its games to. Whatever is added can be read back.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gomoku_engine::{Game, Rules};
use gomoku_files::{Journal, is_stream};
use gomoku_records::{Collection, Format, MAX_ARCHIVE_MIB, Record, RuleChoice};

/// The start of a file decides its encoding and its format.
const HEAD_BYTES: u64 = 1 << 16;

pub struct Archive {
    path: PathBuf,
    journal: Journal,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let is_sgf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
        ensure!(is_sgf, "games are saved to a .sgf file");
        let journal = Journal::open(path)?;
        ensure!(
            is_stream(path) || reads_added_game(File::open(path)?),
            "it is in UTF-16 or is not SGF, so games added to it could not be read; \
             name a new file, or a copy from `gomoku convert`"
        );
        Ok(Self { path: path.to_owned(), journal })
    }

    pub fn add(&mut self, record: &Record) -> Result<()> {
        let text = record.to_text(Format::Sgf);
        let length = self.path.metadata().map_or(0, |file| file.len()) + text.len() as u64;
        ensure!(length <= MAX_ARCHIVE_MIB << 20, "the file would pass {MAX_ARCHIVE_MIB} MiB");
        Ok(self.journal.add(text)?)
    }
}

/// Whether the reader finds a game that follows the start of `file`.
fn reads_added_game(file: File) -> bool {
    let players = ["\u{e9}".to_owned(), "trial".to_owned()];
    let trial = Record { players, ..Record::new(Game::new(Rules::default())) };
    let text = trial.to_text(Format::Sgf);
    Collection::of_stream(file.take(HEAD_BYTES).chain(text.as_bytes()), Path::new(""), None)
        .and_then(|games| games.open(games.count() - 1, RuleChoice::default()))
        .is_ok_and(|last| last.record.players == trial.players)
}
