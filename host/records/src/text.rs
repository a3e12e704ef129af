//! Files as lines and numbers, however they were saved.

use std::{ops::Range, path::Path};

use gomoku_engine::{MAX_MOVES, MAX_SIZE};

use crate::Error;

/// Two for each move, and a header.
const MAX_NUMBERS: usize = 2 * MAX_MOVES + 3;

/// A file's extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Where `part`, which is a slice of `text`, lies in it.
pub fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // U+001A ends the text files of DOS programs.
    let is_padding = |c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c);
    (1..).zip(text.lines().map(move |line| line.trim_matches(is_padding))).filter(has_text)
}

fn has_text((_, line): &(usize, &str)) -> bool {
    !line.is_empty()
}

/// The parts of a line between commas, semicolons or white space.
pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|field| !field.is_empty())
}

/// A line's fields, if all are whole numbers and a game could have that many.
pub fn integers(line: &str) -> Option<Vec<i64>> {
    let number = |(index, field): (usize, &str)| field.parse().ok().filter(|_| index < MAX_NUMBERS);
    fields(line).enumerate().map(number).collect()
}

/// The side of a board that a file gives as width and height.
pub fn square_size(width: i64, height: i64) -> Result<u8, Error> {
    match u8::try_from(width) {
        Ok(size @ 3..=MAX_SIZE) if width == height => Ok(size),
        _ => Err(Error::Shape { width, height }),
    }
}
