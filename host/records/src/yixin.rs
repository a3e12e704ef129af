//! The files that Yixin-Board loads: its own `.sav`, and the binary `.pos`.

use std::path::Path;

use gomoku_engine::{Move, Point};

use crate::parsed::ParsedGame;
use crate::text::{extension, integers, lines, square_size};
use crate::{Error, move_list};

/// The only board that a `.pos` can describe.
const POS_SIZE: u8 = 15;

/// Whether `text` opens with a whole number on a line of its own.
pub fn is_sav(text: &str) -> bool {
    lines(text).take(2).filter(|(_, line)| line.parse::<u32>().is_ok()).count() == 2
}

/// The board's two sides, the number of moves, and each move's row from the top and column.
pub fn parse_sav(text: &str) -> Result<ParsedGame, Error> {
    let text = text.trim_matches(['\u{feff}', '\u{1a}']);
    let numbers = integers(text).unwrap_or_default();
    let [height, width, count, places @ ..] = &numbers[..] else {
        return Err(Error::expected("two sides, a count and then moves such as \"7 7\"", text));
    };
    if usize::try_from(*count).ok().and_then(|count| count.checked_mul(2)) != Some(places.len()) {
        let held = places.len() / 2;
        return Err(Error::Unplayable(format!("the file promises {count} moves and holds {held}")));
    }
    Ok(from_points(
        square_size(*width, *height)?,
        places.chunks(2).map(|place| (place[1], place[0])),
    ))
}

/// A count and that many bytes, unless they read as moves written out.
pub fn is_pos(bytes: &[u8], name: &Path) -> bool {
    let Some((&count, points)) = bytes.split_first() else { return false };
    let is_fresh = |(index, point): (usize, &u8)| {
        *point < POS_SIZE * POS_SIZE && !points[..index].contains(point)
    };
    points.len() == usize::from(count)
        && (extension(name) == "pos" || points.iter().enumerate().all(is_fresh))
        && !str::from_utf8(bytes).is_ok_and(|text| move_list::parse(text).is_ok())
}

/// Each byte after the count is fifteen times the column, plus the row from the top.
pub fn parse_pos(bytes: &[u8]) -> Result<ParsedGame, Error> {
    let place = |&byte: &u8| ((byte / POS_SIZE).into(), (byte % POS_SIZE).into());
    Ok(from_points(POS_SIZE, bytes[1..].iter().map(place)))
}

fn from_points(size: u8, places: impl Iterator<Item = (i64, i64)>) -> ParsedGame {
    let mut parsed = ParsedGame::default();
    parsed.stated.size = Some(size);
    for (x, y) in places {
        let Some(point) = Point::from_top(x, y, size) else {
            parsed.line.parse_error =
                Some(Error::OffBoard { place: format!("row {y}, column {x}"), size });
            break;
        };
        parsed.line.moves.push(Move::At(point));
    }
    parsed
}
