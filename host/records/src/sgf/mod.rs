//! Smart Game Format. Real files call Gomoku `GM[1]`, `GM[4]` or `GM[5]`, so `GM` is not checked.

mod syntax;

use std::time::Duration;

use gomoku_engine::{MAX_MOVES, NotationError, Outcome, Point, Rule, Rules, Stone};

use crate::{
    Error, Record, Verdict,
    draft::{Draft, rule_named},
    text::{integers, square},
};
pub use syntax::first_tree;
use syntax::{Property, escape, walk_main_line};

/// Our own property for a win length other than five.
const WIN_LENGTH: &str = "WIN";
const MOVES_A_LINE: usize = 8;

/// Columns from the left and rows from the top. The size may be stated after the first stone.
type Place = (u8, u8);

/// What the main line has said so far.
#[derive(Default)]
struct MainLine {
    draft: Draft,
    /// Black's and white's `AB` and `AW` stones.
    set_up: [Vec<Place>; 2],
    /// No place is a pass.
    moves: Vec<(Stone, Option<Place>, Duration)>,
    outcome: Option<Outcome>,
    reason: String,
}

pub fn read(text: &str, size: Option<u8>) -> Result<Draft, Error> {
    let mut line = MainLine::default();
    let rest = walk_main_line(text, |property| line.take(property))?;
    let mut draft = line.into_draft(size)?;
    if first_tree(rest).is_some() {
        let note = "the file has variations or more games; this is the first game's main line";
        draft.notes.push(note.to_owned());
    }
    Ok(draft)
}

