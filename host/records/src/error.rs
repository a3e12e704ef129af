//! Why a file gives no game.

use std::collections::TryReserveError;
use std::io;

use gomoku_engine::{NotationError, RulesError};

/// How much of a bad text an error repeats.
const QUOTED_CHARS: usize = 40;

const FORMATS: &str = "the formats read are SGF, Piskvork's .psq and .rec, RenLib's .lib, RenjuNet's \
and Renju Offline's XML, PlayOK's text, C5, Yixin-Board's .sav, .pos, Renju Note and Gomocalc links, \
boards drawn in text, and moves such as h8i9 or 1. h8 2. i9";

/// The start of `text`, for a message.
pub(crate) fn quoted(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).collect()
}

/// Why a file gives no game. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file has more than {0} lines, which no game needs")]
    TooManyLines(usize),
    #[error("there is not enough memory to hold it")]
    Memory,
    #[error("the file is empty")]
    Empty,
    #[error(
        "the file is not UTF-8 or ASCII text; if it is text, name its encoding with --encoding; {FORMATS}"
    )]
    NotText,
    #[error("line {number}: {cause}")]
    Line { number: usize, cause: Box<Error> },
    #[error("expected {expected}, found {found:?}")]
    Expected { expected: &'static str, found: String },
    #[error("{place} is off the {size}x{size} board")]
    OffBoard { place: String, size: u8 },
    #[error("the board is {width}x{height}; only square boards from 3x3 to 20x20 are played")]
    Shape { width: i64, height: i64 },
    #[error("the game was played on a board of size {stated}, not {chosen}")]
    OtherSize { stated: u8, chosen: u8 },
    #[error("{0}")]
    Unplayable(String),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Notation(#[from] NotationError),
}

impl Error {
    pub(crate) fn expected(expected: &'static str, found: &str) -> Self {
        Self::Expected { expected, found: quoted(found) }
    }

    pub(crate) fn unknown_format(cause: impl std::fmt::Display) -> Self {
        Self::Unplayable(format!("{cause}; {FORMATS}"))
    }

    /// Adds the list of formats, for `text` that was parsed as moves only because no format
    /// matched.
    pub(crate) fn or_unknown_format(self, text: &str) -> Self {
        match self {
            _ if text.contains('\0') => Self::NotText,
            Self::Notation(NotationError::NotAPoint(_)) | Self::Expected { .. } => {
                Self::unknown_format(self)
            }
            _ => self,
        }
    }

    pub(crate) fn on_line(self, number: usize) -> Self {
        Self::Line { number, cause: Box::new(self) }
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}
