//! Proofs of forced wins. Unlike the search, the solver prunes no defence, and keeps the answer to
//! each. The defender may also pass.
//!
//! [`best_first`] chooses which position to [`expand`] next, by the [`costs`] that the network gives.
//! [`vcf`] finds the wins and threats at the leaves, and [`threat_space`] the defences to those.

mod best_first;
mod costs;
mod expand;
mod proof_tree;
mod prover;
mod shorten;
mod simulation;
mod terms;
mod threat_space;
mod vcf;

pub use proof_tree::{ProofNode, ProofTree};
pub use terms::{Problem, Proof, Solution, SolveMode};

use std::sync::atomic::AtomicBool;

use crate::game::{Game, Outcome, Stone};
use crate::position::Position;
use crate::search::Limits;
use best_first::Status;
pub(crate) use prover::Proofs;
use prover::{Prover, UNLIMITED};

/// The nodes of the first turn of the search by any moves. Each turn has twice the last one's.
const FIRST_TURN_NODES: u64 = 8000;
/// Each of the other two gets one part in this many.
const SIDE_TURN_PARTS: u64 = 6;
/// A win of this many moves is soon found or ruled out.
const SHORT_WIN: u32 = 4;
/// Once there is no VCT and its turns are longer than this, an impatient search by any moves gives
/// up at this cost.
const PATIENT_NODES: u64 = 200_000;
const HOPELESS: f32 = 400.0;

/// Answers `problem` for `game`, with `position` as the guide.
pub(crate) fn solve(
    position: &mut Position,
    proofs: &mut Proofs,
    game: &Game,
    problem: &Problem,
    limits: Limits,
    stop: &AtomicBool,
) -> Solution {
    let (side, attacker) = (game.to_move(), problem.attacker);
    // The proofs that are kept may use any move.
    let is_free = problem.mode == SolveMode::Any && problem.excluded.is_empty();
    let proofs = if is_free { proofs } else { &mut Proofs::default() };
    let mut prover = Prover::new(position, proofs, game, problem, limits, stop);
    let moves = limits.depth.map_or(UNLIMITED, |plies| {
        (plies.saturating_add((side == attacker).into()) / 2).min(UNLIMITED)
    });
    let found = match game.outcome() {
        Some(Outcome::Win(winner)) if winner == attacker => Ok(prover.tree.add_end()),
        Some(_) => Err(Some(problem.mode)),
        None => prover.find_win(side, moves, problem.is_patient),
    };
    let (proof, tree, least_moves) = match found {
        Ok(won) => {
            let shorten = |prover: &mut Prover| prover.shorten(side, won);
            let (won, least) = prover.within(problem.shortening_nodes, 1.0, shorten);
            let tree = prover.tree.subtree(won);
            (Proof::Win(tree.line(game, attacker)), Some(tree), least)
        }
        Err(ruled_out) => {
            let least = if ruled_out == Some(problem.mode) { moves + 1 } else { 1 };
            let ruled_out = ruled_out.filter(|_| moves == UNLIMITED || game.outcome().is_some());
            (ruled_out.map_or(Proof::Unknown, Proof::None), None, least)
        }
    };
    Solution { proof, tree, least_moves, nodes: prover.nodes }
}

impl Prover<'_> {
    /// A win in at most `moves`, or else the widest mode that is ruled out.
    ///
    /// A search by any moves finds wins soonest, but seldom ends if there is none, and can overlook a
    /// short win that the network dislikes. So it takes turns with one by threats alone, and with one
    /// for short wins.
    fn find_win(
        &mut self,
        side: Stone,
        moves: u32,
        is_patient: bool,
    ) -> Result<ProofNode, Option<SolveMode>> {
        let (wanted, mut ruled_out, mut nodes) = (self.mode, None, FIRST_TURN_NODES);
        loop {
            let may_give_up = ruled_out.is_some() && !is_patient && nodes > PATIENT_NODES;
            let threshold = if may_give_up { HOPELESS } else { f32::INFINITY };
            match self.within(nodes, 1.0, |this| this.search(side, moves, threshold, None)) {
                Ok(Status::Won(won)) => return Ok(won),
                Ok(Status::Lost) => return Err(Some(wanted)),
                Ok(Status::Open(_)) => return Err(ruled_out),
                Err(_) if self.is_spent() => return Err(ruled_out),
                Err(_) => {}
            }
            let mut side_turn = |mode, moves| {
                self.mode = mode;
                let decided =
                    self.within(nodes / SIDE_TURN_PARTS, 1.0, |this| this.decide(side, moves));
                self.mode = wanted;
                decided
            };
            if let Ok(Some(won)) = side_turn(wanted, moves.min(SHORT_WIN)) {
                return Ok(won);
            }
            if wanted == SolveMode::Any && ruled_out.is_none() {
                match side_turn(SolveMode::Vct, moves) {
                    Ok(Some(won)) => return Ok(won),
                    Ok(None) => ruled_out = Some(SolveMode::Vct),
                    Err(_) => {}
                }
            }
            nodes = nodes.saturating_mul(2);
        }
    }
}
