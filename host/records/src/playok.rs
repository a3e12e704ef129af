//! PlayOK's records: tags such as `[Black "name"]`, then a numbered list, game after game.

use std::ops::Range;

use gomoku_engine::Rule;

use crate::parsed::ParsedGame;
use crate::text::{integers, lines, span_in, square_size};
use crate::{Error, MAX_GAMES, move_list};

/// PlayOK's number for gomoku, which it plays with exactly five and swap2.
const GOMOKU: i64 = 61;
/// A game that fills the board takes under 2 KiB.
const MAX_GAME_KIB: usize = 64;
/// Lines that may stand before the first tag, as when a record is copied from a page.
const TITLE_LINES: usize = 3;

pub fn has_tags(text: &str) -> bool {
    lines(text).take(TITLE_LINES + 1).any(|(_, line)| tag(line).is_some())
        && !text.trim_start().starts_with('(')
}

/// The name and value in `[Name "value"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    let (name, value) = (name.trim(), value.trim_end().strip_suffix('"')?);
    (!name.is_empty() && name.chars().all(char::is_alphanumeric)).then_some((name, value))
}

/// A game starts at each tag that follows something other than a tag.
pub fn find_games(text: &str) -> Vec<Range<usize>> {
    let (mut games, mut at, mut in_tags) = (Vec::<Range<usize>>::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let is_tag = tag(line.trim_start_matches('\u{feff}')).is_some();
        if is_tag && !in_tags {
            if games.len() > MAX_GAMES {
                break;
            }
            games.push(at..at);
        }
        in_tags = is_tag || in_tags && line.trim().is_empty();
        at += line.len();
        if let Some(game) = games.last_mut() {
            game.end = at;
        }
    }
    games
}

pub fn parse(text: &str) -> Result<ParsedGame, Error> {
    if text.len() > MAX_GAME_KIB << 10 {
        return Err(Error::Unplayable(format!("the game is longer than {MAX_GAME_KIB} KiB")));
    }
    let tags = || lines(text).map_while(|(_, line)| tag(line));
    let value = |wanted: &str| {
        let found = tags().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| value.trim()).filter(|value| !matches!(*value, "?" | "-"))
    };
    let first = lines(text).find(|(_, line)| tag(line).is_none());
    let body = first.map_or("", |(_, line)| &text[span_in(text, line).start..]);
    let (mut parsed, extras) = move_list::parse_with_extras(body)?;
    parsed.is_typed = false;
    // The tags name the players by their seats, before swap2 settles the colours.
    parsed.players = ["Black", "White"].map(|seat| value(seat).unwrap_or_default().to_owned());
    if extras.swapped {
        parsed.players.reverse();
    }
    let score = value("Result").and_then(move_list::score).or(extras.score);
    parsed.ruling = score.map(|score| move_list::ruling(score, extras.swapped));
    let kind = value("GameType").and_then(integers).unwrap_or_default();
    if let Some(&side) = kind.get(1) {
        parsed.stated.size = Some(square_size(side, side)?);
    }
    match kind.first() {
        Some(&GOMOKU) => parsed.stated.rule = Some(Rule::Standard),
        _ => {
            parsed.assumed_rule =
                Some((Rule::Standard, "the tags name no known game type".to_owned()))
        }
    }
    parsed.info.extend(value("Date").map(|date| ("DT", date.replace('.', "-"))));
    for (property, name) in
        [("EV", "Event"), ("PC", "Site"), ("RO", "Round"), ("TM", "TimeControl")]
    {
        parsed.info.extend(value(name).map(|value| (property, value.to_owned())));
    }
    Ok(parsed)
}
