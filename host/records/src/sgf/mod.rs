//! The parser for Smart Game Format. Properties that are not listed here are kept as they are.
//!
//! - `GM` is not checked, since programs write 1, 4 or 5 for Gomoku.
//! - `SZ` is the size, 15 if missing. `WIN` is our own, for a win length other than five.
//! - `RU` is a rule's name or Gomocup number, a renju opening rule, or KataGomo's rule string.
//!   `GUESS` is our own, for a rule that nobody named.
//! - `B` and `W` are moves. `[]`, `[tt]` below 20x20, and a skipped turn are passes. Little Golem's
//!   `[resign]` is a result. Gomoku Quest's `QPR` and `QSLW` are the first three moves and the fourth.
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
use gomoku_engine::{Outcome, Rule, Rules, Stone};

use crate::limits::{Headroom, MAX_NESTING};
use crate::parsed::ParsedGame;
use crate::sgf_syntax::{
    ASSUMED_RULE, Lexer, Token, WIN_LENGTH, escape, has_bare_bracket, parse_point, short_name,
    unescape,
};
use crate::text::{integers, square_size};
use crate::{Error, NodeId, Ruling, Tree};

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
        has_bare_bracket: false,
        resigned: None,
        headroom: Headroom::default(),
    };
    let line = |rest: &str| file[..span.end - rest.len()].matches('\n').count() + 1;
    while let Some(token) = lexer.next() {
        builder.push(token).map_err(|error| error.on_line(line(lexer.rest)))?;
    }
    let rest = lexer.rest;
    let mut parsed = ParsedGame::default();
    if rest.starts_with('[') {
        return Err(Error::expected("a value closed by \"]\"", rest).on_line(line(rest)));
    } else if !rest.is_empty() {
        return Err(Error::expected("a property such as B[hh]", rest).on_line(line(rest)));
    } else if !builder.branch_points.is_empty() && builder.closed {
        parsed.notes.push("the game is cut off among its variations".to_owned());
    } else if !builder.branch_points.is_empty() {
        parsed.notes.push("the game lacks its last \")\", so it may be cut off".to_owned());
    }
    if builder.has_bare_bracket {
        parsed.notes.push("a \"]\" within a value is not escaped, and is read as text".to_owned());
    }
    if builder.has_lost_move {
        let note = "a value runs on into a move, which is then lost: its \"]\" is missing, or was \
                    taken for half of a character; --encoding windows-1252 takes none so";
        parsed.notes.push(note.to_owned());
    }
    let mut tree = builder.tree;
    if let Some(loser) = builder.resigned.filter(|_| tree.ruling().is_none()) {
        let (outcome, reason) = (Outcome::Win(!loser), "resignation".to_owned());
        tree.set_ruling(Some(&Ruling { outcome, reason }));
    }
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
    has_bare_bracket: bool,
    /// Who ended the main line with `[resign]`.
    resigned: Option<Stone>,
    headroom: Headroom,
}

impl TreeBuilder {
    fn push(&mut self, token: Token) -> Result<(), Error> {
        match token {
            Token::Value(value) => return self.value(value),
            Token::Name(name) => {
                (self.name, self.named) = (short_name(name), false);
                return Ok(());
            }
            Token::Open if self.branch_points.len() == MAX_NESTING => {
                return Err(Error::Unplayable(format!("variations nest over {MAX_NESTING} deep")));
            }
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
        self.headroom.check(value.len() + "X[]".len())?;
        match self.name.as_str() {
            "B" => return self.play(Stone::Black, value),
            "W" | "QSLW" => return self.play(Stone::White, value),
            "QPR" => {
                let mut stones = value.split(',').enumerate();
                return stones.try_for_each(|(index, it)| self.play(Stone::after(index), it));
            }
            _ => {}
        }
        let mended = has_bare_bracket(value).then(|| escape(&unescape(value)));
        self.has_bare_bracket |= mended.is_some();
        let name = if self.named { "" } else { &self.name };
        self.tree.append(node, name, mended.as_deref().unwrap_or(value));
        self.named = true;
        self.has_lost_move |= ends_in_move(value);
        Ok(())
    }

    fn play(&mut self, stone: Stone, value: &str) -> Result<(), Error> {
        let is = |word: &str| value.trim().eq_ignore_ascii_case(word);
        if is("resign") {
            self.resigned = self.resigned.or((!self.closed).then_some(stone));
            return Ok(());
        }
        let place = (!is("") && !is("pass")).then(|| parse_point(value)).transpose()?;
        // Some programs put every move in one node.
        let node = self.at.unwrap_or(NodeId::ROOT);
        self.at = Some(self.tree.play_in_or_after(node, (stone, place))?);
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
