//! An entry as bytes: a run of items. Numbers are little-endian.
//!
//! An item starts with 16 bits. The low five are a column and the next five a row; 31 in both is a pass.
//! The rest are its kind:
//!
//! | Kind | Is | Followed by |
//! |---|---|---|
//! | 0 | a move | nothing |
//! | 1 | the last move's games | the four counts of a [`Tally`], in LEB128 |
//! | 2 | the last move's score | 16 bits |
//! | 3, 4 | a label, the comment | its length in LEB128, and UTF-8 |

use gomoku_engine::{Move, Point, Score};

use crate::{BookMove, Entry, Tally};

const MOVE: u16 = 0;
const GAMES: u16 = 1;
const SCORE: u16 = 2;
const LABEL: u16 = 3;
const COMMENT: u16 = 4;
const NO_POINT: Point = Point::new(31, 31);

pub fn put_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for shift in (0..32).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// Writes `part` after its length.
pub fn put_sized(bytes: &mut Vec<u8>, part: &[u8]) {
    put_number(bytes, part.len() as u32);
    bytes.extend_from_slice(part);
}

pub fn take_sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(bytes)?;
    bytes.split_off(..length as usize)
}

pub fn take_array<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn put_head(bytes: &mut Vec<u8>, kind: u16, point: Option<Point>) {
    let Point { column, row } = point.unwrap_or(NO_POINT);
    bytes.extend_from_slice(&(kind << 10 | u16::from(row) << 5 | u16::from(column)).to_le_bytes());
}

pub fn put_move(bytes: &mut Vec<u8>, BookMove { played, games, score }: BookMove) {
    put_head(bytes, MOVE, played.point());
    if games != Tally::default() {
        put_head(bytes, GAMES, None);
        games.0.into_iter().for_each(|count| put_number(bytes, count));
    }
    if let Some(score) = score {
        put_head(bytes, SCORE, None);
        bytes.extend_from_slice(&(score.0 as i16).to_le_bytes());
    }
}

pub fn put_entry(bytes: &mut Vec<u8>, entry: &Entry) {
    entry.moves.iter().for_each(|&it| put_move(bytes, it));
    for (point, text) in &entry.labels {
        put_head(bytes, LABEL, Some(*point));
        put_sized(bytes, text.as_bytes());
    }
    if !entry.comment.is_empty() {
        put_head(bytes, COMMENT, None);
        put_sized(bytes, entry.comment.as_bytes());
    }
}

/// None if it is malformed, or has a point that a board of `size` lacks.
pub fn entry(mut bytes: &[u8], size: u8) -> Option<Entry> {
    let (mut entry, bytes) = (Entry::default(), &mut bytes);
    let text = |bytes: &mut &[u8]| Some(str::from_utf8(take_sized(bytes)?).ok()?.to_owned());
    while !bytes.is_empty() {
        let head = u16::from_le_bytes(take_array(bytes)?);
        let point = match Point::new(head as u8 & 31, (head >> 5) as u8 & 31) {
            NO_POINT => None,
            point => Some((point.column.max(point.row) < size).then_some(point)?),
        };
        match head >> 10 {
            MOVE => entry.moves.push(point.map_or(Move::Pass, Move::At).into()),
            GAMES => {
                for count in &mut entry.moves.last_mut()?.games.0 {
                    *count = take_number(bytes)?;
                }
            }
            SCORE => {
                let score = Score(i16::from_le_bytes(take_array(bytes)?).into());
                entry.moves.last_mut()?.score = Some(score);
            }
            LABEL => entry.labels.push((point?, text(bytes)?)),
            COMMENT => entry.comment = text(bytes)?,
            _ => return None,
        }
    }
    Some(entry)
}
