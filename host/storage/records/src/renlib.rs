//! RenLib's libraries: a tree of moves on 15x15, depth first, two bytes a node.

use std::path::Path;

use gomoku_engine::{Rule, Rules, Stone};

use crate::decode::{Decoder, Encoding, with_plain_line_ends};
use crate::draft::Draft;
use crate::sgf_syntax::{Place, escape, letters};
use crate::text::extension;
use crate::{Error, MAX_NODES, NodeId, Tree};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const NEWEST_MAJOR_VERSION: u8 = 3;
const SIZE: u8 = 15;
/// The oldest libraries have no header, and start with h8.
const CENTRE: u8 = 0x78;

/// Another move from the same position comes after this one's subtree.
const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
/// The node only carries a label for its point.
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow, of which the second has [`HAS_LABEL`].
const IS_EXTENDED: u8 = 0x01;
const HAS_LABEL: u8 = 0x01;
/// Parts a comment's heading from its body.
const HEADING_END: char = '\u{8}';

pub fn is_library(bytes: &[u8], name: &Path) -> bool {
    bytes.starts_with(MAGIC) || bytes.first() == Some(&CENTRE) && extension(name) == "lib"
}

/// One node as the file has it.
struct Entry {
    /// None is a pass, or the root if it comes first.
    place: Option<Place>,
    flags: u8,
    comment: String,
    label: String,
}

struct Reader<'a> {
    rest: &'a [u8],
    decoder: Decoder,
}

impl<'a> Reader<'a> {
    fn pair(&mut self) -> Option<[u8; 2]> {
        let (pair, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(*pair)
    }

    /// The bytes up to and with the first that `ends`. Texts are padded to an even length.
    fn until(&mut self, ends: impl Fn(&u8) -> bool) -> Option<&'a [u8]> {
        let length = self.rest.iter().position(ends)? + 1;
        let text = &self.rest[..length];
        self.rest = self.rest.get(length.next_multiple_of(2)..).unwrap_or_default();
        Some(text)
    }

    fn text(&mut self) -> Option<String> {
        let (_, text) = self.until(|&byte| byte == 0)?.split_last()?;
        self.decoder.decode([(text, None)], text.len())
    }

    /// None if the file ends within it, it is off the board, or a text is past the limit.
    fn entry(&mut self) -> Option<Entry> {
        let [point, flags] = self.pair()?;
        let more_flags = if flags & IS_EXTENDED != 0 { self.pair()?[1] } else { 0 };
        let place = match (point % 16, point / 16) {
            (0, 0) => None,
            (x @ 1.., y @ ..SIZE) => Some((x - 1, y)),
            _ => return None,
        };
        let comment = if flags & HAS_OLD_COMMENT != 0 {
            // Seven bits a character; the eighth marks the last.
            let text = self.until(|&byte| byte >= 0x80)?;
            text.iter().map(|byte| char::from(byte & 0x7f)).collect()
        } else if flags & HAS_COMMENT != 0 {
            self.text()?
        } else {
            String::new()
        };
        let comment =
            with_plain_line_ends(comment).replacen(HEADING_END, "\n", 1).trim().to_owned();
        let label = if more_flags & HAS_LABEL != 0 { self.text()? } else { String::new() };
        Some(Entry { place, flags, comment, label })
    }
}

pub fn read(bytes: &[u8], chosen: Option<Encoding>) -> Result<Draft, Error> {
    let mut reader = Reader { rest: body(bytes)?, decoder: Decoder { chosen, note: None } };
    let (mut tree, mut draft) = (Tree::bare(Rules::default()), Draft::default());
    // Where the next node hangs and whose move it is; and the same for each fork still open.
    let (mut at, mut forks) = ((NodeId::ROOT, Stone::Black), Vec::new());
    let mut is_first = true;
    while !reader.rest.is_empty() {
        let offset = bytes.len() - reader.rest.len();
        let Some(entry) = reader.entry().filter(|_| forks.len() < MAX_NODES) else {
            let damage = format!("the library is damaged at byte {offset}");
            if is_first {
                return Err(Error::Unplayable(damage));
            }
            draft.notes.push(format!("{damage}, and is read up to there"));
            break;
        };
        if entry.flags & HAS_SIBLING != 0 {
            forks.push(at);
        }
        let is_root = std::mem::take(&mut is_first) && entry.place.is_none();
        let is_move = !is_root && entry.flags & IS_NO_MOVE == 0;
        if let Some(place) = entry.place.filter(|_| !entry.label.is_empty()) {
            tree.append(at.0, "LB", &format!("{}:{}", letters(place), escape(&entry.label)));
        }
        if is_move {
            at = (tree.grow(at.0, Some((at.1, entry.place)))?, !at.1);
            if entry.flags & IS_MARKED != 0 {
                tree.append(at.0, "HO", "1");
            }
        }
        if !entry.comment.is_empty() {
            tree.append(at.0, "C", &escape(&entry.comment));
        }
        if entry.flags & IS_LEAF != 0 {
            at = forks.pop().unwrap_or(at);
        }
    }
    draft.notes.extend(reader.decoder.note);
    draft.stated.size = Some(SIZE);
    draft.likely = Some((Rule::Renju, "a RenLib library names no rule".to_owned()));
    Ok(Draft { tree: Some(tree), ..draft })
}

fn body(bytes: &[u8]) -> Result<&[u8], Error> {
    match bytes.split_at_checked(HEADER_BYTES) {
        _ if !bytes.starts_with(MAGIC) => Ok(bytes),
        Some((header, body)) if header[MAGIC.len()] <= NEWEST_MAJOR_VERSION => Ok(body),
        Some((header, _)) => Err(Error::Unplayable(format!(
            "the library is of RenLib's version {}; up to {NEWEST_MAJOR_VERSION} is read",
            header[MAGIC.len()]
        ))),
        None => Err(Error::Unplayable("the library is cut off in its header".into())),
    }
}
