//! Where the games of an SGF file begin and end, and which encoding each names.

use std::ops::Range;

use crate::sgf_syntax::{first_tree, value_end};
use crate::{Error, MAX_GAMES};

/// Properties that only a game's first node has. Nearly every game opens with one.
const ROOT_ONLY: [&[u8]; 5] = [b"FF", b"GM", b"CA", b"SZ", b"AP"];
/// The root properties that are trusted to start a new game even inside an unclosed one.
const GAME_STARTS: [&[u8]; 2] = [b"FF", b"GM"];
/// The longest value of a root property.
const SHORT_VALUE_BYTES: usize = 64;
/// How far into a game its `CA` is looked for.
const LABEL_BYTES: usize = 1 << 16;

/// The value of the property that `bytes` opens with, if that is one of `names`.
fn short_value<'a>(bytes: &'a [u8], names: &[&[u8]]) -> Option<&'a [u8]> {
    let (name, rest) = bytes.split_at_checked(2)?;
    names.iter().find(|known| known.eq_ignore_ascii_case(name))?;
    let rest = rest.trim_ascii_start().strip_prefix(b"[")?;
    let end = rest.iter().take(SHORT_VALUE_BYTES).position(|byte| b"]\\".contains(byte))?;
    (rest[end] == b']').then(|| &rest[..end])
}

/// `bytes`, cut before each `(;` that one of `names` follows.
///
/// Inside a value that property's `]` would be escaped, and no multi-byte character of an encoding
/// that SGF is written in holds a `(`. So this needs neither parsing nor decoding.
fn parts(bytes: &[u8], names: &[&[u8]]) -> impl Iterator<Item = Range<usize>> {
    let opens_game = |&at: &usize| {
        let node = (bytes[at] == b'(').then(|| bytes[at + 1..].trim_ascii_start());
        let properties = node.and_then(|node| node.strip_prefix(b";"));
        properties.is_some_and(|it| short_value(it.trim_ascii_start(), names).is_some())
    };
    let ends = (1..bytes.len()).filter(opens_game).chain([bytes.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
}

/// Each game's bytes with its `CA`. Files are often joined from games in different encodings.
pub fn labelled_parts(bytes: &[u8]) -> impl Iterator<Item = (&[u8], Option<&[u8]>)> {
    parts(bytes, &ROOT_ONLY).map(|part| {
        let part = &bytes[part];
        // Escapes are ignored: before decoding, a backslash may be half of a character.
        let properties = part[..part.len().min(LABEL_BYTES)].split_inclusive(|&byte| byte == b']');
        let label = properties.into_iter().find_map(|property| {
            let name = property.split(|&byte| byte == b'[').next()?.trim_ascii_end();
            let start = name.iter().rposition(|byte| !byte.is_ascii_alphabetic());
            short_value(&property[start.map_or(0, |at| at + 1)..], &[b"CA"])
        });
        (part, label)
    })
}

/// The length of the game that `text` opens with, if it is closed.
fn game_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        match text.as_bytes().get(at)? {
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(at + 1),
            b')' => depth -= 1,
            b'[' => at += value_end(&text[at..])?,
            _ => {}
        }
        at += 1;
    }
}

/// Where each whole game lies. One that was cut off, as by a full disk, does not hide those that
/// were added after it.
pub fn find_games(text: &str, notes: &mut Vec<String>) -> Result<Vec<Range<usize>>, Error> {
    let (mut games, mut first_cut, mut cut, mut has_stray) = (Vec::new(), None, 0, false);
    for Range { mut start, end } in parts(text.as_bytes(), &GAME_STARTS) {
        while games.len() <= MAX_GAMES {
            let tree = first_tree(&text[start..end]).unwrap_or_default();
            has_stray |= !games.is_empty() && text[start..end - tree.len()].contains('[');
            start = end - tree.len();
            let Some(length) = game_length(tree) else { break };
            games.push(start..start + length);
            start += length;
        }
        if end == text.len() && text[start..].trim_end().ends_with(']') {
            // The last game may lack only its `)`.
            games.push(start..end);
        } else if start < end {
            first_cut.get_or_insert(start..end);
            cut += 1;
        }
    }
    if games.is_empty() {
        // Parsing the cut game either names the error, or finds that its main line is whole.
        let expected = || Error::expected("a game that opens with \"(;\"", text);
        games.push(first_cut.ok_or_else(expected)?);
        cut -= 1;
    }
    match cut {
        0 => {}
        1 => notes.push("a game that is cut off is left out".to_owned()),
        _ => notes.push(format!("{cut} games that are cut off are left out")),
    }
    if has_stray {
        notes.push("properties outside the brackets of any game are left out".to_owned());
    }
    Ok(games)
}
