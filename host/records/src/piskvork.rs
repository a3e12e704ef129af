//! Piskvork's two formats: `.psq`, which Gomocup publishes, and the older `.rec`.

use std::{iter::Peekable, time::Duration};

use gomoku_engine::{MAX_SIZE, Outcome, Point, Rule, Stone};

use crate::{
    Error, Record,
    draft::{Draft, rule_named},
    text::{fields, integers, lines, square},
};

/// Twice what a full board, its header and its footer take.
const MOST_LINES: usize = 1000;

const MAGIC: &str = "piskvorky";
const HEADER: &str = "a header such as \"Piskvorky 15x15, 11:11, 0\"";
const MOVE: &str = "a move such as \"8,8,0\"";

/// Whether `text` opens as a `.psq` does.
pub fn has_header(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| line.to_ascii_lowercase().starts_with(MAGIC))
}

fn game_lines(text: &str) -> Result<Peekable<impl Iterator<Item = (usize, &str)>>, Error> {
    let lines: Vec<_> = lines(text).take(MOST_LINES + 1).collect();
    match lines.len() {
        ..=MOST_LINES => Ok(lines.into_iter().peekable()),
        _ => Err(Error::TooManyLines(MOST_LINES)),
    }
}

pub fn read_psq(text: &str) -> Result<Draft, Error> {
    let mut lines = game_lines(text)?;
    let (number, header) = lines.next().unwrap_or((1, ""));
    let (size, second_player_began) = read_header(header).map_err(|error| error.on_line(number))?;
    let mut draft = Draft::default();
    draft.stated.size = Some(size);
    while let Some((number, line)) = lines.next_if(|(_, line)| is_move(line)) {
        read_move(line, 1, size, &mut draft).map_err(|error| error.on_line(number))?;
    }
    read_footer(&lines.collect::<Vec<_>>(), &mut draft)?;
    if second_player_began {
        draft.players.reverse();
    }
    Ok(draft)
}

/// The format stores no size; its games were played on 20x20.
pub fn read_rec(text: &str, size: Option<u8>) -> Result<Draft, Error> {
    let mut lines = game_lines(text)?;
    let size = size.unwrap_or(MAX_SIZE);
    let mut draft = Draft::default();
    draft.stated.size = Some(size);
    for player in &mut draft.players {
        let name = lines.next_if(|(_, line)| !is_move(line));
        *player = name.map_or("", |(_, name)| name).to_owned();
    }
    // Later versions of Piskvork end the file with an error code.
    for (number, line) in lines.filter(|(_, line)| line.parse::<i64>().is_err()) {
        read_move(line, 0, size, &mut draft).map_err(|error| error.on_line(number))?;
    }
    if draft.moves.is_empty() {
        return Err(Error::expected("two names and then moves", text.trim()));
    }
    Ok(draft)
}

/// The board size, and whether the second player made the first move.
fn read_header(line: &str) -> Result<(u8, bool), Error> {
    let lower = line.to_ascii_lowercase();
    let numbers =
        lower.strip_prefix(MAGIC).and_then(|rest| integers(&rest.replace(['x', ':'], " ")));
    match numbers.as_deref() {
        Some([width, height, rest @ ..]) => Ok((square(*width, *height)?, rest.get(2) == Some(&1))),
        _ => Err(Error::expected(HEADER, line)),
    }
}

fn is_move(line: &str) -> bool {
    fields(line).take(2).filter(|field| field.parse::<i64>().is_ok()).count() == 2
}

/// Reads `x,y` or `x,y,ms`, with coordinates that count from `origin` at the top left.
fn read_move(line: &str, origin: i64, size: u8, draft: &mut Draft) -> Result<(), Error> {
    let Some((x, y, ms)) = integers(line).and_then(|numbers| match numbers[..] {
        [x, y] => Some((x, y, 0)),
        [x, y, ms] => Some((x, y, ms)),
        _ => None,
    }) else {
        return Err(Error::expected(MOVE, line));
    };
    let point = Point::from_top(x.saturating_sub(origin), y.saturating_sub(origin), size);
    draft.moves.push(point.ok_or_else(|| Error::OffBoard { place: format!("{x},{y}"), size })?);
    draft.times.push(Duration::from_millis(ms.try_into().unwrap_or(0)));
    Ok(())
}

/// Reads the names, the error code and the judge's `result,league`, each of which may be absent.
fn read_footer(footer: &[(usize, &str)], draft: &mut Draft) -> Result<(), Error> {
    let mut names = Vec::new();
    let mut after_code = false;
    for &(number, line) in footer {
        let numbered = line.split_once([',', ';']).filter(|(x, _)| x.trim().parse::<u8>().is_ok());
        if is_move(line) {
            // Piskvork would stop at the damaged line and show half a game as the whole.
            let (number, damaged) = footer[0];
            return Err(Error::expected(MOVE, damaged).on_line(number));
        } else if line.parse::<i64>().is_ok() {
            after_code = true;
        } else if after_code {
            draft.stated.rule = draft.stated.rule.or(fields(line).nth(1).and_then(rule_named));
        } else if numbered.is_some() {
            return Err(Error::expected(MOVE, line).on_line(number));
        } else {
            names.push(line.to_owned());
        }
    }
    // A lone name is a program's, and the file does not say which side it took.
    draft.players = names.try_into().unwrap_or_default();
    Ok(())
}

pub fn write_psq(record: &Record) -> String {
    let rules = record.game.rules();
    let size = rules.size();
    let mut lines = vec![format!("Piskvorky {size}x{size}, 11:11, 0")];
    lines.extend(record.game.moves().iter().enumerate().map(|(index, point)| {
        let (x, y) = point.to_top(size);
        let ms = record.times.get(index).map_or(0, Duration::as_millis);
        format!("{},{},{ms}", x + 1, y + 1)
    }));
    if record.players.iter().any(|name| !name.is_empty()) {
        lines.extend(record.players.iter().map(|name| name_line(name)));
    }
    lines.push("-1".to_owned());
    if rules.rule() != Rule::Freestyle {
        let digit = match record.outcome() {
            Some(Outcome::Win(Stone::Black)) => 1,
            Some(Outcome::Win(Stone::White)) => 2,
            Some(Outcome::Draw) | None => 0,
        };
        lines.push(format!("{digit},{}", rules.rule()));
    }
    lines.join("\r\n") + "\r\n"
}

/// A name on one line, quoted unless it opens with a letter so that it cannot pass for a move.
fn name_line(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.starts_with(char::is_alphabetic) { name } else { format!("\"{name}\"") }
}
