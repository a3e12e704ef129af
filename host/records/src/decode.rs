//! Decodes bytes to text. The encoding comes from a byte-order mark, `--encoding` or the file's own
//! label, in that order, or else is UTF-8.

use std::{fs::File, path::Path, str::FromStr};

use encoding_rs::{CoderResult, UTF_8};
use gomoku_files::{read_within, too_large};

use crate::limits::probe;
use crate::{Error, MAX_ARCHIVE_MIB, MAX_FILE_MIB, sgf, xml};

/// A decoder wants room for a whole character or two beyond what it writes.
const DECODER_SLACK: usize = 16;
const MAX_TEXT_BYTES: usize = (MAX_ARCHIVE_MIB as usize) << 20;

/// The room to decode `byte_count` bytes in. Each becomes at most three.
fn buffer_bytes(byte_count: usize) -> usize {
    (3 * byte_count).min(MAX_TEXT_BYTES) + DECODER_SLACK
}

/// A character encoding, named by a label such as `gbk`, `shift_jis` or `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| Error::expected("an encoding such as gbk", label))
    }
}

/// Decodes the parts of one file, and keeps a note of the first decoding error.
#[derive(Default)]
pub struct Decoder {
    pub chosen: Option<Encoding>,
    /// The note for the user.
    pub note: Option<String>,
}

impl Decoder {
    /// The text of `parts`, each with its label if it has one, which hold `byte_count` bytes in
    /// all. None if it is longer than [`MAX_ARCHIVE_MIB`].
    pub fn decode<'a>(
        &mut self,
        parts: impl IntoIterator<Item = (&'a [u8], Option<&'a [u8]>)>,
        byte_count: usize,
    ) -> Option<String> {
        // Pages of zeros cost nothing until they are written.
        let (mut text, mut length) = (vec![0; buffer_bytes(byte_count)], 0);
        for (bytes, label) in parts {
            let mut decoder = self.encoding(label).new_decoder();
            let (result, _, added, damaged) =
                decoder.decode_to_utf8(bytes, &mut text[length..], true);
            length += added;
            if result == CoderResult::OutputFull || length > MAX_TEXT_BYTES {
                return None;
            }
            if damaged && self.note.is_none() {
                let name = decoder.encoding().name();
                self.note = Some(format!(
                    "some text is not {name} and is garbled; name its encoding with --encoding"
                ));
            }
        }
        text.truncate(length);
        text.shrink_to_fit();
        Some(String::from_utf8(text).expect("a decoder writes UTF-8"))
    }

    fn encoding(&self, label: Option<&[u8]>) -> &'static encoding_rs::Encoding {
        // A label that could be read as ASCII is not in UTF-16, whatever it says.
        let labelled = label.and_then(encoding_rs::Encoding::for_label_no_replacement);
        let labelled = labelled.map(encoding_rs::Encoding::output_encoding);
        self.chosen.map(|chosen| chosen.0).or(labelled).unwrap_or(UTF_8)
    }
}

/// A file's text, with `\n` for every kind of line end, and a note if some did not decode.
pub fn text(bytes: Vec<u8>, chosen: Option<Encoding>) -> Result<(String, Option<String>), Error> {
    let mut decoder = Decoder { chosen, note: None };
    probe(buffer_bytes(bytes.len()))?;
    let text = if chosen.is_some() || encoding_rs::Encoding::for_bom(&bytes).is_some() {
        decoder.decode([(&bytes[..], None)], bytes.len())
    } else if let Some(label) = xml::declared_encoding(&bytes) {
        decoder.decode([(&bytes[..], Some(label))], bytes.len())
    } else {
        decoder.decode(sgf::labelled_parts(&bytes), bytes.len())
    };
    drop(bytes);
    let too_long = || Error::Unplayable(format!("{} as UTF-8", too_large(MAX_ARCHIVE_MIB)));
    Ok((with_plain_line_ends(text.ok_or_else(too_long)?), decoder.note))
}

/// A file's text, with `\n` for every kind of line end. Bytes that do not decode become U+FFFD.
///
/// # Errors
/// If the file cannot be read, is empty, is over [`MAX_FILE_MIB`] or is not text.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    read_within(File::open(path)?, MAX_FILE_MIB, &mut bytes)?;
    let (text, _) = text(bytes, None)?;
    if text.is_empty() {
        Err(Error::Empty)
    } else if text.contains('\0') {
        Err(Error::Unplayable("the file is not UTF-8 or ASCII text".into()))
    } else {
        Ok(text)
    }
}

pub fn with_plain_line_ends(mut text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut after_return = false;
    text.retain(|c| !(std::mem::replace(&mut after_return, c == '\r') && c == '\n'));
    text.replace('\r', "\n")
}
