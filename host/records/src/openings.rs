//! Lists of openings, one a line: offsets from the centre (`0,0, 1,-1`) or positions (`h8i9`).

use std::ops::Range;

use gomoku_engine::{Game, Move, Point, Rules, parse_position};

use crate::parsed::ParsedGame;
use crate::text::{integers, lines, span_in};
use crate::{Error, move_list};

/// The most openings in one list.
const MAX_OPENINGS: usize = 100_000;
/// How many lines are looked at to tell a list from a game.
const SAMPLED_LINES: usize = 20;

/// Reads a list. Each line may take either form; `#` starts a comment.
///
/// ```
/// use gomoku_engine::Rules;
/// let games = gomoku_records::openings::parse("0,0, 1,-1\nh8i9\n", Rules::default()).unwrap();
/// assert_eq!(games[0], games[1]);
/// ```
///
/// # Errors
/// If the list is empty or too long, or at the first line that is not a game still in play.
pub fn parse(text: &str, rules: Rules) -> Result<Vec<Game>, Error> {
    match entries(text).take(MAX_OPENINGS + 1).count() {
        0 => Err(Error::Unplayable("the file holds no openings".into())),
        1..=MAX_OPENINGS => entries(text)
            .map(|(number, line)| opening(line, rules).map_err(|error| error.on_line(number)))
            .collect(),
        _ => Err(Error::Unplayable(format!("the file holds over {MAX_OPENINGS} openings"))),
    }
}

/// An opening's line in the offset form, which means the same to every program. One with set-up
/// stones or a pass has no such form, and is given as a position.
pub fn to_offsets(game: &Game) -> String {
    if !game.is_plain() {
        return game.to_string();
    }
    let size = game.rules().size();
    let offset = |at: u8| i16::from(at) - i16::from(size / 2);
    let places = game.moves().iter().map(|point| point.to_top(size));
    places.map(|(x, y)| format!("{},{}", offset(x), offset(y))).collect::<Vec<_>>().join(", ")
}

/// The lines that hold an opening, without their comments, each with its number.
fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let entries = lines(text).filter(|(_, line)| !line.starts_with('#'));
    entries.map(|(number, line)| {
        // A link's moves come after `#/`.
        let comment = line.match_indices('#').find(|(at, _)| !line[at + 1..].starts_with('/'));
        (number, comment.map_or(line, |(at, _)| line[..at].trim_end()))
    })
}

fn is_offsets(line: &str) -> bool {
    !line.contains(|c: char| c.is_ascii_alphabetic())
}

/// Whether `text` is one position a line, and cannot be one game that runs over several.
pub(crate) fn is_list(text: &str) -> bool {
    let has_offsets =
        |(_, line)| integers(line).is_some_and(|it| it.len() >= 4 && it.len() % 2 == 0);
    let is_position = |(_, line): (usize, &str)| {
        let is_run_together = !line.contains(char::is_whitespace);
        line.contains('/') && parse_position(line).is_ok()
            || is_run_together && parse_position(line).is_ok_and(|(_, moves)| moves.len() > 1)
    };
    let is_one_game = || {
        let Ok(parsed) = move_list::parse(text) else { return false };
        let mut seen = std::collections::HashSet::new();
        parsed.line.moves.iter().filter_map(|it| it.point()).all(|point| seen.insert(point))
    };
    let first = || entries(text).take(SAMPLED_LINES);
    first().all(|(_, line)| is_offsets(line)) && first().any(has_offsets)
        || first().count() > 1 && first().all(is_position) && !is_one_game()
}

/// Where each opening lies in `text`.
pub(crate) fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    entries(text).map(|(_, line)| span_in(text, line))
}

pub(crate) fn parse_line(line: &str, size: Option<u8>) -> Result<ParsedGame, Error> {
    if !is_offsets(line) {
        return move_list::parse(line);
    }
    let mut parsed = ParsedGame { is_typed: true, ..ParsedGame::default() };
    parsed.line.moves = from_offsets(line, size.unwrap_or(Rules::default().size()))?;
    Ok(parsed)
}

fn opening(line: &str, rules: Rules) -> Result<Game, Error> {
    let (game, fault) = parse_line(line, Some(rules.size()))?.line.replay(rules)?;
    if let Some(fault) = fault {
        return Err(fault.into());
    }
    match game.outcome() {
        None => Ok(game),
        Some(_) => Err(Error::Unplayable("the opening is a finished game".into())),
    }
}

fn from_offsets(line: &str, size: u8) -> Result<Vec<Move>, Error> {
    let offsets = integers(line)
        .filter(|offsets| !offsets.is_empty() && offsets.len() % 2 == 0)
        .ok_or_else(|| Error::expected("pairs of offsets such as \"0,0, 1,-1\"", line))?;
    let absolute = |offset: i64| offset.saturating_add((size / 2).into());
    let point = |pair: &[i64]| {
        Point::from_top(absolute(pair[0]), absolute(pair[1]), size)
            .map(Move::At)
            .ok_or_else(|| Error::OffBoard { place: format!("{},{}", pair[0], pair[1]), size })
    };
    offsets.chunks(2).map(point).collect()
}
