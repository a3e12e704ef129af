//! Game files as other programs save them, and lists of openings.
//!
//! A [`Collection`] is a file of one game or many. Each game opens as a [`Tree`], which has its
//! variations and comments and is written as SGF, and as the [`Record`] of its main line.
//!
//! ```
//! use gomoku_records::{Collection, Format, RuleChoice};
//! let file = Collection::of_text("(;SZ[15];B[hh](;W[ig]C[usual])(;W[hg]))").unwrap();
//! let opened = file.open(0, RuleChoice::default()).unwrap();
//! assert_eq!(opened.record.to_text(Format::Position), "h8i9\n");
//! let last = opened.tree.main_line().last().unwrap();
//! assert_eq!(opened.tree.comment(last), "usual");
//! ```

mod collection;
mod decode;
mod draft;
mod error;
mod format;
mod limits;
mod line;
mod list;
pub mod openings;
mod piskvork;
mod playok;
mod record;
mod renlib;
mod rule_names;
mod sgf;
mod sgf_syntax;
mod text;
mod tree;
mod xml;
mod yixin;

use std::path::Path;

pub use collection::Collection;
pub use decode::{Encoding, read_text};
pub use draft::{Opened, RuleChoice};
pub use error::Error;
pub use format::Format;
pub use limits::{MAX_ARCHIVE_MIB, MAX_FILE_MIB, MAX_GAMES, MAX_NODES};
pub use list::is_typed;
#[allow(deprecated)]
pub use record::Verdict;
pub use record::{Reading, Record, Ruling};
pub use tree::{NodeId, Tree};

/// Reads the main line of a file's first game.
///
/// # Errors
/// If the file cannot be read, is past a limit or holds no playable game.
pub fn read(path: &Path, choice: RuleChoice) -> Result<Reading, Error> {
    Collection::read(path, None)?.main_line(None, choice)
}

/// The same from `text`.
///
/// # Errors
/// Names the first thing that is malformed or cannot be played.
pub fn parse(text: &str, format: Format, choice: RuleChoice) -> Result<Reading, Error> {
    Collection::in_format(text, format)?.main_line(None, choice)
}

/// Reads a game in Piskvork's older `.rec` format, which is never written.
///
/// # Errors
/// As [`parse`].
pub fn parse_rec(text: &str, choice: RuleChoice) -> Result<Reading, Error> {
    let Opened { record, notes, .. } = piskvork::read_rec(text, "", choice.size)?.open(choice)?;
    Ok(Reading { record, notes })
}
