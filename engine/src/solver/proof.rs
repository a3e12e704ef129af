//! Depth-first proof-number search over a threat sequence.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

use super::threats::{Sequence, Standing};
use super::{Means, Proof};
use crate::set_up::set_up;
use crate::{Game, ModelScorer, Point, Scorer, Spot, Stone, Weights, stone_key};

/// The most positions remembered, which take about 100 MB.
const MAX_POSITIONS: usize = 3_500_000;
/// Nodes between looks at the clock.
const CHECK_PERIOD: u64 = 256;
/// The effort needed to do the impossible.
const NEVER: u32 = u32::MAX;

/// How much effort a position's side to move seems to need to get its way, and how much the other
/// side does. Zero for one is [`NEVER`] for the other.
#[derive(Clone, Copy)]
struct Effort {
    mover: u32,
    other: u32,
    /// Once the attacker has won: stones left in the line.
    plies: u32,
}

pub(super) struct Budget<'a> {
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a AtomicBool,
}

struct Spent;

/// A position in the sequence.
#[derive(Clone, Copy)]
struct Place {
    key: u64,
    side: Stone,
    plies_left: u32,
}

impl Place {
    fn after(self, spot: Spot) -> Self {
        let key = self.key ^ stone_key(spot, self.side);
        Self { key, side: !self.side, plies_left: self.plies_left.saturating_sub(1) }
    }
}

pub(super) struct Prover<'a> {
    game: &'a Game,
    sequence: Sequence,
    root_key: u64,
    known: HashMap<u64, Effort>,
    /// Whether some line failed only for its length.
    cut_short: bool,
    pub budget: Budget<'a>,
    pub nodes: u64,
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, attacker: Stone, budget: Budget<'a>) -> Self {
        let mut scorer = ModelScorer::new(&Weights::built_in(game.rules()));
        let root_key = set_up(&mut scorer, game);
        let sequence = Sequence { scorer, rules: game.rules(), attacker, means: Means::Fours };
        Self { game, sequence, root_key, known: HashMap::new(), cut_short: false, budget, nodes: 0 }
    }

    /// Looks for a win by `means` in a line of at most `plies` stones.
    pub fn prove(&mut self, means: Means, plies: u32) -> Proof {
        self.known.clear();
        (self.sequence.means, self.cut_short) = (means, false);
        let root = Place { key: self.root_key, side: self.game.to_move(), plies_left: plies };
        match self.search(root, NEVER, NEVER) {
            Ok(effort) if self.is_won(root.side, effort) => Proof::Win(self.line(root)),
            Ok(_) if !self.cut_short => Proof::None,
            _ => Proof::Unknown,
        }
    }

    fn is_won(&self, side: Stone, effort: Effort) -> bool {
        0 == if side == self.sequence.attacker { effort.mover } else { effort.other }
    }

    /// Works on `place` until it is settled or one of its efforts reaches its limit.
    fn search(
        &mut self,
        place: Place,
        mover_limit: u32,
        other_limit: u32,
    ) -> Result<Effort, Spent> {
        let attacking = place.side == self.sequence.attacker;
        let ended = |won: bool| {
            let (mover, other) = if won == attacking { (0, NEVER) } else { (NEVER, 0) };
            Effort { mover, other, plies: 1 }
        };
        let moves = match self.sequence.standing(place.side) {
            Standing::Failed => return Ok(ended(false)),
            Standing::Won if place.plies_left >= 1 => return Ok(ended(true)),
            Standing::Open(moves) if place.plies_left >= 2 => moves,
            _ => {
                self.cut_short = true;
                return Ok(ended(false));
            }
        };
        loop {
            let children: Vec<Effort> = moves
                .iter()
                .zip(0..)
                .map(|(&spot, rank)| self.effort(place.after(spot), rank))
                .collect();
            let effort = self.combine(&children, place.side);
            if effort.mover >= mover_limit || effort.other >= other_limit {
                return Ok(effort);
            }
            let easiest =
                children.iter().position(|child| child.other == effort.mover).unwrap_or(0);
            let rivals = children.iter().enumerate().filter(|&(index, _)| index != easiest);
            let rival = rivals.map(|(_, child)| child.other).min().unwrap_or(NEVER);
            // Going a quarter past the rival saves switching back and forth between the two.
            let child_other_limit = mover_limit.min(rival.saturating_add(rival / 4 + 1));
            let child_mover_limit =
                (other_limit - effort.other).saturating_add(children[easiest].mover);

            let (spot, child) = (moves[easiest], place.after(moves[easiest]));
            self.count_node()?;
            self.sequence.scorer.play(spot, place.side);
            let effort = self.search(child, child_mover_limit, child_other_limit);
            self.sequence.scorer.undo(spot, place.side);
            self.known.insert(child.key, effort?);
        }
    }

    /// What is known of a position, or a guess from the rank of the move that leads to it.
    fn effort(&self, place: Place, rank: u32) -> Effort {
        let guess = Effort { mover: 1, other: 1 + rank / 2, plies: 0 };
        self.known.get(&place.key).copied().unwrap_or(guess)
    }

    /// The mover needs one move to work; the other side needs them all to fail.
    fn combine(&self, children: &[Effort], side: Stone) -> Effort {
        let mover = children.iter().map(|child| child.other).min().unwrap_or(NEVER);
        let sum = children.iter().fold(0, |sum: u32, child| sum.saturating_add(child.mover));
        let other = if mover == 0 { NEVER } else { sum.min(NEVER - 1) };
        let plies = self.best_child(children, side).map_or(0, |index| children[index].plies + 1);
        Effort { mover, other, plies }
    }

    /// Of the children that the attacker has won, the shortest if it is to move, else the longest.
    fn best_child(&self, children: &[Effort], side: Stone) -> Option<usize> {
        let won = (0..children.len()).filter(|&index| self.is_won(!side, children[index]));
        let sign = if side == self.sequence.attacker { 1 } else { -1 };
        won.min_by_key(|&index| sign * children[index].plies as i32)
    }

    fn count_node(&mut self) -> Result<(), Spent> {
        let Budget { nodes, deadline, stop } = self.budget;
        let late = || stop.load(Relaxed) || deadline.is_some_and(|end| Instant::now() >= end);
        let due = self.nodes.is_multiple_of(CHECK_PERIOD);
        if self.nodes >= nodes || self.known.len() >= MAX_POSITIONS || due && late() {
            return Err(Spent);
        }
        self.nodes += 1;
        Ok(())
    }

    /// The main line from a `place` that the attacker has won.
    fn line(&mut self, mut place: Place) -> Vec<Point> {
        let (rules, mut board) = (self.game.rules(), self.game.board().clone());
        let mut played = Vec::new();
        while let Standing::Open(moves) = self.sequence.standing(place.side) {
            let children: Vec<_> =
                moves.iter().map(|&spot| self.effort(place.after(spot), 0)).collect();
            let Some(index) = self.best_child(&children, place.side) else { break };
            self.sequence.scorer.play(moves[index], place.side);
            board.set(moves[index].point(rules), Some(place.side));
            played.push((moves[index], place.side));
            place = place.after(moves[index]);
        }
        played.iter().rev().for_each(|&(spot, side)| self.sequence.scorer.undo(spot, side));
        let last = board.empty_points().find(|&point| board.wins(point, self.sequence.attacker));
        played.into_iter().map(|(spot, _)| spot.point(rules)).chain(last).collect()
    }
}
