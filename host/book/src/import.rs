//! Adding a game file's trees to a book.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use gomoku_engine::{Move, Score};
use gomoku_records::{NodeId, Record, Tree};

use crate::entry::Merge;
use crate::export::{BOOK, GAMES, SCORE};
use crate::key::{Position, hash};
use crate::{Additions, BookMove, Entry, Error, Tally};

/// What has been added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Moves, whether or not the book had them.
    pub moves: usize,
    /// Games that it did not have.
    pub games: usize,
    /// Games that it had.
    pub known_games: usize,
    /// Lines that are left out from a move that cannot be played.
    pub broken_lines: usize,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.games += other.games;
        self.known_games += other.known_games;
        self.broken_lines += other.broken_lines;
    }
}

/// The hash of a game's rules, moves and result.
fn hash_of_play(record: &Record) -> u64 {
    let (game, rules) = (&record.game, record.game.rules());
    let result = record.outcome().map(|outcome| outcome.to_string()).unwrap_or_default();
    hash(&format!("{} {} {} {game} {result}", rules.rule(), rules.size(), rules.win()))
}

impl Additions {
    /// Has no copy of this game counted, since it is counted elsewhere.
    pub fn ignore_game(&mut self, record: &Record) {
        self.foreign_games.insert(hash_of_play(record));
    }

    /// Adds the trees of one file, each with its main line. That counts as a game, unless it has
    /// variations and no result. A game that an earlier file had too is not counted again.
    ///
    /// # Errors
    /// If the book is full.
    pub fn add_file(
        &mut self,
        trees: impl Iterator<Item = (Tree, Record)>,
    ) -> Result<Counts, Error> {
        let (mut counts, mut copies) = (Counts::default(), BTreeMap::<u64, u32>::new());
        for (tree, record) in trees {
            counts += self.add_tree(&tree)?;
            let is_study = record.outcome().is_none() && tree.has_variations();
            if is_study || tree.info(BOOK).is_some() || record.game.history().is_empty() {
                continue;
            }
            let (play, [black, white]) = (hash_of_play(&record), &record.players);
            let game =
                hash(&format!("{play}\n{black}\n{white}\n{}", tree.date().unwrap_or_default()));
            // Within one file, a game that comes twice was played twice.
            let copy = copies.entry(game).and_modify(|copy| *copy += 1).or_default();
            let game = game.wrapping_add((*copy).into());
            if !self.foreign_games.contains(&play) && self.games.insert(game) {
                self.add_line(&record.game, Some(record.outcome()))?;
                counts.games += 1;
            } else {
                counts.known_games += 1;
            }
        }
        Ok(counts)
    }

    /// Adds every line of `tree`, with its comments and labels. None counts as a game.
    ///
    /// # Errors
    /// If the book is full.
    pub fn add_tree(&mut self, tree: &Tree) -> Result<Counts, Error> {
        // Each node comes with the position before it.
        let (mut counts, mut due) = (Counts::default(), vec![(NodeId::ROOT, None)]);
        while let Some((node, before)) = due.pop() {
            due.extend(tree.next_sibling(node).map(|sibling| (sibling, before)));
            let has_properties = tree.has_properties(node);
            let position = match before {
                Some(before) if !(has_properties && tree.edits_board(node)) => {
                    self.add_node_move(tree, node, before)?
                }
                _ => tree.game_at(node).ok().map(|game| self.add_line(&game, None)).transpose()?,
            };
            let Some(position) = position else {
                counts.broken_lines += 1;
                continue;
            };
            counts.moves += usize::from(tree.has_move(node));
            let notes = has_properties.then(|| Entry::of_node(tree, node));
            if let Some(notes) = notes.filter(|notes| *notes != Entry::default()) {
                self.add_entry(&position, notes, Merge::Add)?;
            }
            due.extend(tree.children(node).next().map(|child| (child, Some(position))));
        }
        Ok(counts)
    }

    /// Adds `node`'s move if it has one, and gives the position after it, unless it cannot be played.
    fn add_node_move(
        &mut self,
        tree: &Tree,
        node: NodeId,
        before: Position,
    ) -> Result<Option<Position>, Error> {
        let Some((stone, played)) = tree.played(node) else {
            return Ok((!tree.has_move(node)).then_some(before));
        };
        let is_in_turn = stone == before.to_move;
        let on_turn = if is_in_turn { Some(before) } else { before.after(Move::Pass) };
        let Some((on_turn, after)) = on_turn.and_then(|it| Some((it, it.after(played)?))) else {
            return Ok(None);
        };
        if !is_in_turn {
            self.add_move(&before, Move::Pass.into(), Merge::Add)?;
        }
        let mut new = BookMove::from(played);
        if tree.has_properties(node) {
            let value = |name| tree.values(node, name).next().unwrap_or_default();
            let counts: Option<Vec<u32>> =
                value(GAMES).split(':').map(|it| it.parse().ok()).collect();
            new.games = Tally(counts.and_then(|it| it.try_into().ok()).unwrap_or_default());
            let score = value(SCORE).parse().ok().map(Score);
            new.score = score.filter(|score| (-Score::WIN..=Score::WIN).contains(score));
        }
        self.add_move(&on_turn, new, Merge::Overlap)?;
        Ok(Some(after))
    }
}
