//! Makes a proof shorter, and shows where none can be.

use super::best_first::Status;
use super::proof_tree::ProofNode;
use super::prover::{Prover, Stopped};
use crate::game::Stone;

/// The nodes of the first turn at either end. Each turn has twice the last one's.
const FIRST_TURN_NODES: u64 = 10_000;
/// The share of the budget for shortening the whole proof. The rest is for its main line.
const ROOT_SHARE: f64 = 0.8;
/// The most nodes for one attempt to shorten the answer to a defence on the main line.
const LINE_NODES: u64 = 30_000;

impl Prover<'_> {
    /// Settles whether the current position is won in at most `moves`.
    pub fn decide(&mut self, side: Stone, moves: u32) -> Result<Option<ProofNode>, Stopped> {
        match self.search(side, moves, f32::INFINITY, None)? {
            Status::Won(won) => Ok(Some(won)),
            Status::Lost => Ok(None),
            Status::Open(_) => Err(Stopped),
        }
    }

    /// The shortest proof that the budget gives, and the least length that is not ruled out.
    pub fn shorten(&mut self, side: Stone, proof: ProofNode) -> (ProofNode, u32) {
        let (proof, least) =
            self.within(u64::MAX, ROOT_SHARE, |this| this.shorten_node(side, proof));
        (self.shorten_line(side, proof).unwrap_or(proof), least)
    }

    /// Takes turns at the least length that is not ruled out, and at one move less than the proof.
    fn shorten_node(&mut self, side: Stone, mut proof: ProofNode) -> (ProofNode, u32) {
        let (mut least, mut nodes, mut is_from_below) = (1, FIRST_TURN_NODES, true);
        while least < self.tree.moves(proof) && !self.is_spent() {
            let moves = if is_from_below { least } else { self.tree.moves(proof) - 1 };
            match self.within(nodes, 1.0, |this| this.decide(side, moves)) {
                Ok(Some(shorter)) => proof = shorter,
                Ok(None) => least = moves + 1,
                Err(Stopped) if is_from_below => is_from_below = false,
                Err(Stopped) => (nodes, is_from_below) = (nodes.saturating_mul(2), true),
            }
        }
        (proof, least)
    }

    /// A weak defence may seem the longest only because its answer is slow. So this shortens the
    /// answer to the longest defence until one stays so, and goes on down that one.
    fn shorten_line(&mut self, side: Stone, proof: ProofNode) -> Result<ProofNode, Stopped> {
        if self.tree.moves(proof) <= 2 {
            return Ok(proof);
        } else if side == self.attacker {
            let (played, next) = self.tree.children(proof)[0];
            let next =
                self.after(self.spot_of(played), side, |this| this.shorten_line(!side, next))?;
            return Ok(self.tree.add_attack(self.tree.attack(proof).0, next));
        }
        let mut defences = self.tree.children(proof).to_vec();
        let mut rounds = vec![0; defences.len()];
        while let Some(index) = self.tree.longest(&defences).filter(|&index| rounds[index] < 2) {
            let (played, answer) = defences[index];
            // The answer to a pass may stand for moves that are not listed, which a new one would not.
            let Some(spot) = self.spot_of(played) else { break };
            let shorter = self.after(spot, side, |this| match rounds[index] {
                0 => Ok(this.within(LINE_NODES, 0.5, |this| this.shorten_node(!side, answer)).0),
                _ => this.shorten_line(!side, answer),
            });
            let Ok(shorter) = shorter else { break };
            (defences[index].1, rounds[index]) = (shorter, rounds[index] + 1);
        }
        Ok(self.tree.add_defences(&defences))
    }
}
