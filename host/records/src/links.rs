//! Links to other sites' boards.

use gomoku_engine::{Rule, Stone, parse_moves, parse_points};

use crate::Error;
use crate::parsed::ParsedGame;

/// What follows the `#`, if `text` is a link to `site`.
fn fragment<'a>(text: &'a str, site: &str) -> Option<&'a str> {
    let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
    let address = address.to_ascii_lowercase();
    let is_link = address.contains(site) && !address.contains(char::is_whitespace);
    (is_link && (text.contains('#') || address.contains("://"))).then_some(fragment)
}

/// The moves in `https://www.gomocalc.com/#/h8i9`.
pub fn gomocalc(text: &str) -> Option<&str> {
    Some(fragment(text, "gomocalc.")?.split('?').next()?.trim_matches('/'))
}

/// The position in `https://renju-note.com/#g:H8I9J8,c:3`. `g` is the moves and `c` how many of them
/// show. `b` and `w` are set-up stones, and `o:i` gives white the first move.
pub fn renju_note(text: &str) -> Option<Result<ParsedGame, Error>> {
    let fragment = fragment(text, "renju-note.")?.to_ascii_lowercase();
    let field = |name: &str| {
        let mut fields = fragment.split(',').filter_map(|field| field.split_once(':'));
        fields.find(|field| field.0.trim() == name).map_or("", |field| field.1.trim())
    };
    let parse = || {
        let mut parsed = ParsedGame { is_typed: true, ..ParsedGame::default() };
        (parsed.stated.rule, parsed.stated.size) = (Some(Rule::Renju), Some(15));
        let line = &mut parsed.line;
        line.start.stones = [parse_points(field("b"))?, parse_points(field("w"))?];
        line.start.to_move = if field("o").contains('i') { Stone::White } else { Stone::Black };
        line.moves = parse_moves(field("g"))?;
        let count = line.moves.len();
        if count + line.start.iter().count() == 0 && !fragment.is_empty() {
            return Err(Error::expected("moves such as g:H8I9", &fragment));
        } else if let Some(shown) = field("c").parse().ok().filter(|it| (1..count).contains(it)) {
            line.moves.truncate(shown);
            parsed
                .notes
                .push(format!("the link shows {shown} of its {count} moves; these are read"));
        }
        Ok(parsed)
    };
    Some(parse())
}
