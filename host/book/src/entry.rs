//! What is known of one position, and how two sources' knowledge is combined.

use gomoku_engine::{
    Game, Move, OpeningBook, Outcome, Point, Rules, Score, Stone, Symmetry, parse_position,
};
use gomoku_records::{NodeId, Tree};

use crate::key::Position;

/// How many games black won, white won, were drawn, and have no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub [u32; 4]);

impl Tally {
    /// One game.
    pub fn of(outcome: Option<Outcome>) -> Self {
        let mut counts = [0; 4];
        counts[outcome
            .map_or(3, |it| if let Outcome::Win(stone) = it { stone.index() } else { 2 })] = 1;
        Self(counts)
    }

    /// All of them.
    pub fn total(self) -> u64 {
        self.0.into_iter().map(u64::from).sum()
    }

    /// Those that `stone` won.
    pub fn wins(self, stone: Stone) -> u32 {
        self.0[stone.index()]
    }

    /// Those that were drawn.
    pub fn draws(self) -> u32 {
        self.0[2]
    }
}

/// A move of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub played: Move,
    /// The games in which it was played here.
    pub games: Tally,
    /// For the side that plays it. A win or a loss is proved.
    pub score: Option<Score>,
}

impl From<Move> for BookMove {
    fn from(played: Move) -> Self {
        Self { played, games: Tally::default(), score: None }
    }
}

impl BookMove {
    /// A proof outranks an evaluation, and a shorter proof a longer one. Otherwise the later score counts.
    pub fn rescore(&mut self, later: Option<Score>) {
        let scores = [later, self.score].into_iter().flatten();
        self.score = scores.min_by_key(|score| score.plies_to_end().unwrap_or(u32::MAX));
    }
}

/// How a later entry changes an earlier one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    /// Its games are others.
    Add,
    /// Its games may be the same ones, as when an exported book is added again.
    Overlap,
    /// Its comment takes the other's place.
    Rewrite,
}

/// What is known of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Each source's comment, on lines of its own.
    pub comment: String,
    /// Texts on points.
    pub labels: Vec<(Point, String)>,
    /// In the order in which they were added, until they are [ranked](Self::ranked).
    pub moves: Vec<BookMove>,
}

impl Entry {
    /// What the book that ships with the engine has for `game`.
    pub fn shipped(game: &Game) -> Self {
        let book_move = |(point, score)| BookMove { score, ..Move::At(point).into() };
        let moves = OpeningBook::shipped().moves(game).into_iter().map(book_move).collect();
        Self { moves, ..Self::default() }
    }

    /// What `tree` has for `game`'s position, wherever it reaches that.
    pub fn in_tree(tree: &Tree, game: &Game) -> Self {
        let mut entry = Self::default();
        for (node, symmetry) in tree.transpositions(game) {
            let played = tree.children(node).filter_map(|child| tree.played(child));
            let moves = played.filter(|it| it.0 == game.to_move()).map(|it| it.1.into()).collect();
            entry.add(
                Self { moves, ..Self::of_node(tree, node) }.turned(symmetry, game.rules().size()),
            );
        }
        entry
    }

    /// The moves that were played in `game`'s position by `games`: each is its rules, its position as
    /// it is typed, and its result.
    pub fn in_games<'a>(
        games: impl Iterator<Item = (Rules, &'a str, Option<Outcome>)>,
        game: &Game,
    ) -> Self {
        let ((key, symmetry), size) = (Position::of(game).key(), game.rules().size());
        let mut entry = Self::default();
        let mut follow = |text, outcome| {
            let (start, moves) = parse_position(text).ok()?;
            let (mut position, mut stones) =
                (Position::of_diagram(game.rules(), &start)?, start.iter().count());
            moves.into_iter().try_for_each(|played| {
                if stones == game.stone_count() && position.key().0 == key {
                    let one = BookMove { games: Tally::of(outcome), ..played.into() };
                    entry.add(Self::from(one).turned(position.key().1, size));
                }
                stones += usize::from(played != Move::Pass);
                position = position.after(played).filter(|_| stones <= game.stone_count())?;
                Some(())
            })
        };
        for (_, text, outcome) in games.filter(|it| it.0 == game.rules()) {
            follow(text, outcome);
        }
        entry.turned(symmetry.inverse(), size)
    }

