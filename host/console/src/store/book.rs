//! The player's book. It has four sources: the engine's own book, the player's finished games, and two
//! files. The games are counted from their headers, so one that is deleted or taken back leaves no trace.

use std::io::ErrorKind;

use anyhow::{Context, Result};
use gomoku_book::{Additions, Book, Entry, Error};
use gomoku_engine::{Game, Outcome, Rules, Score, Stone};
use gomoku_records::Record;

use super::{Id, Store};
use crate::{GameState, save_format};

/// A file of the book. There are two, so that saving a note does not write a large library again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookFile {
    /// The game files and analyses that have been added.
    Library,
    /// Notes, and lines that the engine has found.
    Notes,
}

impl BookFile {
    /// Where they differ, the later counts.
    pub const BOTH: [Self; 2] = [Self::Library, Self::Notes];

    /// The name that it is stored under.
    pub fn name(self) -> String {
        format!("{}/{}.book", save_format::BOOK, ["library", "notes"][self as usize])
    }

    fn cannot_read(self) -> String {
        format!("cannot read {}", self.name())
    }
}

impl Store {
    /// What the book has for `game`'s position, [ranked](Entry::ranked), after what `entry` has.
    ///
    /// # Errors
    /// If one of its files cannot be read.
    pub fn look_up(&mut self, game: &Game, mut entry: Entry) -> Result<Entry> {
        entry.add(Entry::shipped(game));
        entry.add(Entry::in_games(self.openings().map(|(_, opening)| opening), game));
        entry.add(self.filed(game)?);
        for known in &mut entry.moves {
            // A move loses if the book has a proved win after it.
            let Ok(next) = game.clone().replayed([known.played]) else { continue };
            let replies = self.filed(&next)?.moves.into_iter().filter_map(|reply| reply.score);
            let plies = replies.filter(|it| it.is_win()).filter_map(Score::plies_to_end).min();
            known.rescore(plies.map(|plies| -Score::win_at(plies as i32 + 1)));
        }
        Ok(entry.ranked(game))
    }

    /// The player's finished games.
    fn openings(&self) -> impl Iterator<Item = (Id, (Rules, &str, Option<Outcome>))> {
        let own = self.headers.iter().filter(|(_, header)| self.is_own(header));
        own.filter_map(|(&id, header)| {
            let game = header.game.as_ref()?;
            let (rule, size, win, moves) = game.opening.as_ref()?;
            let won = |seat| Outcome::Win(Stone::BOTH[usize::from(seat != game.black)]);
            let outcome = game.winner.map_or(Outcome::Draw, won);
            Some((id, (Rules::new(rule.0, *size, *win).ok()?, &moves[..], Some(outcome))))
        })
    }

    fn finished_games(&mut self) -> Vec<GameState> {
        let ids = Vec::from_iter(self.openings().map(|(id, _)| id));
        ids.into_iter().filter_map(|id| self.game(id)).collect()
    }

    fn filed(&mut self, game: &Game) -> Result<Entry> {
        let mut entry = Entry::default();
        for file in BookFile::BOTH {
            entry.add(self.entry_in(file, game)?);
        }
        Ok(entry)
    }

    /// What one file has for `game`'s position.
    pub(crate) fn entry_in(&mut self, file: BookFile, game: &Game) -> Result<Entry> {
        let book = self.take_book(file)?;
        self.books[file as usize].insert(book).entry(game).with_context(|| file.cannot_read())
    }

    fn take_book(&mut self, file: BookFile) -> Result<Book> {
        let open = || match self.values.get(&file.name()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Book::default()),
            bytes => Book::open(bytes?),
        };
        self.books[file as usize].take().map_or_else(open, Ok).with_context(|| file.cannot_read())
    }

    /// The bytes of `file` with what `add` adds, and the result of that.
    ///
    /// # Errors
    /// If the file cannot be read, or would be too large. It must then be left as it is.
    pub fn extended_book<T>(
        &mut self,
        file: BookFile,
        add: impl FnOnce(&mut Additions) -> Result<T, Error>,
    ) -> Result<(Vec<u8>, T)> {
        let mut additions =
            Additions::to(self.take_book(file)?).with_context(|| file.cannot_read())?;
        if file == BookFile::Library {
            for state in self.finished_games() {
                let ruling = state.tree().ruling();
                additions.ignore_game(&Record { ruling, ..Record::new(state.game) });
            }
        }
        let extended = add(&mut additions).and_then(|added| Ok((additions.finish()?, added)));
        extended.with_context(|| format!("cannot add to {}", file.name()))
    }

    /// Saves `file` with what `add` adds.
    pub(crate) fn add_to_book<T>(
        &mut self,
        file: BookFile,
        add: impl FnOnce(&mut Additions) -> Result<T, Error>,
    ) -> Result<T> {
        let (bytes, added) = self.extended_book(file, add)?;
        self.values.put(&file.name(), bytes);
        Ok(added)
    }

    /// Both files as trees, and then the player's finished games. The engine's own book is left out.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn book_as_sgf(&mut self) -> Result<String> {
        let mut books = [self.take_book(BookFile::Library)?, self.take_book(BookFile::Notes)?];
        let mut text = gomoku_book::to_sgf(&mut books).context("cannot export the book")?;
        text.extend(self.finished_games().iter().map(|state| state.tree().to_sgf()));
        Ok(text)
    }
}
