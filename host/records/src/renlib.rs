//! RenLib's libraries: a tree of moves on 15x15, depth first, two bytes a node.

use std::path::Path;

use gomoku_engine::{Rule, Rules, Stone};

use crate::decode::{Decoder, Encoding, with_plain_line_ends};
use crate::limits::{Headroom, MAX_NESTING};
use crate::parsed::ParsedGame;
use crate::sgf_syntax::{SgfPoint, escape};
use crate::text::extension;
use crate::{Error, NodeId, Tree};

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
/// Separates a comment's heading from its body.
const HEADING_END: char = '\u{8}';

pub fn is_library(bytes: &[u8], name: &Path) -> bool {
    bytes.starts_with(MAGIC) || bytes.first() == Some(&CENTRE) && extension(name) == "lib"
}

/// One node as the file has it.
struct LibraryNode {
    /// None is a pass, or the root if it comes first.
    place: Option<SgfPoint>,
    flags: u8,
    comment: String,
    label: String,
}

struct Parser<'a> {
    rest: &'a [u8],
    decoder: Decoder,
}

impl<'a> Parser<'a> {
    fn pair(&mut self) -> Option<[u8; 2]> {
        let (pair, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(*pair)
    }

    /// The bytes up to and including the first for which `ends` holds. Texts are padded to an even
    /// length.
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

    /// The next node. None if it is cut off, is off the board, or has a text past the limit.
    fn entry(&mut self) -> Option<LibraryNode> {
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
        Some(LibraryNode { place, flags, comment, label })
    }
}

pub fn parse(bytes: &[u8], chosen: Option<Encoding>) -> Result<ParsedGame, Error> {
    let mut parser = Parser { rest: body(bytes)?, decoder: Decoder { chosen, note: None } };
    let (mut tree, mut parsed) = (Tree::empty(Rules::default()), ParsedGame::default());
    // The next node's parent and colour, and a stack of the same for each unfinished branch point.
    let (mut at, mut branch_points) = ((NodeId::ROOT, Stone::Black), Vec::new());
    let (mut is_first, mut headroom) = (true, Headroom::default());
    while !parser.rest.is_empty() {
        let offset = bytes.len() - parser.rest.len();
        let Some(entry) = parser.entry().filter(|_| branch_points.len() < MAX_NESTING) else {
            let damage = format!("the library is damaged at byte {offset}");
            if is_first {
                return Err(Error::Unplayable(damage));
            }
            parsed.notes.push(format!("{damage}, and is read up to there"));
            break;
        };
        headroom.check(bytes.len() - parser.rest.len() - offset)?;
        if entry.flags & HAS_SIBLING != 0 {
            branch_points.push(at);
        }
        let is_root = std::mem::take(&mut is_first) && entry.place.is_none();
        let is_move = !is_root && entry.flags & IS_NO_MOVE == 0;
        if let Some(place) = entry.place.filter(|_| !entry.label.is_empty()) {
            tree.append_label(at.0, place, &entry.label);
        }
        if is_move {
            at = (tree.add_child(at.0, Some((at.1, entry.place)))?, !at.1);
            if entry.flags & IS_MARKED != 0 {
                tree.append(at.0, "HO", "1");
            }
        }
        if !entry.comment.is_empty() {
            tree.append(at.0, "C", &escape(&entry.comment));
        }
        if entry.flags & IS_LEAF != 0 {
            at = branch_points.pop().unwrap_or(at);
        }
    }
    parsed.notes.extend(parser.decoder.note);
    parsed.stated.size = Some(SIZE);
    parsed.assumed_rule = Some((Rule::Renju, "a RenLib library names no rule".to_owned()));
    Ok(ParsedGame { tree: Some(tree), ..parsed })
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
