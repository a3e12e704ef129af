//! SGF's syntax, as far as the first game's main line.
//!
//! The main line takes the first branch at every fork, so it is all that comes before the first
//! `)`. No tree is built, and so nesting needs no limit.

use crate::Error;

/// One value of a property. `AB[aa][bb]` gives two.
pub struct Property {
    /// In upper case, and short: FF[3]'s `AddBlack` is `AB`.
    pub name: String,
    /// With escapes resolved.
    pub value: String,
}

/// The text from the first game's `(` on. Mail headers and the like may come before it.
pub fn first_tree(text: &str) -> Option<&str> {
    let mut trees = text.match_indices('(').map(|(at, _)| &text[at..]);
    trees.find(|tree| tree[1..].trim_start().starts_with(';'))
}

/// Gives `visit` each property of the main line in order, and returns the text after that line.
pub fn walk_main_line(
    text: &str,
    mut visit: impl FnMut(Property) -> Result<(), Error>,
) -> Result<&str, Error> {
    let mut rest =
        first_tree(text).ok_or_else(|| Error::expected("a game that opens with \"(;\"", text))?;
    let mut name = String::new();
    loop {
        rest = rest.trim_start();
        let line = |at: &str| text[..text.len() - at.len()].matches('\n').count() + 1;
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        rest = match rest.chars().next() {
            Some(')') => return Ok(&rest[1..]),
            Some('(' | ';') => {
                name.clear();
                &rest[1..]
            }
            Some('[') if !name.is_empty() => {
                let (value, after) = split_value(&rest[1..])
                    .ok_or_else(|| Error::expected("a value closed by \"]\"", rest))
                    .map_err(|error| error.on_line(line(rest)))?;
                visit(Property { name: name.clone(), value })
                    .map_err(|error| error.on_line(line(rest)))?;
                after
            }
            Some('A'..='Z' | 'a'..='z') if after_name.trim_start().starts_with('[') => {
                name = short_name(&rest[..rest.len() - after_name.len()]);
                after_name
            }
            Some(_) => {
                let error = Error::expected("a property such as B[hh]", rest);
                return Err(error.on_line(line(rest)));
            }
            None => return Err(Error::Unplayable("the game is cut off before its \")\"".into())),
        };
    }
}

/// At most three letters, which is enough to tell every known name from the unknown.
fn short_name(name: &str) -> String {
    let is_long_form = name.len() > 2 && name.contains(|c: char| c.is_ascii_uppercase());
    let letters = name.chars().filter(|c| !is_long_form || c.is_ascii_uppercase());
    letters.take(3).map(|c| c.to_ascii_uppercase()).collect()
}

/// Splits at the `]` that closes a value.
fn split_value(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            ']' => return Some((value, chars.as_str())),
            '\\' => value.extend(Some(chars.next()?).filter(|&escaped| escaped != '\n')),
            other => value.push(other),
        }
    }
}

/// `text` as the inside of a value.
pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " ")
}
