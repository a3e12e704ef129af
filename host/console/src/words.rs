//! Small pieces of wording that several screens share.

use std::{fmt::Display, time::Duration};

use gomoku_book::Counts;
use gomoku_engine::{Foul, Game, Level, Point, Rules, Score};

/// The most characters in a person's name.
pub(crate) const NAME_CHARS: usize = 10;

/// `text` with a capital first letter.
pub fn capital(text: impl Display) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Whether `c` commands a terminal, breaks a line or changes the direction of text.
pub fn is_control(c: char) -> bool {
    let is_bidi_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    c.is_control() || is_bidi_mark || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control characters escaped as in JSON, so that it cannot command a terminal. Line
/// feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match is_control(c) && !matches!(c, '\n' | '\t') {
            true => shown += &format!("\\u{:04x}", u32::from(c)),
            false => shown.push(c),
        }
    }
    shown
}

/// Untrusted `text` as one printable paragraph.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Untrusted `text` as a player's name.
pub(crate) fn name(text: &str) -> String {
    let letters: String = one_line(text).chars().take(NAME_CHARS).collect();
    letters.trim_end().to_owned()
}

/// `five`, or digits from 13 up.
pub fn number(number: usize) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve";
    words.split(' ').nth(number).map_or_else(|| number.to_string(), str::to_owned)
}

/// The chance to win. Only a proof gives 0 or 100.
pub fn percent(score: Score) -> u8 {
    let percent = (100.0 * score.expectation()).round() as u8;
    if score.plies_to_end().is_some() { percent } else { percent.clamp(1, 99) }
}

/// What a forbidden move makes.
pub(crate) const fn foul(foul: Foul) -> &'static str {
    match foul {
        Foul::DoubleThree => "a double three",
        Foul::DoubleFour => "a double four",
        Foul::Overline => "six or more in a row",
    }
}

/// Why a person may not play `point`, if they may not.
pub(crate) fn illegal_reason(game: &Game, point: Point) -> Option<String> {
    if !game.rules().contains(point) {
        return Some(format!("{point} is off the board"));
    } else if game.board().get(point).is_some() {
        return Some(format!("{point} is taken"));
    }
    // With only fouls left, black has to play one and lose.
    let has_choice = || game.forbidden().len() < game.board().empty_points().count();
    let broken = game.board().foul(point, game.to_move()).filter(|_| has_choice())?;
    Some(format!("{point} is forbidden: it makes {}", foul(broken)))
}

/// `3`, or `4, beginner` for a level that has a name.
pub(crate) fn level(level: Level) -> String {
    if Level::NAMED.contains(&level) {
        format!("{}, {level}", level.number())
    } else {
        level.to_string()
    }
}

/// `text` with each word that names a point in capitals, as on the picture of the board. A small
/// `l9` would read as `I9`.
pub fn capital_points(text: &str) -> String {
    let word = |word: &str| match word.trim_matches(|it: char| it.is_ascii_punctuation()).as_bytes()
    {
        [b'a'..=b't', b'1'..=b'9'] | [b'a'..=b't', b'1'..=b'2', b'0'..=b'9'] => word.to_uppercase(),
        _ => word.to_owned(),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// `1 move`, `2 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What has been added to the book, as in `added 40 moves and 2 games`.
pub fn added(Counts { moves, games, known_games, broken_lines }: Counts) -> String {
    let mut text = format!("added {} and {}", count(moves, "move"), count(games, "game"));
    if known_games > 0 {
        text += &format!("; the book had counted {} already", count(known_games, "game"));
    }
    if broken_lines > 0 {
        text += &format!("; left out {} that cannot be played", count(broken_lines, "line"));
    }
    text
}

/// `4:07`. Part of a second counts as one, so a clock shows 0:00 only when it has run out.
pub fn minutes(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `Renju 15x15`, with the win length when it is not five.
pub fn rules(rules: Rules) -> String {
    let name = format!("{} {size}x{size}", capital(rules.rule()), size = rules.size());
    match rules.win() {
        5 => name,
        win => format!("{name}, {win} in a row"),
    }
}

/// `Move 7: h8`, once there has been a move or a pass.
pub fn last_move(game: &Game) -> Option<String> {
    game.history().last().map(|last| format!("Move {}: {last}", game.history().len()))
}

/// How many of a terminal's columns `text` takes at most. Those of East Asia's scripts take two each.
pub fn columns(text: &str) -> usize {
    let is_wide = |c| matches!(c, '\u{1100}'..='\u{115f}' | '\u{2e80}'..);
    text.chars().map(|c| 1 + usize::from(is_wide(c))).sum()
}

/// The longest start of `text` that `fits`, but at least a character.
pub fn head(text: &str, fits: impl Fn(&str) -> bool) -> &str {
    let ends = text.char_indices().map(|(at, character)| at + character.len_utf8());
    let end = ends.enumerate().take_while(|&(index, end)| index == 0 || fits(&text[..end])).last();
    &text[..end.map_or(0, |(_, end)| end)]
}

/// `text` if it `fits`, and else its start and three dots.
pub fn shorten(text: &str, fits: impl Fn(&str) -> bool) -> String {
    match head(text, &fits) {
        whole if whole == text => text.to_owned(),
        _ => format!("{}...", head(text, |start| fits(&format!("{start}..."))).trim_end()),
    }
}

/// Breaks `text` into lines that `fit`: at spaces, and within a word that is too long for one.
pub fn wrap(text: &str, fit: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for mut word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if fit(&format!("{line} {word}")) => *line += &format!(" {word}"),
            _ => loop {
                let start = head(word, &fit);
                lines.push(start.to_owned());
                word = &word[start.len()..];
                if word.is_empty() {
                    break;
                }
            },
        }
    }
    lines
}

/// The first `rows` of those lines. The last ends in dots if there is more.
pub fn excerpt(text: &str, rows: usize, fit: impl Fn(&str) -> bool) -> Vec<String> {
    /// No line holds this many characters.
    const WIDEST: usize = 100;
    let start: String = text.chars().take(WIDEST * rows).collect();
    let mut lines = wrap(&start, &fit);
    let rest = lines.split_off(lines.len().min(rows.saturating_sub(1))).join(" ");
    lines.extend((!rest.is_empty()).then(|| shorten(&rest, fit)));
    lines
}
