//! Depth-first proof-number search (df-pn) in a [`ThreatSpace`].

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

use super::terms::{Proof, SolveMode};
use super::threat_space::{Expansion, ThreatSpace};
use crate::eval::Weights;
use crate::game::{Game, Point, Spot, Stone, zobrist_key};
use crate::position::{Position, Scorer};

/// The capacity of the transposition table: about 100 MB.
const MAX_POSITIONS: usize = 3_500_000;
/// Nodes between looks at the clock.
const CHECK_PERIOD: u64 = 256;
/// The proof number of a disproved node, and the disproof number of a proved one.
const INFINITE: u32 = u32::MAX;

/// Proof and disproof numbers in negamax form: the least number of leaves still to solve for the
/// side to move to succeed, and for the other side. If one is zero, the other is [`INFINITE`].
#[derive(Clone, Copy)]
struct ProofNumbers {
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

struct OutOfBudget;

/// A position in the proof tree.
#[derive(Clone, Copy)]
struct SolverNode {
    key: u64,
    side: Stone,
    plies_left: u32,
}

impl SolverNode {
    fn after(self, spot: Spot) -> Self {
        let key = self.key ^ zobrist_key(spot, self.side);
        Self { key, side: !self.side, plies_left: self.plies_left.saturating_sub(1) }
    }
}

pub(super) struct Prover<'a> {
    game: &'a Game,
    space: ThreatSpace,
    root_key: u64,
    table: HashMap<u64, ProofNumbers>,
    /// Whether some line failed only for its length.
    hit_depth_limit: bool,
    pub budget: Budget<'a>,
    pub nodes: u64,
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, attacker: Stone, budget: Budget<'a>) -> Self {
        let mut position = Position::new(&Weights::shipped_table(game.rules()));
        position.set(game);
        let root_key = position.key();
        let space = ThreatSpace { position, rules: game.rules(), attacker, mode: SolveMode::Vcf };
        Self {
            game,
            space,
            root_key,
            table: HashMap::new(),
            hit_depth_limit: false,
            budget,
            nodes: 0,
        }
    }

    /// Looks for a win by `mode` in a line of at most `plies` stones.
    pub fn prove(&mut self, mode: SolveMode, plies: u32) -> Proof {
        self.table.clear();
        (self.space.mode, self.hit_depth_limit) = (mode, false);
        let root = SolverNode { key: self.root_key, side: self.game.to_move(), plies_left: plies };
        match self.search(root, INFINITE, INFINITE) {
            Ok(numbers) if self.is_won(root.side, numbers) => Proof::Win(self.line(root)),
            Ok(_) if !self.hit_depth_limit => Proof::None,
            _ => Proof::Unknown,
        }
    }

    fn is_won(&self, side: Stone, numbers: ProofNumbers) -> bool {
        0 == if side == self.space.attacker { numbers.mover } else { numbers.other }
    }

    /// Searches `node` until it is solved or one of its numbers reaches its threshold.
    fn search(
        &mut self,
        node: SolverNode,
        mover_limit: u32,
        other_limit: u32,
    ) -> Result<ProofNumbers, OutOfBudget> {
        let attacking = node.side == self.space.attacker;
        let ended = |won: bool| {
            let (mover, other) = if won == attacking { (0, INFINITE) } else { (INFINITE, 0) };
            ProofNumbers { mover, other, plies: 1 }
        };
        let moves = match self.space.expand(node.side) {
            Expansion::Failed => return Ok(ended(false)),
            Expansion::Won if node.plies_left >= 1 => return Ok(ended(true)),
            Expansion::Open(moves) if node.plies_left >= 2 => moves,
            _ => {
                self.hit_depth_limit = true;
                return Ok(ended(false));
            }
        };
        loop {
            let children: Vec<ProofNumbers> = moves
                .iter()
                .zip(0..)
                .map(|(&spot, rank)| self.numbers(node.after(spot), rank))
                .collect();
            let numbers = self.combine(&children, node.side);
            if numbers.mover >= mover_limit || numbers.other >= other_limit {
                return Ok(numbers);
            }
            let most_proving =
                children.iter().position(|child| child.other == numbers.mover).unwrap_or(0);
            let others = children.iter().enumerate().filter(|&(index, _)| index != most_proving);
            let second_best = others.map(|(_, child)| child.other).min().unwrap_or(INFINITE);
            // The 1 + ε trick: going a quarter past the second best child saves switching back and
            // forth between the two.
            let child_other_limit =
                mover_limit.min(second_best.saturating_add(second_best / 4 + 1));
            let child_mover_limit =
                (other_limit - numbers.other).saturating_add(children[most_proving].mover);

            let (spot, child) = (moves[most_proving], node.after(moves[most_proving]));
            self.count_node()?;
            self.space.position.play(spot, node.side);
            let numbers = self.search(child, child_mover_limit, child_other_limit);
            self.space.position.undo(spot, node.side);
            self.table.insert(child.key, numbers?);
        }
    }

    /// A node's numbers from the table, or else a guess from the rank of the move that leads to it.
    fn numbers(&self, node: SolverNode, rank: u32) -> ProofNumbers {
        let guess = ProofNumbers { mover: 1, other: 1 + rank / 2, plies: 0 };
        self.table.get(&node.key).copied().unwrap_or(guess)
    }

    /// The mover needs one move to work; the other side needs them all to fail.
    fn combine(&self, children: &[ProofNumbers], side: Stone) -> ProofNumbers {
        let mover = children.iter().map(|child| child.other).min().unwrap_or(INFINITE);
        let sum = children.iter().fold(0, |sum: u32, child| sum.saturating_add(child.mover));
        let other = if mover == 0 { INFINITE } else { sum.min(INFINITE - 1) };
        let plies = self.best_child(children, side).map_or(0, |index| children[index].plies + 1);
        ProofNumbers { mover, other, plies }
    }

    /// Of the children that the attacker has won, the shortest if it is to move, else the longest.
    fn best_child(&self, children: &[ProofNumbers], side: Stone) -> Option<usize> {
        let won = (0..children.len()).filter(|&index| self.is_won(!side, children[index]));
        let sign = if side == self.space.attacker { 1 } else { -1 };
        won.min_by_key(|&index| sign * children[index].plies as i32)
    }

    fn count_node(&mut self) -> Result<(), OutOfBudget> {
        let Budget { nodes, deadline, stop } = self.budget;
        let late = || stop.load(Relaxed) || deadline.is_some_and(|end| Instant::now() >= end);
        let due = self.nodes.is_multiple_of(CHECK_PERIOD);
        if self.nodes >= nodes || self.table.len() >= MAX_POSITIONS || due && late() {
            return Err(OutOfBudget);
        }
        self.nodes += 1;
        Ok(())
    }

    /// The main line from a `node` that the attacker has won.
    fn line(&mut self, mut node: SolverNode) -> Vec<Point> {
        let (rules, mut board) = (self.game.rules(), self.game.board().clone());
        let mut played = Vec::new();
        while let Expansion::Open(moves) = self.space.expand(node.side) {
            let children: Vec<_> =
                moves.iter().map(|&spot| self.numbers(node.after(spot), 0)).collect();
            let Some(index) = self.best_child(&children, node.side) else { break };
            self.space.position.play(moves[index], node.side);
            board.set(moves[index].point(rules), Some(node.side));
            played.push((moves[index], node.side));
            node = node.after(moves[index]);
        }
        played.iter().rev().for_each(|&(spot, side)| self.space.position.undo(spot, side));
        let last = board.empty_points().find(|&point| board.wins(point, self.space.attacker));
        played.into_iter().map(|(spot, _)| spot.point(rules)).chain(last).collect()
    }
}