impl MainLine {
    fn take(&mut self, Property { name, value }: Property) -> Result<(), Error> {
        let value = value.trim();
        let stone = if name.ends_with('B') { Stone::Black } else { Stone::White };
        match name.as_str() {
            // A full board may be followed by a pass from each side.
            "B" | "W" if self.moves.len() >= MAX_MOVES + 2 => {
                return Err(NotationError::TooManyMoves.into());
            }
            "B" | "W" => {
                let place = (!value.is_empty()).then(|| place(value)).transpose()?;
                self.moves.push((stone, place, Duration::ZERO));
            }
            "AB" | "AW" | "AE" if name == "AE" || !self.moves.is_empty() => {
                let cause = format!("{name} edits the board during the game");
                return Err(Error::Unplayable(cause));
            }
            "AB" | "AW" => self.set_up(stone, value)?,
            "PB" | "PW" => self.draft.players[stone.index()] = value.to_owned(),
            "SZ" => self.draft.stated.size = Some(size(value)?),
            "RU" => self.draft.stated.rule = rule(value),
            "RE" => self.result(value),
            "TE" if self.moves.is_empty() => self.reason = value.to_owned(),
            "C" => {
                let ms = value.strip_suffix("ms").and_then(|ms| ms.parse().ok());
                if let Some((ms, (_, _, time))) = ms.zip(self.moves.last_mut()) {
                    *time = Duration::from_millis(ms);
                }
            }
            WIN_LENGTH => {
                let win = value.parse().map_err(|_| Error::expected("a win length", value))?;
                self.draft.stated.win = Some(win);
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds a point, or a rectangle such as `aa:cc`.
    fn set_up(&mut self, stone: Stone, value: &str) -> Result<(), Error> {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let ((left, top), (right, bottom)) = (place(first)?, place(last)?);
        let stones = &mut self.set_up[stone.index()];
        stones.extend((top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))));
        if stones.len() > MAX_MOVES {
            return Err(Error::Unplayable("more stones are set up than a board holds".into()));
        }
        Ok(())
    }

    fn result(&mut self, value: &str) {
        let value = value.to_ascii_lowercase();
        let (winner, how) = value.split_once('+').unwrap_or((&value, ""));
        self.outcome = match winner {
            "b" => Some(Outcome::Win(Stone::Black)),
            "w" => Some(Outcome::Win(Stone::White)),
            "0" | "draw" => Some(Outcome::Draw),
            _ => None,
        };
        if self.reason.is_empty() {
            match how {
                "r" | "resign" => self.reason.push_str("resignation"),
                "t" | "time" => self.reason.push_str("time"),
                _ => {}
            }
        }
    }

    fn into_draft(self, size: Option<u8>) -> Result<Draft, Error> {
        let Self { mut draft, set_up: [black, white], mut moves, outcome, reason } = self;
        let size = draft.stated.size.or(size).unwrap_or(Rules::default().size());
        if !(white.len()..=white.len() + 1).contains(&black.len()) {
            let (black, white) = (black.len(), white.len());
            let cause = format!("no game sets up {black} black and {white} white stones");
            return Err(Error::Unplayable(cause));
        } else if !black.is_empty() {
            draft.notes.push("the set-up stones are played as alternate moves".to_owned());
        }
        let set_up = (0..black.len() + white.len()).map(|index| {
            (Stone::after(index), Some([&black, &white][index % 2][index / 2]), Duration::ZERO)
        });
        // `tt` is Go's pass, except on a board that has the point.
        let is_pass = |place: Option<Place>| place.is_none_or(|at| at == (19, 19) && size < 20);
        while moves.pop_if(|(_, place, _)| is_pass(*place)).is_some() {}
        for (index, (stone, place, time)) in set_up.chain(moves).enumerate() {
            let unplayable =
                |what| Error::Unplayable(format!("move {}: {stone} {what}", index + 1));
            let (x, y) = place.filter(|_| !is_pass(place)).ok_or_else(|| unplayable("passes"))?;
            if stone != Stone::after(index) {
                return Err(unplayable("plays out of turn"));
            }
            let off_board = || Error::OffBoard { place: letters((x, y)), size };
            draft.moves.push(Point::from_top(x.into(), y.into(), size).ok_or_else(off_board)?);
            draft.times.push(time);
        }
        draft.verdict = outcome.map(|outcome| Verdict { outcome, reason });
        Ok(draft)
    }
}

fn place(value: &str) -> Result<Place, Error> {
    match value.trim().to_ascii_lowercase().as_bytes() {
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => Ok((x - b'a', y - b'a')),
        _ => Err(Error::expected("a point such as hh", value)),
    }
}

fn letters((x, y): Place) -> String {
    [x, y].into_iter().map(|at| char::from(b'a' + at)).collect()
}

fn size(value: &str) -> Result<u8, Error> {
    match integers(&value.replace(':', " ")).as_deref() {
        Some(&[side]) => square(side, side),
        Some(&[width, height]) => square(width, height),
        _ => Err(Error::expected("a board size", value)),
    }
}

/// A rule by its name, or by its Gomocup number as c-gomoku-cli writes it.
fn rule(value: &str) -> Option<Rule> {
    match value {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        "8" => Some(Rule::Caro),
        "9" => Some(Rule::CaroExact),
        name => rule_named(name),
    }
}

pub fn write(record: &Record) -> String {
    let rules = record.game.rules();
    let (version, size, rule) = (env!("CARGO_PKG_VERSION"), rules.size(), rules.rule());
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[gomoku:{version}]SZ[{size}]RU[{rule}]");
    let reason = record.verdict.as_ref().map_or("", |verdict| &verdict.reason);
    let win = Some(rules.win()).filter(|&win| win != Rules::default().win());
    let optional = [
        (WIN_LENGTH, win.map(|win| win.to_string()).unwrap_or_default()),
        ("PB", escape(&record.players[0])),
        ("PW", escape(&record.players[1])),
        ("RE", result_value(record.outcome(), reason)),
        ("TE", escape(reason)),
    ];
    for (name, value) in optional.iter().filter(|(_, value)| !value.is_empty()) {
        text += &format!("{name}[{value}]");
    }
    for (index, point) in record.game.moves().iter().enumerate() {
        if index % MOVES_A_LINE == 0 {
            text.push('\n');
        }
        text += &format!(";{}[{}]", initial(Stone::after(index)), letters(point.to_top(size)));
        if let Some(ms @ 1..) = record.times.get(index).map(Duration::as_millis) {
            text += &format!("C[{ms}ms]");
        }
    }
    text + ")\n"
}

fn result_value(outcome: Option<Outcome>, reason: &str) -> String {
    let how = match reason {
        "" => "",
        "resignation" => "R",
        "time" => "T",
        _ => "F",
    };
    match outcome {
        Some(Outcome::Win(stone)) => format!("{}+{how}", initial(stone)),
        Some(Outcome::Draw) => "0".to_owned(),
        None => String::new(),
    }
}

fn initial(stone: Stone) -> char {
    ['B', 'W'][stone.index()]
}
