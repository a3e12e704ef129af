//! The syntax that managers and engines share: lines, points and rule numbers.

use std::io::{BufReader, Bytes, Read};

use gomoku_engine::{Point, Rule};

/// The rest of a longer line is dropped. The longest real line is `INFO folder`.
const MAX_LINE_BYTES: usize = 4096;

/// `INFO time_left` in a game with no clock.
pub const UNLIMITED_MS: u32 = i32::MAX as u32;

/// The lines of a stream that are not blank, trimmed. CR, LF or both end a line, and a read error
/// ends the stream.
pub struct Lines<R> {
    bytes: Bytes<BufReader<R>>,
}

impl<R: Read> Lines<R> {
    /// Reads from `stream`.
    pub fn new(stream: R) -> Self {
        Self { bytes: BufReader::new(stream).bytes() }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let mut line = Vec::new();
        loop {
            let byte = self.bytes.next().and_then(Result::ok);
            match byte {
                Some(b'\r' | b'\n') | None => {
                    let text = String::from_utf8_lossy(&line);
                    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
                    if !text.is_empty() {
                        return Some(text.to_owned());
                    }
                    byte?;
                    line.clear();
                }
                Some(byte) if line.len() < MAX_LINE_BYTES => line.push(byte),
                Some(_) => {}
            }
        }
    }
}

/// A line's first word in upper case, and the rest.
pub fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim_start())
}

/// Exactly `N` integers, separated by commas or spaces.
pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let fields = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|f| !f.is_empty());
    fields.map(|field| field.parse().ok()).collect::<Option<Vec<i64>>>()?.try_into().ok()
}

/// A point as `x,y`, from 0 at the top left.
pub fn coordinates(point: Point, size: u8) -> String {
    let (x, y) = point.to_top(size);
    format!("{x},{y}")
}

/// The value of `INFO rule`: 1 for exactly five, 4 for renju and 8 for caro, summed.
pub const fn rule_number(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 4,
        Rule::Caro => 8,
        Rule::CaroExact => 9,
    }
}

/// The inverse of [`rule_number`], where 5 is renju with exactly five. To Yixin-Board 2 is renju. To
/// every other manager it is freestyle that goes on after a five.
pub(crate) fn numbered_rule(number: i64, is_yixin: bool) -> Option<Rule> {
    match number {
        2 if !is_yixin => Some(Rule::Freestyle),
        2 | 5 => Some(Rule::Renju),
        _ => Rule::ALL.into_iter().find(|&rule| rule_number(rule) == number),
    }
}
