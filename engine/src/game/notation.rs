//! Points, moves and positions as text: `h8`, `h8i9`, `h8i9,pass,h10`, `h8i8/a1/w`.

use std::str::FromStr;

use super::diagram::Diagram;
use super::point::{MAX_MOVES, MAX_TURNS, Move, Point, Stone};
use super::rules::MoveError;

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
    /// A stone of a diagram has the number 0.
    #[error("{}: {cause}", if *number == 0 { "the diagram".into() } else { format!("move {number}") })]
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
    let point = |played: Move| played.point().ok_or_else(|| not_a_point("pass"));
    parse_moves(text)?.into_iter().map(point).collect()
}

/// Reads moves as [`parse_points`] reads points. A pass is `pass` or `--`.
///
/// # Errors
/// At the first piece that is not a move, or if no game has so many.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, NotationError> {
    let (mut moves, mut stones) = (Vec::new(), 0);
    let mut rest = skip_separators(text);
    while !rest.is_empty() {
        let (played, after) = split_move(rest).ok_or_else(|| not_a_point(rest))?;
        stones += usize::from(played != Move::Pass);
        if stones > MAX_MOVES || moves.len() == MAX_TURNS {
            return Err(NotationError::TooManyMoves);
        }
        moves.push(played);
        rest = skip_separators(after);
    }
    Ok(moves)
}

/// Reads moves, or a diagram and the moves after it: `BLACK/WHITE/b` or `BLACK/WHITE/w/MOVES`.
///
/// ```
/// use gomoku_engine::{Stone, parse_position};
/// let (diagram, moves) = parse_position("h8i8/a1/w/j8").unwrap();
/// assert_eq!((diagram.stones[0].len(), diagram.to_move, moves.len()), (2, Stone::White, 1));
/// ```
///
/// # Errors
/// As [`parse_moves`].
pub fn parse_position(text: &str) -> Result<(Diagram, Vec<Move>), NotationError> {
    let mut parts = text.splitn(4, '/');
    let (Some(black), Some(white), Some(side)) = (parts.next(), parts.next(), parts.next()) else {
        return Ok((Diagram::default(), parse_moves(text)?));
    };
    let stones = [parse_points(black)?, parse_points(white)?];
    let to_move = match side.trim().to_ascii_lowercase().as_str() {
        "b" | "black" => Stone::Black,
        "w" | "white" => Stone::White,
        _ => return Err(not_a_point(&text[black.len() + 1 + white.len()..])),
    };
    Ok((Diagram { stones, to_move }, parse_moves(parts.next().unwrap_or_default())?))
}

fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ",;_\u{feff}".contains(c));
        match text.strip_prefix('-') {
            Some(after) if !after.starts_with('-') => text = after,
            _ => return text,
        }
    }
}

/// Three dashes could be a pass or a ruled line, so they are neither.
fn split_move(text: &str) -> Option<(Move, &str)> {
    let word = text.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("pass"));
    let dashes = text.strip_prefix("--").filter(|after| !after.starts_with('-'));
    match word.map(|(_, after)| after).or(dashes) {
        Some(after) => Some((Move::Pass, after)),
        None => split_point(text).map(|(point, after)| (Move::At(point), after)),
    }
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
