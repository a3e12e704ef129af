//! Boards drawn in text, as `gomoku show` prints them and as clubs post them.
//!
//! A row may have its number at either end. Brackets mark the last move. Other lines may give the rules
//! and the side to move in the words of `gomoku show`.

use gomoku_engine::{MAX_SIZE, Point, Rule, Stone};

use crate::Error;
use crate::parsed::ParsedGame;
use crate::text::lines;

/// A board is looked for among this many lines.
const MAX_LINES: usize = 100;
/// No line of one is longer.
const MAX_ROW_BYTES: usize = 400;

#[derive(Default)]
struct Row {
    number: Option<usize>,
    points: Vec<Option<Stone>>,
    last_mover: Option<Stone>,
}

impl Row {
    fn parse(line: &str) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let points = line.trim_matches(is_digit);
        let number = line.split(|c| !is_digit(c)).find_map(|digits| digits.parse().ok());
        let (mut row, mut is_last) = (Self { number, ..Self::default() }, false);
        for sign in Some(points).filter(|it| it.len() <= MAX_ROW_BYTES)?.chars() {
            let stone = match sign {
                'X' | 'x' | '●' | '⚫' => Some(Stone::Black),
                'O' | 'o' | '○' | '◯' | '〇' | '⚪' => Some(Stone::White),
                // These join points, in a grid that is drawn wide.
                '─' | '━' | '|' | '\u{fe0f}' | ']' | ')' => continue,
                '.' | '+' | '-' | '_' | '!' | '·' | '・' | '＋' | '\u{2502}'..='\u{257f}' => {
                    None
                }
                '[' | '(' => {
                    is_last = true;
                    continue;
                }
                _ if sign.is_whitespace() => continue,
                _ => return None,
            };
            row.last_mover = row.last_mover.or(stone.filter(|_| is_last));
            row.points.push(stone);
            is_last = false;
        }
        Some(row)
    }
}

/// The longest run of lines that are all rows of a board, each with its line's number.
fn rows(text: &str) -> Vec<(usize, Row)> {
    let mut runs = vec![Vec::new()];
    for (number, line) in lines(text).take(MAX_LINES) {
        let is_frame = line.contains("--") && line.bytes().all(|sign| b"+-".contains(&sign));
        match (Row::parse(line).filter(|row| row.points.len() >= 3 && !is_frame), runs.last_mut()) {
            (Some(row), Some(run)) => run.push((number, row)),
            _ => runs.push(Vec::new()),
        }
    }
    runs.into_iter().max_by_key(Vec::len).unwrap_or_default()
}

pub fn is_board(text: &str) -> bool {
    // A ruled line or a column of passes has only dashes.
    let is_drawn = |(_, line): (usize, &str)| line.contains(|c: char| !"- \t".contains(c));
    rows(text).len() >= 3 && lines(text).take(MAX_LINES).any(is_drawn)
}

pub fn parse(text: &str) -> Result<ParsedGame, Error> {
    let (rows, mut parsed) = (rows(text), ParsedGame { is_typed: true, ..ParsedGame::default() });
    let (width, size) = (rows.first().map_or(0, |(_, row)| row.points.len()), rows.len());
    if let Some((number, row)) = rows.iter().find(|(_, row)| row.points.len() != width) {
        let cause = format!("this row has {} points, and the first has {width}", row.points.len());
        return Err(Error::Unplayable(cause).on_line(*number));
    } else if width != size || size > MAX_SIZE.into() {
        return Err(Error::Shape { width: width as i64, height: size as i64 });
    }
    // Points keep their names on a board whose rows are numbered from the top.
    let is_upside_down = rows[0].1.number.is_some() && rows[0].1.number < rows[1].1.number;
    let start = &mut parsed.line.start;
    for (index, (_, row)) in rows.iter().enumerate() {
        let height = if is_upside_down { index } else { size - 1 - index };
        for (column, stone) in row.points.iter().enumerate() {
            let point = Point::new(column as u8, height as u8);
            stone.iter().for_each(|stone| start.stones[stone.index()].push(point));
        }
    }

    let plain = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ").to_lowercase();
    let short = lines(text).take(MAX_LINES).filter(|(_, line)| line.len() <= MAX_ROW_BYTES);
    let words = Vec::from_iter(short.map(|(_, line)| plain(line)));
    let says = |phrase: String| words.iter().any(|line| line.contains(&phrase));
    let is_said =
        |stone: &Stone| says(format!("{stone} to play")) || says(format!("{stone} to move"));
    let after_last = rows.iter().find_map(|(_, row)| row.last_mover).map(|stone| !stone);
    let [black, white] = start.stones.each_ref().map(Vec::len);
    start.to_move = Stone::BOTH.into_iter().find(is_said).or(after_last).unwrap_or_else(|| {
        let likely = if black == white + 1 { Stone::White } else { Stone::Black };
        if black != white + likely.index() {
            parsed.notes.push(format!("the board does not say who moves, so {likely} does"));
        }
        likely
    });
    // As in `renju, 15x15, 5 in a row`.
    let rules = words.iter().find_map(|line| {
        let (before, _) = line.split_once(" in a row")?;
        let [rule, _, win] = before.split(',').collect::<Vec<_>>()[..] else { return None };
        Some((rule.parse::<Rule>().ok()?, win.trim().parse::<u8>().ok()?))
    });
    (parsed.stated.rule, parsed.stated.win) = rules.unzip();
    parsed.stated.size = Some(size as u8);
    Ok(parsed)
}
