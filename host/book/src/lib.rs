//! A player's book: moves, games, notes and proofs, keyed by the rules and the position. The order of
//! the moves does not matter, nor how the board is turned.
//!
//! A [`Book`] is a file that never changes, and a look-up reads a few hundred bytes of it.
//! [`Additions`] are merged with one into the bytes of the next.
//!
//! ```
//! use gomoku_book::{Additions, Book};
//! use gomoku_engine::{Game, Rules};
//! let game = |moves| Game::parse(Rules::default(), moves).unwrap();
//! let mut additions = Additions::to(Book::default()).unwrap();
//! additions.set_comment(&game("h8h9i9"), "sharp").unwrap();
//! let mut book = Book::of_bytes(additions.finish().unwrap()).unwrap();
//! assert_eq!(book.entry(&game("g9h9h8")).unwrap().comment, "sharp");
//! ```

mod additions;
mod encoding;
mod entry;
mod export;
mod file;
mod import;
mod key;

use std::collections::TryReserveError;
use std::io;

pub use additions::Additions;
pub use entry::{BookMove, Entry, Tally};
pub use export::to_sgf;
pub use file::{Book, ReadSeek};
pub use import::Counts;

/// Why a book cannot be read or added to. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is damaged, or is no book")]
    Damaged,
    #[error("it has format version {0}, and this program reads up to {version}", version = file::VERSION)]
    Newer(u8),
    #[error("it would be larger than {} GiB", file::MAX_BYTES >> 30)]
    Full,
    #[error("there is not enough memory to hold it")]
    Memory,
    #[error(transparent)]
    Tree(#[from] gomoku_records::Error),
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}
