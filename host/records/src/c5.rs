//! The records of China's university computer games contest:
//! `{[C5][black][white][result][date and place][event];B(H,8);W(H,9)}`.

use std::ops::Range;

use gomoku_engine::{MAX_TURNS, Move, NotationError, Outcome, Rule, Stone};

use crate::parsed::ParsedGame;
use crate::text::span_in;
use crate::{Error, MAX_GAMES, Ruling};

/// What follows the `{` at the start of `text`, if that is a record's tag.
fn after_tag(text: &str) -> Option<&str> {
    let text = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('{')?;
    let (tag, rest) = text.trim_start().split_at_checked("[C5]".len())?;
    tag.eq_ignore_ascii_case("[C5]").then_some(rest)
}

pub fn is_record(text: &str) -> bool {
    after_tag(text).is_some()
}

pub fn find_games(text: &str) -> Vec<Range<usize>> {
    let starts = text.match_indices('{').map(|(at, _)| at).filter(|&at| is_record(&text[at..]));
    let starts = Vec::from_iter(starts.take(MAX_GAMES + 1).chain([text.len()]));
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

pub fn parse(text: &str) -> Result<ParsedGame, Error> {
    let text = after_tag(text).unwrap_or_default();
    let mut parsed = ParsedGame::default();
    // A name may hold a `;`, so the header runs to the first part that opens as a move does.
    let first_move = text.split(';').skip(1).find(|part| opens_move(part).is_some());
    let (header, moves) =
        text.split_at(first_move.map_or(text.len(), |it| span_in(text, it).start));
    let moves = moves.split('}').next().unwrap_or_default();
    for part in moves.split(';').filter(|part| !part.trim().is_empty()) {
        let expected = || Error::expected("a move such as B(H,8)", part.trim());
        let (stone, rest) = opens_move(part).ok_or_else(expected)?;
        // A remark such as `MARK[1]` may follow.
        let (place, _) = rest.split_once(')').ok_or_else(expected)?;
        let point = place.replace(|c: char| c == ',' || c.is_whitespace(), "").parse();
        let moves = &mut parsed.line.moves;
        if moves.len() >= MAX_TURNS {
            return Err(NotationError::TooManyMoves.into());
        } else if stone != Stone::after(moves.len()) {
            moves.push(Move::Pass);
        }
        moves.push(Move::At(point.map_err(|_| expected())?));
    }

    let mut fields = header.split('[').skip(1).map(|it| it.split(']').next().unwrap_or(it).trim());
    let [black, white, result, date, event] = [(); 5].map(|()| fields.next().unwrap_or_default());
    parsed.players = [black, white].map(str::to_owned);
    let outcome = match result {
        "先手胜" => Some(Outcome::Win(Stone::Black)),
        "后手胜" => Some(Outcome::Win(Stone::White)),
        "和棋" | "平局" => Some(Outcome::Draw),
        _ => None,
    };
    parsed.ruling = outcome.map(|outcome| Ruling { outcome, reason: String::new() });
    let day = date.split_whitespace().next().unwrap_or_default();
    parsed.info = vec![("DT", day.replace(['.', '/'], "-")), ("EV", event.to_owned())];
    parsed.stated.size = Some(15);
    parsed.assumed_rule = Some((Rule::Renju, "a C5 record names no rule".to_owned()));
    Ok(parsed)
}

/// The colour in `B(`, and what follows.
fn opens_move(part: &str) -> Option<(Stone, &str)> {
    let (colour, rest) = part.split_once('(')?;
    match colour.trim() {
        "B" | "b" => Some((Stone::Black, rest)),
        "W" | "w" => Some((Stone::White, rest)),
        _ => None,
    }
}
