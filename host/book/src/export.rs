//! Books as SGF: a tree for each position that lines begin from. A position is written where it is
//! first reached, and any other way to it ends there.

use std::collections::{BTreeSet, HashSet};

use gomoku_records::{NodeId, Record, Tree};

use crate::file::parse_start;
use crate::key::Position;
use crate::{Book, BookMove, Entry, Error};

/// Our own properties. This one marks a tree whose main line is no game.
pub const BOOK: &str = "BOOK";
/// A move's games, as the four counts of a [`Tally`](crate::Tally): `GAMES[3:1:0:0]`.
pub const GAMES: &str = "GAMES";
/// A move's score for the side that plays it.
pub const SCORE: &str = "SCORE";

/// All that `books` hold, as one. Where they differ, the later counts.
///
/// # Errors
/// If one cannot be read, or a tree would be too large.
pub fn to_sgf(books: &mut [Book]) -> Result<String, Error> {
    let (mut starts, mut written, mut text) = (BTreeSet::new(), HashSet::new(), String::new());
    for book in &mut *books {
        book.load()?;
        starts.append(&mut book.starts()?);
    }
    for line in starts {
        let start = parse_start(&line).ok_or(Error::Damaged)?;
        let mut due = vec![(NodeId::ROOT, Position::of(&start))];
        if written.contains(&due[0].1.key().0) {
            continue;
        }
        let mut tree = Tree::from(&Record::new(start));
        tree.set_info(BOOK, "1");
        while let Some((node, position)) = due.pop() {
            let mut entry = Entry::default();
            written.try_reserve(1)?;
            if written.insert(position.key().0) {
                books
                    .iter_mut()
                    .try_for_each(|it| it.entry_at(&position).map(|it| entry.add(it)))?;
            }
            if !entry.comment.is_empty() {
                tree.set_comment(node, &entry.comment);
            }
            entry.labels.iter().for_each(|(point, text)| tree.add_label(node, *point, text));
            let first = due.len();
            for BookMove { played, games, score } in entry.moves {
                let child = tree.add_move(node, position.to_move, played)?;
                if games.total() > 0 {
                    tree.set(child, GAMES, &games.0.map(|count| count.to_string()).join(":"));
                }
                score.iter().for_each(|score| tree.set(child, SCORE, &score.0.to_string()));
                due.push((child, position.after(played).ok_or(Error::Damaged)?));
            }
            due[first..].reverse();
        }
        text += &tree.to_sgf();
    }
    Ok(text)
}
