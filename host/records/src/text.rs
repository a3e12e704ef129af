//! Files as lines and numbers, however they were saved.

use std::path::Path;

use gomoku_engine::{MAX_MOVES, MAX_SIZE};

use crate::Error;

/// The largest file that is read: some 10,000 games of a match in one SGF. Nonsense of this size
/// is still refused within a second.
pub const MAX_FILE_MIB: u64 = 8;

/// A file's text, with `\n` for every kind of line end.
///
/// Bytes that are not UTF-8 occur in names and comments only, and become U+FFFD.
///
/// # Errors
/// If the file cannot be read, is empty, is over [`MAX_FILE_MIB`] or is not text.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let text = gomoku_files::read(path, MAX_FILE_MIB)?;
    if text.is_empty() {
        return Err(Error::Empty);
    } else if text.contains('\0') {
        return Err(Error::NotText);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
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
    let number =
        |(index, field): (usize, &str)| field.parse().ok().filter(|_| index < 2 * MAX_MOVES);
    fields(line).enumerate().map(number).collect()
}

/// The side of a board that a file gives as width and height.
pub fn square(width: i64, height: i64) -> Result<u8, Error> {
    match u8::try_from(width) {
        Ok(size @ 3..=MAX_SIZE) if width == height => Ok(size),
        _ => Err(Error::Shape { width, height }),
    }
}
