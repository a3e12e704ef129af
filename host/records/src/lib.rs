//! Game files as other programs save them: Piskvork's `.psq` and `.rec`, SGF, position text, and
//! lists of openings.
//!
//! ```
//! use gomoku_records::{Format, RuleChoice, parse};
//! let reading = parse("(;GM[4]SZ[15];B[hh];W[ig])", Format::Sgf, RuleChoice::default()).unwrap();
//! assert_eq!(reading.record.to_text(Format::Position), "h8i9\n");
//! ```

mod draft;
mod error;
pub mod openings;
mod piskvork;
mod record;
mod sgf;
mod text;

use std::path::Path;

use gomoku_engine::parse_points;

use draft::Draft;
pub use draft::RuleChoice;
pub use error::Error;
pub use record::{Reading, Record, Verdict};
pub use text::{MAX_FILE_MIB, read_text};

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// Smart Game Format.
    Sgf,
    /// Moves run together, as in `h8i9`.
    Position,
}

impl Format {
    /// The format that a file's extension names, in either letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "psq" => Some(Self::Psq),
            "sgf" => Some(Self::Sgf),
            "txt" | "pos" => Some(Self::Position),
            _ => None,
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        if piskvork::has_header(text) {
            Some(Self::Psq)
        } else {
            sgf::first_tree(text).map(|_| Self::Sgf)
        }
    }
}

/// Reads a game file. Its content tells the format; only `.rec` needs its extension.
///
/// # Errors
/// If the file cannot be read, is over [`MAX_FILE_MIB`] or holds no playable game.
pub fn read(path: &Path, choice: RuleChoice) -> Result<Reading, Error> {
    let text = read_text(path)?;
    let is_rec = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rec"));
    match Format::of_text(&text).or(Format::of_path(path)) {
        None if is_rec => parse_rec(&text, choice),
        format => parse(&text, format.unwrap_or(Format::Position), choice),
    }
}

/// Reads a game from `text`.
///
/// # Errors
/// Names the first thing that is malformed or cannot be played.
pub fn parse(text: &str, format: Format, choice: RuleChoice) -> Result<Reading, Error> {
    let draft = match format {
        Format::Psq => piskvork::read_psq(text)?,
        Format::Sgf => sgf::read(text, choice.size)?,
        Format::Position => Draft { moves: parse_points(text)?, ..Draft::default() },
    };
    draft.replay(choice)
}

/// Reads a game in Piskvork's older `.rec` format, which is never written.
///
/// # Errors
/// As [`parse`].
pub fn parse_rec(text: &str, choice: RuleChoice) -> Result<Reading, Error> {
    piskvork::read_rec(text, choice.size)?.replay(choice)
}
