//! Bytes to text: by a byte-order mark, the user's word or the file's own label, or else as UTF-8.

use std::{borrow::Cow, str::FromStr};

use encoding_rs::{CoderResult, UTF_8};
use gomoku_files::too_large;

use crate::{Error, MAX_ARCHIVE_MIB, sgf, xml};

/// A decoder wants room for a whole character or two beyond what it writes.
const DECODER_SLACK: usize = 16;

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

/// Decodes the pieces of one file, and remembers what the user should hear of it.
#[derive(Default)]
pub struct Decoder {
    pub chosen: Option<Encoding>,
    /// The first trouble.
    pub note: Option<String>,
}

impl Decoder {
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let (text, used, damaged) = self.encoding(None).decode(bytes);
        self.heed(used, damaged);
        text
    }

    /// The length of the text, if `room` holds it.
    fn decode_into(
        &mut self,
        bytes: &[u8],
        label: Option<&[u8]>,
        room: &mut [u8],
    ) -> Option<usize> {
        let mut decoder = self.encoding(label).new_decoder();
        let (result, _, length, damaged) = decoder.decode_to_utf8(bytes, room, true);
        self.heed(decoder.encoding(), damaged);
        (result == CoderResult::InputEmpty).then_some(length)
    }

    fn encoding(&self, label: Option<&[u8]>) -> &'static encoding_rs::Encoding {
        // A label that could be read as ASCII is not in UTF-16, whatever it says.
        let labelled = label.and_then(encoding_rs::Encoding::for_label_no_replacement);
        let labelled = labelled.map(encoding_rs::Encoding::output_encoding);
        self.chosen.map(|chosen| chosen.0).or(labelled).unwrap_or(UTF_8)
    }

    fn heed(&mut self, used: &'static encoding_rs::Encoding, damaged: bool) {
        if damaged {
            self.note.get_or_insert_with(|| {
                let name = used.name();
                format!("some text is not {name} and is garbled; name its encoding with --encoding")
            });
        }
    }
}

/// A file's text, with `\n` for every kind of line end, and a note if some did not decode.
pub fn text(bytes: Vec<u8>, chosen: Option<Encoding>) -> Result<(String, Option<String>), Error> {
    let mut decoder = Decoder { chosen, note: None };
    let limit = (MAX_ARCHIVE_MIB as usize) << 20;
    // A byte becomes at most three. Pages of zeros cost nothing until they are written.
    let mut text = vec![0; (3 * bytes.len()).min(limit) + DECODER_SLACK];
    let mut add =
        |at: usize, (part, label)| Some(at + decoder.decode_into(part, label, &mut text[at..])?);
    let length = if chosen.is_some() || encoding_rs::Encoding::for_bom(&bytes).is_some() {
        add(0, (&bytes[..], None))
    } else if let Some(label) = xml::label(&bytes) {
        add(0, (&bytes[..], Some(label)))
    } else {
        sgf::labelled_parts(&bytes).try_fold(0, add)
    };
    drop(bytes);
    let too_long = || Error::Unplayable(format!("{} as UTF-8", too_large(MAX_ARCHIVE_MIB)));
    text.truncate(length.filter(|&length| length <= limit).ok_or_else(too_long)?);
    let text = String::from_utf8(text).expect("a decoder writes UTF-8");
    Ok((with_plain_line_ends(text), decoder.note))
}

pub fn with_plain_line_ends(mut text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut after_return = false;
    text.retain(|c| !(std::mem::replace(&mut after_return, c == '\r') && c == '\n'));
    text.replace('\r', "\n")
}