    /// A node's comment and labels.
    pub(crate) fn of_node(tree: &Tree, node: NodeId) -> Self {
        Self { comment: tree.remarks(node), labels: tree.labels(node).collect(), moves: Vec::new() }
    }

    /// Takes in what a later source has for the same position, turned the same way.
    pub fn add(&mut self, later: Self) {
        self.merge(later, Merge::Add);
    }

    pub(crate) fn merge(&mut self, later: Self, merge: Merge) {
        let holds =
            |whole: &str, part: &str| format!("\n{whole}\n").contains(&format!("\n{part}\n"));
        if merge == Merge::Rewrite || self.comment.is_empty() {
            self.comment = later.comment;
        } else if later.comment.is_empty() || holds(&self.comment, &later.comment) {
        } else if holds(&later.comment, &self.comment) {
            self.comment = later.comment;
        } else {
            self.comment.extend(["\n", &later.comment]);
        }
        for (point, text) in later.labels {
            match self.labels.iter_mut().find(|label| label.0 == point) {
                Some(label) => label.1 = text,
                None => self.labels.push((point, text)),
            }
        }
        for new in later.moves {
            let Some(old) = self.moves.iter_mut().find(|old| old.played == new.played) else {
                self.moves.push(new);
                continue;
            };
            old.rescore(new.score);
            for (old, new) in old.games.0.iter_mut().zip(new.games.0) {
                *old =
                    if merge == Merge::Overlap { new.max(*old) } else { old.saturating_add(new) };
            }
        }
    }

    /// The same on a board of `size` that is turned by `symmetry`.
    pub(crate) fn turned(mut self, symmetry: Symmetry, size: u8) -> Self {
        self.labels.iter_mut().for_each(|(point, _)| *point = symmetry.point(*point, size));
        self.moves.iter_mut().for_each(|it| it.played = turned(it.played, symmetry, size));
        self
    }

    /// As it is to be shown for `game`. Mirror images become one move, and moves that cannot be played
    /// go. Proved wins come first and losses last, and the others by their games and then their score.
    pub fn ranked(mut self, game: &Game) -> Self {
        for mut new in std::mem::take(&mut self.moves) {
            let point = new.played.point();
            if game.outcome().is_some() || point.is_some_and(|at| game.board().get(at).is_some()) {
                continue;
            }
            let twins = point.map_or(Vec::new(), |point| game.twins(point));
            let is_twin = |old: &Move| old.point().is_some_and(|at| twins.contains(&at));
            new.played =
                self.moves.iter().map(|old| old.played).find(is_twin).unwrap_or(new.played);
            self.add(new.into());
        }
        self.moves.sort_by_key(|BookMove { games, score, .. }| {
            let proof = score.filter(|score| score.plies_to_end().is_some()).unwrap_or_default();
            std::cmp::Reverse((proof, games.total(), *score))
        });
        self
    }

    /// The label on the point of a move in `game`, or else on a mirror image of it.
    pub fn label(&self, played: Move, game: &Game) -> Option<&str> {
        let point = played.point()?;
        let on = |point| self.labels.iter().find(|label| label.0 == point);
        Some(&on(point).or_else(|| game.twins(point).into_iter().find_map(on))?.1)
    }
}

impl From<BookMove> for Entry {
    fn from(one: BookMove) -> Self {
        Self { moves: vec![one], ..Self::default() }
    }
}

pub fn turned(played: Move, symmetry: Symmetry, size: u8) -> Move {
    played.point().map_or(played, |point| Move::At(symmetry.point(point, size)))
}
