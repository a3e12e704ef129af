//! Proofs of forced wins. Unlike the search, the solver prunes no defence, so a win it reports is
//! real.

mod proof_number;
mod terms;
mod threat_space;

pub use terms::{Proof, SolveMode};

use std::sync::atomic::AtomicBool;

use web_time::Instant;

use crate::game::{Game, Outcome, Stone};
use crate::search::Limits;
use proof_number::{Budget, Prover};

/// The budget for shortening a win: this many nodes, plus as many as the first proof took.
const SHORTENING_NODES: u64 = 150_000;

/// A [`Proof`] and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The answer.
    pub proof: Proof,
    /// Stones played and scored.
    pub nodes: u64,
}

/// Whether `attacker` has a forced win by the threats that `mode` allows. If the other side is to
/// move, it must already be under threat. `limits.depth` bounds the stones in the line.
///
/// ```
/// use gomoku_engine::{Game, Limits, SolveMode, Proof, Rules, Stone, solve};
/// let game = Game::parse(Rules::default(), "h8a1i8a3j8a5").unwrap();
/// let solution = solve(&game, Stone::Black, SolveMode::Vcf, Limits::default(), &false.into());
/// assert!(matches!(solution.proof, Proof::Win(line) if line.len() == 3));
/// ```
pub fn solve(
    game: &Game,
    attacker: Stone,
    mode: SolveMode,
    limits: Limits,
    stop: &AtomicBool,
) -> Solution {
    prove(game, attacker, mode, limits, stop, true)
}

/// As [`solve`], but content with the first win that it finds, which may not be the shortest.
pub fn solve_any(
    game: &Game,
    attacker: Stone,
    mode: SolveMode,
    limits: Limits,
    stop: &AtomicBool,
) -> Solution {
    prove(game, attacker, mode, limits, stop, false)
}

fn prove(
    game: &Game,
    attacker: Stone,
    mode: SolveMode,
    limits: Limits,
    stop: &AtomicBool,
    shorten: bool,
) -> Solution {
    if let Some(outcome) = game.outcome() {
        let won = outcome == Outcome::Win(attacker);
        return Solution {
            proof: if won { Proof::Win(Vec::new()) } else { Proof::None },
            nodes: 0,
        };
    }
    let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
    let budget = Budget { nodes: limits.nodes.unwrap_or(u64::MAX), deadline, stop };
    let mut prover = Prover::new(game, attacker, budget);
    let plies = limits.depth.unwrap_or(u32::MAX);

    // Fours alone are quick to try, and a win by them is the easier to follow.
    let mut proof = prover.prove(SolveMode::Vcf, plies);
    if mode != SolveMode::Vcf && !matches!(proof, Proof::Win(_)) {
        proof = prover.prove(mode, plies);
    }
    prover.budget.nodes = prover.budget.nodes.min(2 * prover.nodes + SHORTENING_NODES);
    while shorten && let Proof::Win(line) = &proof {
        match prover.prove(mode, (line.len() as u32).saturating_sub(1)) {
            Proof::Win(shorter) if shorter.len() < line.len() => proof = Proof::Win(shorter),
            _ => break,
        }
    }
    Solution { proof, nodes: prover.nodes }
}
