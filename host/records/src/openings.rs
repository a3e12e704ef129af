//! Lists of openings, one a line: offsets from the centre (`0,0, 1,-1`) or positions (`h8i9`).

use gomoku_engine::{Game, Point, Rules, parse_points};

use crate::{
    Error,
    text::{integers, lines},
};

/// The most openings in one list.
const MAX_OPENINGS: usize = 100_000;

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
    let entries = || lines(text).filter(|(_, line)| !line.starts_with('#'));
    match entries().take(MAX_OPENINGS + 1).count() {
        0 => Err(Error::Unplayable("the file holds no openings".into())),
        1..=MAX_OPENINGS => entries()
            .map(|(number, line)| opening(line, rules).map_err(|error| error.on_line(number)))
            .collect(),
        _ => Err(Error::Unplayable(format!("the file holds over {MAX_OPENINGS} openings"))),
    }
}

/// An opening's line in the offset form, which means the same to every program.
pub fn to_offsets(game: &Game) -> String {
    let size = game.rules().size();
    let offset = |at: u8| i16::from(at) - i16::from(size / 2);
    let places = game.moves().iter().map(|point| point.to_top(size));
    places.map(|(x, y)| format!("{},{}", offset(x), offset(y))).collect::<Vec<_>>().join(", ")
}

fn opening(line: &str, rules: Rules) -> Result<Game, Error> {
    let line = line.split_once('#').map_or(line, |(entry, _comment)| entry);
    let moves = if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
        parse_points(line)?
    } else {
        from_offsets(line, rules.size())?
    };
    let game = Game::from_moves(rules, &moves)?;
    match game.outcome() {
        None => Ok(game),
        Some(_) => Err(Error::Unplayable("the opening is a finished game".into())),
    }
}

fn from_offsets(line: &str, size: u8) -> Result<Vec<Point>, Error> {
    let offsets = integers(line)
        .filter(|offsets| !offsets.is_empty() && offsets.len() % 2 == 0)
        .ok_or_else(|| Error::expected("pairs of offsets such as \"0,0, 1,-1\"", line))?;
    let absolute = |offset: i64| offset.saturating_add((size / 2).into());
    let point = |pair: &[i64]| {
        Point::from_top(absolute(pair[0]), absolute(pair[1]), size)
            .ok_or_else(|| Error::OffBoard { place: format!("{},{}", pair[0], pair[1]), size })
    };
    offsets.chunks(2).map(point).collect()
}
