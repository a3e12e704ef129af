//! Best-first search of the AND/OR tree, run depth-first under thresholds as df-pn is.
//!
//! A node's *cost* is its proof number, but with each leaf counted by how hard the network expects
//! it to be. The attacker takes its cheapest move. The defender takes its dearest, as that is the
//! likeliest to refute the attack, so no disproof numbers are needed.

use super::expand::Expansion;
use super::proof_tree::ProofNode;
use super::prover::{Prover, Stopped};
use crate::game::{Move, Spot, Stone};

/// The room for positions: about 100 MB. When it is full, those that took least work are dropped.
const MAX_POSITIONS: usize = 400_000;
/// The 1 + ε trick: going this far past the second best move saves switching back and forth.
const EPSILON: f32 = 0.25;
/// With more defences than this left, most are idle, and each first tries another's refutation.
const MANY_DEFENCES: usize = 12;
/// Mixes the mode and the moves allowed into a position's key.
const GOAL_KEY: u64 = 0x9b05_688c_2b3e_6c1f;

/// A move whose result is not known yet.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// None is a pass.
    pub spot: Option<Spot>,
    pub cost: f32,
    /// Multiplies the cost of the position after the move, so that an unlikely attack stays dear.
    pub weight: f32,
}

/// A position that is not won. It is lost if the attacker has nothing left to try.
#[derive(Default)]
pub(super) struct OpenNode {
    pub edges: Vec<Edge>,
    /// If only the likeliest moves are listed so far: how many, and the cost of the others.
    pub unlisted: Option<(u16, f32)>,
    /// The defences that are refuted.
    pub refuted: Vec<(Move, ProofNode)>,
    pub is_lost: bool,
    /// The nodes spent on it.
    pub work: u32,
}

/// What is known of a position, for the attacker.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Won(ProofNode),
    Lost,
    /// With its cost.
    Open(f32),
}

impl Prover<'_> {
    /// Searches the current position, with `side` to move, for a win in at most `moves`, until it
    /// is solved or its cost reaches `threshold`. `model` is the proof of a like position.
    pub fn search(
        &mut self,
        side: Stone,
        moves: u32,
        threshold: f32,
        model: Option<ProofNode>,
    ) -> Result<Status, Stopped> {
        if let Some(won) = self.known_win(side, moves) {
            return Ok(Status::Won(won));
        }
        let key = self.key(side) ^ GOAL_KEY.wrapping_mul(u64::from(moves) << 2 | self.mode as u64);
        let start = self.nodes;
        let mut node = match self.table.remove(&key) {
            Some(node) => node,
            None => match self.expand(side, moves, model)? {
                Expansion::Won(won) => return Ok(self.record_win(side, won)),
                Expansion::Lost => OpenNode { is_lost: true, ..OpenNode::default() },
                Expansion::Open(node) => node,
            },
        };
        let status = match (node.is_lost, side == self.attacker) {
            (true, _) => Ok(Status::Lost),
            (_, true) => self.attack(&mut node, moves, threshold),
            (_, false) => self.defend(&mut node, moves, threshold),
        };
        match status {
            Ok(Status::Won(won)) => return Ok(self.record_win(side, won)),
            Ok(Status::Lost) => {
                node = OpenNode { is_lost: true, work: node.work, ..OpenNode::default() }
            }
            _ => {}
        }
        node.work = node.work.saturating_add((self.nodes - start).try_into().unwrap_or(u32::MAX));
        self.table.insert(key, node);
        self.make_room();
        status
    }

    pub fn known_win(&self, side: Stone, moves: u32) -> Option<ProofNode> {
        self.wins.get(&self.key(side)).copied().filter(|&won| self.tree.moves(won) <= moves)
    }

    pub fn record_win(&mut self, side: Stone, won: ProofNode) -> Status {
        self.wins.insert(self.key(side), won);
        Status::Won(won)
    }

    fn attack(
        &mut self,
        node: &mut OpenNode,
        moves: u32,
        threshold: f32,
    ) -> Result<Status, Stopped> {
        let attacker = self.attacker;
        loop {
            let unlisted = node.unlisted.map_or(f32::INFINITY, |it| it.1);
            let (mut best, mut least, mut second) = (None, unlisted, f32::INFINITY);
            for (index, edge) in node.edges.iter().enumerate() {
                if edge.cost < least {
                    (best, second, least) = (Some(index), least, edge.cost);
                } else {
                    second = second.min(edge.cost);
                }
            }
            if node.edges.is_empty() && node.unlisted.is_none() {
                return Ok(Status::Lost);
            } else if least >= threshold {
                return Ok(Status::Open(least));
            }
            let Some(index) = best else {
                self.widen(node, attacker);
                continue;
            };
            let Edge { spot, weight, .. } = node.edges[index];
            let limit = threshold.min(second * (1.0 + EPSILON) + 1.0);
            match self.after(spot, attacker, |this| {
                this.search(!attacker, moves - 1, limit / weight, None)
            })? {
                Status::Won(next) => {
                    let point = spot.expect("the attacker never passes").point(self.rules);
                    return Ok(Status::Won(self.tree.add_attack(point, next)));
                }
                Status::Lost => drop(node.edges.remove(index)),
                Status::Open(cost) => node.edges[index].cost = limit.max(cost * weight),
            }
        }
    }

    fn defend(
        &mut self,
        node: &mut OpenNode,
        moves: u32,
        threshold: f32,
    ) -> Result<Status, Stopped> {
        let attacker = self.attacker;
        loop {
            let unlisted = node.unlisted.map_or(0.0, |it| it.1);
            let total = node.edges.iter().map(|edge| edge.cost).sum::<f32>() + unlisted;
            let dearest = (0..node.edges.len())
                .rev()
                .max_by(|&a, &b| node.edges[a].cost.total_cmp(&node.edges[b].cost));
            let Some(index) = dearest else {
                if node.unlisted.is_none() {
                    return Ok(Status::Won(self.tree.add_defences(&node.refuted)));
                }
                self.widen(node, !attacker);
                continue;
            };
            if total >= threshold {
                return Ok(Status::Open(total));
            }
            let Edge { spot, cost, .. } = node.edges[index];
            let pass = node.refuted.iter().find(|it| it.0 == Move::Pass);
            let model = pass.filter(|_| node.edges.len() > MANY_DEFENCES).map(|it| it.1);
            // However the sum rounds, the defence's own cost must rise.
            let limit = (threshold - total + cost).max(cost * 1.01);
            match self.after(spot, !attacker, |this| this.search(attacker, moves, limit, model))? {
                Status::Won(won) => {
                    node.edges.remove(index);
                    node.refuted.push((self.move_at(spot), won));
                }
                Status::Lost => return Ok(Status::Lost),
                Status::Open(cost) => node.edges[index].cost = cost,
            }
        }
    }

    /// An edge keeps its cost, so a position that is dropped is only searched again if it is needed.
    fn make_room(&mut self) {
        if self.table.len() >= MAX_POSITIONS {
            let mut work: Vec<_> = self.table.values().map(|node| node.work).collect();
            let median = *work.select_nth_unstable(MAX_POSITIONS / 2).1;
            self.table.retain(|_, node| node.work > median);
        }
        if self.wins.len() >= 2 * MAX_POSITIONS {
            self.wins.clear();
        }
    }
}
