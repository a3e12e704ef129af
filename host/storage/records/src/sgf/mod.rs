//! Smart Game Format. Real files call Gomoku `GM[1]`, `GM[4]` or `GM[5]`, so `GM` is not checked.

mod archive;
mod write;

use std::ops::Range;

pub use archive::{games, labelled_parts};
use gomoku_engine::{Rule, Rules, Stone};

use crate::draft::Draft;
use crate::sgf_syntax::{Token, Tokens, WIN_LENGTH, place, short_name};
use crate::text::{integers, square};
use crate::{Error, MAX_NODES, NodeId, Tree};

/// Reads the game that lies at `span` in `file`.
pub fn read(file: &str, span: Range<usize>) -> Result<Draft, Error> {
    let mut tokens = Tokens { rest: &file[span.clone()] };
    let mut builder = Builder {
        tree: Tree::bare(Rules::default()),
        at: None,
        forks: Vec::new(),
        name: String::new(),
        named: false,
        closed: false,
        swallowed: false,
        values: 0,
    };
    let line = |rest: &str| file[..span.end - rest.len()].matches('\n').count() + 1;
    while let Some(token) = tokens.next() {
        builder.take(token).map_err(|error| error.on_line(line(tokens.rest)))?;
    }
    let rest = tokens.rest;
    let mut draft = Draft::default();
    if !builder.forks.is_empty() && builder.closed && rest.is_empty() {
        draft.notes.push("the game is cut off among its variations".to_owned());
    } else if rest.starts_with('[') {
        return Err(Error::expected("a value closed by \"]\"", rest).on_line(line(rest)));
    } else if !rest.is_empty() {
        return Err(Error::expected("a property such as B[hh]", rest).on_line(line(rest)));
    } else if !builder.forks.is_empty() {
        return Err(Error::Unplayable("the game is cut off before its \")\"".into()));
    }
    if builder.swallowed {
        let note = "a value runs on into a move, which is then lost: its \"]\" is missing, or was \
                    taken for half of a character (--encoding windows-1252 takes none so)";
        draft.notes.push(note.to_owned());
    }
    let tree = builder.tree;
    draft.stated.size = tree.info("SZ").map(|value| size(&value)).transpose()?;
    let win = |value: String| value.parse().map_err(|_| Error::expected("a win length", &value));
    draft.stated.win = tree.info(WIN_LENGTH).map(win).transpose()?;
    draft.name_rule(&tree.info("RU").unwrap_or_default(), Rule::Freestyle);
    Ok(Draft { tree: Some(tree), ..draft })
}

struct Builder {
    tree: Tree,
    /// None before the root.
    at: Option<NodeId>,
    /// The node before each `(` that is still open.
    forks: Vec<Option<NodeId>>,
    /// The property whose values come next, and whether the node has its name yet.
    name: String,
    named: bool,
    /// Whether the main line has come to its end.
    closed: bool,
    /// Whether some value ends as a move does.
    swallowed: bool,
    /// How many there have been, besides moves.
    values: usize,
}

impl Builder {
    fn take(&mut self, token: Token) -> Result<(), Error> {
        match token {
            Token::Value(value) => return self.value(value),
            Token::Name(name) => {
                (self.name, self.named) = (short_name(name), false);
                return Ok(());
            }
            Token::Open if self.forks.len() == MAX_NODES => return Err(Tree::too_large()),
            Token::Open => self.forks.push(self.at),
            Token::Close => (self.at, self.closed) = (self.forks.pop().flatten(), true),
            Token::Node => {
                let node = self.at.map(|parent| self.tree.grow(parent, None)).transpose()?;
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
                self.swallowed |= ends_in_move(value);
                return Ok(());
            }
        };
        let played = (stone, (!value.trim().is_empty()).then(|| place(value)).transpose()?);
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
        Some(&[side]) => square(side, side),
        Some(&[width, height]) => square(width, height),
        _ => Err(Error::expected("a board size", value)),
    }
}
