//! A script's text, cut into words.

use std::io::{BufRead, Read};

use anyhow::{Result, ensure};

/// The longest word, in bytes; a path fits.
const MAX_WORD: u64 = 4096;

pub struct Words<R> {
    reader: R,
    /// The line of the last word.
    pub line: usize,
    /// The line of the next byte.
    next_line: usize,
}

impl<R: BufRead> Words<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, line: 1, next_line: 1 }
    }

    /// The next word, as soon as it has ended. Double quotes keep spaces in a word, and `#` starts
    /// a comment.
    pub fn word(&mut self) -> Result<Option<String>> {
        let (mut word, mut quoted, mut comment) = (Vec::new(), false, false);
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            if word.is_empty() {
                self.line = self.next_line;
            }
            if byte == b'\n' {
                (self.next_line, comment, quoted) = (self.next_line + 1, false, false);
            }
            match byte {
                _ if comment => {}
                b'#' if word.is_empty() && !quoted => comment = true,
                b'"' => quoted ^= true,
                _ if quoted || !(byte.is_ascii_whitespace() || b",;".contains(&byte)) => {
                    word.push(byte)
                }
                _ if word.is_empty() => {}
                _ => break,
            }
            if word == "\u{feff}".as_bytes() {
                word.clear();
            }
            ensure!(word.len() as u64 <= MAX_WORD, "a word is longer than {MAX_WORD} bytes");
        }
        Ok(Some(String::from_utf8(word)?).filter(|word| !word.is_empty()))
    }
}
