//! Changes to a book, and merging them with it into a new file.
//!
//! Each change is kept encoded, in some twenty bytes for a move. They are sorted by key only at the end.

use std::collections::BTreeSet;

use gomoku_engine::{Game, MAX_SIZE, Move, Outcome, SearchResult};

use crate::encoding::{self, put_entry, put_move, put_sized, take_sized};
use crate::entry::{Merge, turned};
use crate::file::{Writer, make_room, start_line, take_record};
use crate::key::Position;
use crate::{Book, BookMove, Entry, Error, Tally};

#[derive(Clone, Copy)]
struct Change {
    key: u64,
    /// Of its entry, in [`Additions::entries`].
    offset: u32,
    merge: Merge,
}

/// A book and the changes to it.
pub struct Additions {
    book: Book,
    changes: Vec<Change>,
    /// Each after its length.
    entries: Vec<u8>,
    /// The entry that is being encoded.
    scratch: Vec<u8>,
    starts: BTreeSet<String>,
    /// The hashes of the games that have been counted.
    pub(crate) games: BTreeSet<u64>,
    /// Those of the games that are counted elsewhere, without their names and dates.
    pub(crate) foreign_games: BTreeSet<u64>,
}

impl Additions {
    /// None yet.
    ///
    /// # Errors
    /// If `book` cannot be read.
    pub fn to(mut book: Book) -> Result<Self, Error> {
        let (starts, games) = (book.starts()?, book.games()?);
        let (changes, entries, scratch, foreign_games) = Default::default();
        Ok(Self { book, changes, entries, scratch, starts, games, foreign_games })
    }

    /// Makes `comment` the only one on `game`'s position. An empty one removes it.
    ///
    /// # Errors
    /// If the book is full, as for every addition.
    pub fn set_comment(&mut self, game: &Game, comment: &str) -> Result<(), Error> {
        let position = self.add_line(game, None)?;
        self.add_entry(
            &position,
            Entry { comment: comment.into(), ..Entry::default() },
            Merge::Rewrite,
        )
    }

    /// Adds a line that the engine has found in `game`, with its score on the first move.
    ///
    /// # Errors
    /// If the book is full.
    pub fn add_result(&mut self, game: &Game, result: &SearchResult) -> Result<(), Error> {
        let (mut position, mut score) = (self.add_line(game, None)?, Some(result.score));
        for played in result.pv.iter().copied().map(Move::At) {
            let Some(next) = position.after(played) else { break };
            self.add_move(
                &position,
                BookMove { score: score.take(), ..played.into() },
                Merge::Add,
            )?;
            position = next;
        }
        Ok(())
    }

    /// Adds `game`'s start and its moves, by which an export reaches its position. With a `result`,
    /// even an unknown one, they count as a game.
    pub(crate) fn add_line(
        &mut self,
        game: &Game,
        result: Option<Option<Outcome>>,
    ) -> Result<Position, Error> {
        let (start, games) = (game.after(0), result.map(Tally::of).unwrap_or_default());
        self.starts.insert(start_line(&start));
        game.history().iter().try_fold(Position::of(&start), |position, &played| {
            self.add_move(&position, BookMove { games, ..played.into() }, Merge::Add)?;
            Ok(position.after(played).expect("a game's moves are on free points"))
        })
    }

    pub(crate) fn add_move(
        &mut self,
        at: &Position,
        new: BookMove,
        merge: Merge,
    ) -> Result<(), Error> {
        let (key, symmetry) = at.key();
        put_move(
            &mut self.scratch,
            BookMove { played: turned(new.played, symmetry, at.size), ..new },
        );
        self.keep(key, merge)
    }

    pub(crate) fn add_entry(
        &mut self,
        at: &Position,
        entry: Entry,
        merge: Merge,
    ) -> Result<(), Error> {
        let (key, symmetry) = at.key();
        put_entry(&mut self.scratch, &entry.turned(symmetry, at.size));
        self.keep(key, merge)
    }

    fn keep(&mut self, key: u64, merge: Merge) -> Result<(), Error> {
        /// Of a number of 32 bits in LEB128.
        const LENGTH_BYTES: usize = 5;
        make_room(&mut self.changes, 1)?;
        make_room(&mut self.entries, LENGTH_BYTES + self.scratch.len())?;
        self.changes.push(Change { key, offset: self.entries.len() as u32, merge });
        put_sized(&mut self.entries, &self.scratch);
        self.scratch.clear();
        Ok(())
    }

    /// The file of the book with its changes.
    ///
    /// # Errors
    /// If the book is damaged, or would be too large.
    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        self.changes.sort_unstable_by_key(|change| (change.key, change.offset));
        let mut writer = Writer::new(self.book.records()? + self.changes.len());
        let mut write = |key, old: &[u8], changes: &[Change]| {
            let bytes = |it: &Change| take_sized(&mut &self.entries[it.offset as usize..]);
            let merged = match (old, changes) {
                (_, []) => old,
                ([], [only]) => bytes(only).unwrap_or_default(),
                _ => {
                    let decode = |bytes| encoding::entry(bytes, MAX_SIZE).ok_or(Error::Damaged);
                    let mut entry = decode(old)?;
                    for change in changes {
                        entry.merge(decode(bytes(change).unwrap_or_default())?, change.merge);
                    }
                    self.scratch.clear();
                    put_entry(&mut self.scratch, &entry);
                    &self.scratch
                }
            };
            if merged.is_empty() { Ok(()) } else { writer.record(key, merged) }
        };
        let mut groups = self.changes.chunk_by(|one, other| one.key == other.key).peekable();
        for index in 0..self.book.buckets() {
            let bucket = self.book.section(index)?;
            let mut rest = &bucket[..];
            while !rest.is_empty() {
                let (key, old) = take_record(&mut rest)?;
                while let Some(group) = groups.next_if(|group| group[0].key < key) {
                    write(group[0].key, &[], group)?;
                }
                write(key, old, groups.next_if(|group| group[0].key == key).unwrap_or_default())?;
            }
        }
        groups.try_for_each(|group| write(group[0].key, &[], group))?;
        writer.finish(&self.starts, &self.games)
    }
}
