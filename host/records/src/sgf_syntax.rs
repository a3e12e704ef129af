//! The SGF lexer, and the syntax of values. Trees from every format store their properties as SGF.

use gomoku_engine::Stone;

use crate::Error;

/// Our own property for a win length other than five.
pub const WIN_LENGTH: &str = "WIN";
/// Our own property for a rule other than freestyle that was assumed when the game was first read.
pub const ASSUMED_RULE: &str = "GUESS";

/// A column from the left and a row from the top. It may be off the board.
pub type SgfPoint = (u8, u8);

/// An SGF token.
#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name as it is written.
    Name(&'a str),
    /// With its escapes.
    Value(&'a str),
}

/// Splits text into tokens. It stops at anything that is not one, which is then the start of
/// `rest`.
pub struct Lexer<'a> {
    pub rest: &'a str,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let text = self.rest.trim_start();
        self.rest = text;
        let (token, length) = match text.bytes().next()? {
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b';' => (Token::Node, 1),
            b'[' => value_end(text).map(|end| (Token::Value(&text[1..end]), end + 1))?,
            _ => {
                let name = property_name(text)?;
                (Token::Name(name), name.len())
            }
        };
        self.rest = &text[length..];
        Some(token)
    }
}

/// The name that `text` opens with, if a value follows it. Some programs put digits in theirs.
fn property_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    (!name.is_empty() && rest.trim_start().starts_with('[')).then_some(name)
}

/// The offset of the `]` that closes the value at the start of `text`. Some programs do not escape the
/// one in `PB[Ann [2d]]`, so a `]` is taken as text if it has a `[` to match and no token follows it.
pub fn value_end(text: &str) -> Option<usize> {
    let is_token = |rest: &str| {
        // In `[1] and [2]`, the word is no property's name.
        let is_name = |name: &str| name.len() <= 2 || rest[name.len()..].starts_with('[');
        rest.bytes().next().is_none_or(|first| b"();[".contains(&first))
            || property_name(rest).is_some_and(is_name)
    };
    let (mut escaped, mut open) = (false, 0_usize);
    text.bytes().enumerate().position(|(at, byte)| {
        let is_plain = !escaped;
        escaped = byte == b'\\' && is_plain;
        match byte {
            b'[' if is_plain => open += 1,
            b']' if is_plain && (open <= 1 || is_token(text[at + 1..].trim_start())) => {
                return true;
            }
            b']' if is_plain => open -= 1,
            _ => {}
        }
        false
    })
}

/// Whether `value` has a `]` that is not escaped.
pub fn has_bare_bracket(value: &str) -> bool {
    let mut escaped = false;
    value.bytes().any(|byte| {
        let is_bare = byte == b']' && !escaped;
        escaped = byte == b'\\' && !escaped;
        is_bare
    })
}

/// Each value in a node's properties, with its escapes, and the name that it comes under.
pub fn values(properties: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut current = "";
    Lexer { rest: properties }.filter_map(move |token| match token {
        Token::Name(name) => {
            current = name;
            None
        }
        Token::Value(value) => Some((current, value)),
        _ => None,
    })
}

/// The text from the first game's `(` on. Mail headers and the like may come before it.
pub fn first_tree(text: &str) -> Option<&str> {
    let mut trees = text.match_indices('(').map(|(at, _)| &text[at..]);
    trees.find(|tree| tree[1..].trim_start().starts_with(';'))
}

/// A name in upper case, and short: FF[3]'s `AddBlack` is `AB`.
pub fn short_name(name: &str) -> String {
    let is_long_form = name.len() > 2 && name.contains(|c: char| c.is_ascii_uppercase());
    let letters = name.chars().filter(|c| !is_long_form || !c.is_ascii_lowercase());
    letters.map(|c| c.to_ascii_uppercase()).collect()
}

/// Removes a value's escapes and soft line breaks.
pub fn unescape(value: &str) -> String {
    let (mut text, mut chars) = (String::new(), value.chars());
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}

/// `text` as the inside of a value.
pub fn escape(text: &str) -> String {
    let is_unwritable = |c: char| c.is_control() && c != '\n';
    text.replace('\\', "\\\\").replace(']', "\\]").replace(is_unwritable, " ")
}

pub fn parse_point(value: &str) -> Result<SgfPoint, Error> {
    match *value.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Ok((x.to_ascii_lowercase() - b'a', y.to_ascii_lowercase() - b'a'))
        }
        _ => Err(Error::expected("a point such as hh", value)),
    }
}

pub fn format_point((x, y): SgfPoint) -> String {
    [x, y].into_iter().map(|at| char::from(b'a' + at)).collect()
}

pub fn parse_colour(value: &str) -> Result<Stone, Error> {
    match value.trim().to_ascii_lowercase().as_str() {
        "b" | "1" | "black" => Ok(Stone::Black),
        "w" | "2" | "white" => Ok(Stone::White),
        _ => Err(Error::expected("B or W as the side to move", value)),
    }
}

pub fn colour_letter(stone: Stone) -> &'static str {
    ["B", "W"][stone.index()]
}
