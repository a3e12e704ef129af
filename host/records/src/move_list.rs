//! Moves as people write them: run together, numbered, after a diagram, or in a link.

use std::path::Path;

use gomoku_engine::{
    MAX_TURNS, Move, NotationError, Outcome, Procedure, Stone, parse_moves, parse_position,
};

use crate::parsed::ParsedGame;
use crate::text::{fields, lines};
use crate::tree::opening::{OPENING, opening_value};
use crate::{Error, Ruling, links};

/// What a list holds besides its stones and passes.
#[derive(Default)]
pub struct Extras {
    /// The score that ends it, with the first player as black.
    pub score: Option<Outcome>,
    /// Whether the second player took black in swap2.
    pub swapped: bool,
    /// The stones before that choice, if the list shows one.
    opening_stones: Option<usize>,
}

/// Whether `text` is a typed position, perhaps with a typo, and not the name of a file.
pub fn is_typed(text: &str) -> bool {
    let side = text.split('/').nth(2).map(|side| side.trim().to_ascii_lowercase());
    let is_diagram = matches!(side.as_deref(), Some("b" | "w" | "black" | "white"));
    let is_numbered = text.trim().starts_with("1.") && text.trim().contains(char::is_whitespace);
    let is_pasted = text.trim().starts_with(['(', '[', '<', '{'])
        || text.contains("://")
        || text.trim().contains('\n');
    let looks_typed = is_diagram || is_numbered || is_pasted || !text.contains(['.', '/', '\\']);
    parse(text).is_ok() && !text.starts_with('#') || looks_typed && !Path::new(text).exists()
}

pub fn parse(text: &str) -> Result<ParsedGame, Error> {
    let (mut parsed, Extras { score, swapped, .. }) = parse_with_extras(text)?;
    parsed.ruling = score.map(|score| ruling(score, swapped));
    Ok(parsed)
}

/// A score is the first player's and then the second's, whichever colours they ended up with.
pub fn ruling(score: Outcome, swapped: bool) -> Ruling {
    let outcome = match score {
        Outcome::Win(stone) if swapped => Outcome::Win(!stone),
        other => other,
    };
    Ruling { outcome, reason: String::new() }
}

pub fn score(word: &str) -> Option<Outcome> {
    match word {
        "1-0" | "1:0" => Some(Outcome::Win(Stone::Black)),
        "0-1" | "0:1" => Some(Outcome::Win(Stone::White)),
        "1/2-1/2" | "0.5-0.5" | "½-½" => Some(Outcome::Draw),
        _ => None,
    }
}

pub fn parse_with_extras(text: &str) -> Result<(ParsedGame, Extras), Error> {
    let mut body = String::new();
    for (_, line) in lines(text).filter(|(_, line)| !line.starts_with('#')) {
        body.extend([line, "\n"]);
    }
    if let Some(parsed) = links::renju_note(body.trim_end()) {
        return Ok((parsed?, Extras::default()));
    }
    let body = links::gomocalc(body.trim_end()).unwrap_or(body.trim_end());
    let (before, last) = body.rsplit_once(char::is_whitespace).unwrap_or(("", body));
    let mut extras = Extras { score: score(last), ..Extras::default() };
    let body = if extras.score.is_some() || last == "*" { before } else { body };
    let mut parsed = ParsedGame { is_typed: true, ..ParsedGame::default() };
    if body.contains('/') {
        (parsed.line.start, parsed.line.moves) = parse_position(body)?;
    } else {
        parsed.line.moves = numbered(body, &mut extras)?;
    }
    parsed
        .info
        .extend(extras.opening_stones.map(|it| (OPENING, opening_value(Procedure::Swap2, it))));
    Ok((parsed, extras))
}

/// Numbers may stand before each move or each pair, and must count up from 1.
///
/// PlayOK writes swap2's choice of colour as a turn, `black` or `white`, and fills the turn of a
/// player who then has nothing to do with `--`.
fn numbered(text: &str, extras: &mut Extras) -> Result<Vec<Move>, Error> {
    let (mut moves, mut number) = (Vec::new(), 0_usize);
    let (mut chosen, mut filler_may_follow, mut awaits_move) = (false, false, false);
    for field in fields(text) {
        let word = field.trim_start_matches(|c: char| c.is_ascii_digit());
        if word.len() < field.len() {
            number += 1;
            if field[..field.len() - word.len()].parse() != Ok(number) || awaits_move {
                return Err(Error::expected(
                    "a point such as h8, or the next move's number",
                    field,
                ));
            }
            awaits_move = true;
        }
        let word = if awaits_move { word.trim_start_matches(['.', ')', ':']) } else { word };
        awaits_move &= word.is_empty();
        let stones = || moves.iter().filter(|&&played| played != Move::Pass).count();
        let colour = Stone::BOTH
            .into_iter()
            .find(|stone| word.eq_ignore_ascii_case(["black", "white"][stone.index()]));
        match colour {
            Some(colour) if !chosen && matches!(stones(), 3 | 5) => {
                // The second player chooses after three stones, and the first after five.
                extras.swapped = (colour == Stone::Black) == (stones() == 3);
                extras.opening_stones = Some(stones());
                moves.retain(|&played| played != Move::Pass);
                (chosen, filler_may_follow) = (true, true);
            }
            _ if word.is_empty() => {}
            _ if word == "--" && filler_may_follow => filler_may_follow = false,
            _ => {
                moves.extend(parse_moves(word)?);
                filler_may_follow = false;
            }
        }
        if moves.len() > MAX_TURNS {
            return Err(NotationError::TooManyMoves.into());
        }
    }
    if moves.is_empty() && number > 0 {
        return Err(Error::expected("a point such as h8", text));
    }
    Ok(moves)
}
