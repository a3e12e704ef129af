//! Points and positions as text: `h8`, `h8i9`.

use std::str::FromStr;

use super::{MAX_MOVES, MoveError, Point};

/// How much of a bad text its error repeats.
const QUOTED_CHARS: usize = 12;

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum NotationError {
    #[error("expected a point such as h8, found {0:?}")]
    NotAPoint(String),
    #[error("there are more than {MAX_MOVES} moves, which fill the largest board")]
    TooManyMoves,
    #[error("move {number}: {cause}")]
    Illegal { number: usize, cause: MoveError },
}

/// Reads points that are run together or parted by white space, `,`, `;`, `_` or `-`, in either
/// letter case.
///
/// ```
/// use gomoku_engine::{Point, parse_points};
/// assert_eq!(parse_points("H8, a15").unwrap(), [Point::new(7, 7), Point::new(0, 14)]);
/// ```
///
/// # Errors
/// At the first piece that is not a letter and a row number, or past [`MAX_MOVES`].
pub fn parse_points(text: &str) -> Result<Vec<Point>, NotationError> {
    let is_separator = |c: char| c.is_whitespace() || ",;_-\u{feff}".contains(c);
    let mut points = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (point, after) = split_point(rest).ok_or_else(|| not_a_point(rest))?;
        if points.len() == MAX_MOVES {
            return Err(NotationError::TooManyMoves);
        }
        points.push(point);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(points)
}

fn split_point(text: &str) -> Option<(Point, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let after = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let number: u8 = text[1..text.len() - after.len()].parse().ok()?;
    let point = Point::new(letter.to_ascii_lowercase() - b'a', number.checked_sub(1)?);
    Some((point, after))
}

fn not_a_point(text: &str) -> NotationError {
    NotationError::NotAPoint(text.chars().take(QUOTED_CHARS).collect())
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match split_point(text.trim()) {
            Some((point, "")) => Ok(point),
            _ => Err(not_a_point(text)),
        }
    }
}
