//! The parser for Smart Game Format. Properties that are not listed here are kept as they are.
//!
//! - `GM` is not checked, since programs write 1, 4 or 5 for Gomoku.
//! - `SZ` is the size, 15 if missing. `WIN` is our own, for a win length other than five.
//! - `RU` is a rule's name or Gomocup number, a renju opening rule, or KataGomo's rule string.
//!   `GUESS` is our own, for a rule that nobody named.
//! - `B` and `W` are moves. `[]`, `[tt]` below 20x20, and a skipped turn are passes.
//! - `AB`, `AW` and `AE` set up a diagram. After moves, the game starts afresh from it.
//! - `PL` is the side to move. Without it, the next move tells; with no move, white is to move only
//!   if black has one stone more.
//! - `PB`, `PW` and `DT` are the names and the date; `RE` and the root's `TE` are the result and
//!   its reason; `C[42ms]` is a move's time.
//!
//! We write UTF-8, and add `FF[4]`, `GM[4]`, `SZ`, `AP` and a known `RU` where they are missing.
//! RenLib's labels become `LB`, and its marks `HO`.

mod archive;
mod write;

use std::ops::Range;

pub use archive::{find_games, labelled_parts};
use gomoku_engine::{Rule, Rules, Stone};

use crate::parsed::ParsedGame;
use crate::sgf_syntax::{ASSUMED_RULE, Lexer, Token, WIN_LENGTH, parse_point, short_name};
use crate::text::{integers, square_size};
use crate::{Error, MAX_NODES, NodeId, Tree};

/// Reads the game that lies at `span` in `file`.
pub fn parse(file: &str, span: Range<usize>) -> Result<ParsedGame, Error> {
    let mut lexer = Lexer { rest: &file[span.clone()] };
    let mut builder = TreeBuilder {
        tree: Tree::empty(Rules::default()),
        at: None,
        branch_points: Vec::new(),
        name: String::new(),
        named: false,
        closed: false,
        has_lost_move: false,
        values: 0,
    };
    let line = |rest: &str| file[..span.end - rest.len()].matches('\n').count() + 1;
    while let Some(token) = lexer.next() {
        builder.push(token).map_err(|error| error.on_line(line(lexer.rest)))?;
    }
    let rest = lexer.rest;
    let mut parsed = ParsedGame::default();
    if !builder.branch_points.is_empty() && builder.closed && rest.is_empty() {
        parsed.notes.push("the game is cut off among its variations".to_owned());
    } else if rest.starts_with('[') {
        return Err(Error::expected("a value closed by \"]\"", rest).on_line(line(rest)));
    } else if !rest.is_empty() {
        return Err(Error::expected("a property such as B[hh]", rest).on_line(line(rest)));
    } else if !builder.branch_points.is_empty() {
        return Err(Error::Unplayable("the game is cut off before its \")\"".into()));
    }
    if builder.has_lost_move {
        let note = "a value runs on into a move, which is then lost: its \"]\" is missing, or was \
                    taken for half of a character; --encoding windows-1252 takes none so";
        parsed.notes.push(note.to_owned());
    }
    let tree = builder.tree;
    parsed.stated.size = tree.info("SZ").map(|value| size(&value)).transpose()?;
    let win = |value: String| value.parse().map_err(|_| Error::expected("a win length", &value));
    parsed.stated.win = tree.info(WIN_LENGTH).map(win).transpose()?;
    parsed.set_named_rule(&tree.info("RU").unwrap_or_default(), Rule::Freestyle);
    if let Some(rule) = tree.info(ASSUMED_RULE).and_then(|name| name.parse().ok()) {
        parsed.assumed_rule = Some((rule, "the file only guesses its rule".to_owned()));
    }
    Ok(ParsedGame { tree: Some(tree), ..parsed })
}

struct TreeBuilder {
    tree: Tree,
    /// None before the root.
    at: Option<NodeId>,
    /// The node before each `(` that is still open.
    branch_points: Vec<Option<NodeId>>,
    /// The current property's name, and whether it has been written to the node yet.
    name: String,
    named: bool,
    /// Whether the main line has come to its end.
    closed: bool,
    /// Whether some value lacks its `]` and so ran on into a move.
    has_lost_move: bool,
    /// The number of values so far, moves aside.
    values: usize,
}

impl TreeBuilder {
    fn push(&mut self, token: Token) -> Result<(), Error> {
        match token {
            Token::Value(value) => return self.value(value),
            Token::Name(name) => {
                (self.name, self.named) = (short_name(name), false);
                return Ok(());
            }
            Token::Open if self.branch_points.len() == MAX_NODES => return Err(Tree::too_large()),
            Token::Open => self.branch_points.push(self.at),
            Token::Close => (self.at, self.closed) = (self.branch_points.pop().flatten(), true),
            Token::Node => {
                let node = self.at.map(|parent| self.tree.add_child(parent, None)).transpose()?;
                self.at = Some(node.unwrap_or(NodeId::ROOT));
            }
        }
        self.name.clear();
        Ok(())
    }

    fn value(&mut self, value: &str) -> Result<(), Error> {
        let node = self.at.filter(|_| !self.name.is_empty());
        let node = node.ok_or_else(|| Error::expected("a property such as B[hh]", value))?;
        let stone = match self.name.as_str() {
            "B" => Stone::Black,
            "W" => Stone::White,
            _ if self.values == MAX_NODES => {
                return Err(Error::Unplayable(format!(
                    "the game has more than {MAX_NODES} values"
                )));
            }
            name => {
                self.values += 1;
                self.tree.append(node, if self.named { "" } else { name }, value);
                self.named = true;
                self.has_lost_move |= ends_in_move(value);
                return Ok(());
            }
        };
        let played = (stone, (!value.trim().is_empty()).then(|| parse_point(value)).transpose()?);
        // Some programs put every move in one node.
        self.at = Some(self.tree.play_in_or_after(node, played)?);
        Ok(())
    }
}

/// Whether `value` ends in something like `;B[hh`.
fn ends_in_move(value: &str) -> bool {
    let last = value.as_bytes().last_chunk();
    matches!(last, Some([b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z']))
}

fn size(value: &str) -> Result<u8, Error> {
    match integers(&value.replace([':', 'x', 'X'], " ")).as_deref() {
        Some(&[side]) => square_size(side, side),
        Some(&[width, height]) => square_size(width, height),
        _ => Err(Error::expected("a board size", value)),
    }
}
