//! The built-in opening book: the best moves of some early positions, from long searches.
//!
//! `examples/opening_book.rs` writes it. It is small, so a look-up tries every entry in every
//! orientation.

use std::{fmt, sync::LazyLock};

use crate::eval::Score;
use crate::game::{Game, Point, Rules, Symmetry};

/// One search. Its line of text has the rule, the moves, the nodes, and then each best move and its
/// score: `renju h8h9h10 6000000 i9 -410 g7 -520`. The board is 15x15.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookEntry {
    /// The position.
    pub game: Game,
    /// The search's limit.
    pub nodes: u64,
    /// The best moves, best first, of which no two are mirror images.
    pub lines: Vec<(Point, Score)>,
}

impl BookEntry {
    /// Reads a line of text.
    pub fn parse(line: &str) -> Option<Self> {
        let [rule, moves, nodes, ref lines @ ..] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let game = Game::parse(Rules::new(rule.parse().ok()?, 15, 5).ok()?, moves).ok()?;
        let line = |pair: &[&str]| Some((pair[0].parse().ok()?, Score(pair.get(1)?.parse().ok()?)));
        let lines = lines.chunks(2).map(line).collect::<Option<_>>()?;
        Some(Self { game, nodes: nodes.parse().ok()?, lines })
    }

    /// The symmetry that turns its first moves into `game`'s position, if one does.
    fn leads_through(&self, game: &Game) -> Option<Symmetry> {
        let (stones, size) = (game.stone_count(), game.rules().size());
        let is_comparable = game.rules() == self.game.rules()
            && !game.is_parity_flipped()
            && stones <= self.game.stone_count();
        Symmetry::ALL.into_iter().filter(|_| is_comparable).find(|symmetry| {
            let mut first = self.game.stones().take(stones);
            first.all(|(at, stone)| game.board().get(symmetry.point(at, size)) == Some(stone))
        })
    }
}

impl fmt::Display for BookEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.game.rules().rule(), self.game, self.nodes)?;
        self.lines.iter().try_for_each(|(point, score)| write!(f, " {point} {}", score.0))
    }
}

/// Searched positions, which are found in any orientation and by any order of moves.
///
/// ```
/// use gomoku_engine::{Game, OpeningBook, Rule, Rules};
/// let game = Game::parse(Rules::new(Rule::Renju, 15, 5).unwrap(), "h8g8f8").unwrap();
/// assert_eq!(OpeningBook::shipped().moves(&game).len(), 6);
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpeningBook(pub Vec<BookEntry>);

impl OpeningBook {
    /// Renju's 26 openings with their fourth and fifth moves, and starts for swap2 under the standard
    /// and freestyle rules.
    pub fn shipped() -> &'static Self {
        static BOOK: LazyLock<OpeningBook> = LazyLock::new(|| {
            OpeningBook::parse(include_str!("../../openings.txt")).expect("a test reads the book")
        });
        &BOOK
    }

    /// Reads an entry from each line that does not start with `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let entries = text.lines().filter(|line| !line.starts_with('#')).map(BookEntry::parse);
        entries.collect::<Option<_>>().map(Self)
    }

    /// The limit of the search of this position or, failing that, of those one move later.
    pub fn nodes(&self, game: &Game) -> Option<u64> {
        let near = self.0.iter().filter(|it| it.game.stone_count() <= game.stone_count() + 1);
        let near = near.filter(|entry| entry.leads_through(game).is_some());
        near.min_by_key(|entry| entry.game.stone_count()).map(|entry| entry.nodes)
    }

    /// The moves that it has for `game`, best first, without mirror images. A move that only leads
    /// towards a searched position has no score.
    pub fn moves(&self, game: &Game) -> Vec<(Point, Option<Score>)> {
        let (stones, size) = (game.stone_count(), game.rules().size());
        // Each with how far its score is to be trusted. A search after the move saw further.
        let mut found = Vec::new();
        for entry in &self.0 {
            let Some(symmetry) = entry.leads_through(game) else { continue };
            let mut add = |trust, at, score| found.push((trust, symmetry.point(at, size), score));
            match entry.game.moves()[stones..] {
                [] => entry.lines.iter().for_each(|&(at, score)| add(1, at, Some(score))),
                [last] => add(2, last, entry.lines.first().map(|line| -line.1.seen_from(-1))),
                [next, ..] => add(0, next, None),
            }
        }
        found.sort_by_key(|&(trust, ..)| -trust);
        let (mut moves, symmetries) = (Vec::<(Point, Option<Score>)>::new(), game.symmetries());
        for (_, point, score) in found {
            let is_listed = |it: &Symmetry| moves.iter().any(|m| m.0 == it.point(point, size));
            if !symmetries.iter().any(is_listed) {
                moves.push((point, score));
            }
        }
        moves.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
        moves
    }
}
