//! Proofs of forced wins. Unlike the search, the solver prunes no defence, so a win it reports is
//! real.

mod proof;
mod threats;

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::{Game, Limits, Point, Stone};
use proof::{Budget, Prover};

/// Nodes always allowed for looking for a shorter win; a long proof earns as many again as it took.
const SHORTENING_NODES: u64 = 150_000;

/// What the attacker may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// Continuous fours (VCF).
    Fours,
    /// Open threes and fours (VCT).
    ThreesAndFours,
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proof {
    /// The attacker wins. The line has both sides' moves, with the longest defence found, and ends
    /// with the five, or in renju with the block that is a foul.
    Win(Vec<Point>),
    /// The attacker has no win by those means.
    None,
    /// The limits, or the room for positions, ran out first.
    Unknown,
}

/// A [`Proof`] and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The answer.
    pub proof: Proof,
    /// Stones played and scored.
    pub nodes: u64,
}

/// Whether `attacker` wins `game` by `means`. If the other side is to move, it must already be under
/// threat. `limits.depth` bounds the stones in the line.
///
/// ```
/// use gomoku_engine::{Game, Limits, Means, Proof, Rules, Stone, solve};
/// let game = Game::parse(Rules::default(), "h8a1i8a3j8a5").unwrap();
/// let solution = solve(&game, Stone::Black, Means::Fours, Limits::default(), &false.into());
/// assert!(matches!(solution.proof, Proof::Win(line) if line.len() == 3));
/// ```
pub fn solve(
    game: &Game,
    attacker: Stone,
    means: Means,
    limits: Limits,
    stop: &AtomicBool,
) -> Solution {
    attempt(game, attacker, means, limits, stop, true)
}

/// As [`solve`], but content with the first win that it finds, which may not be the shortest.
pub fn solve_roughly(
    game: &Game,
    attacker: Stone,
    means: Means,
    limits: Limits,
    stop: &AtomicBool,
) -> Solution {
    attempt(game, attacker, means, limits, stop, false)
}

fn attempt(
    game: &Game,
    attacker: Stone,
    means: Means,
    limits: Limits,
    stop: &AtomicBool,
    shorten: bool,
) -> Solution {
    if let Some(outcome) = game.outcome() {
        let won = outcome == crate::Outcome::Win(attacker);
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
    let mut proof = prover.prove(Means::Fours, plies);
    if means != Means::Fours && !matches!(proof, Proof::Win(_)) {
        proof = prover.prove(means, plies);
    }
    prover.budget.nodes = prover.budget.nodes.min(2 * prover.nodes + SHORTENING_NODES);
    while shorten && let Proof::Win(line) = &proof {
        match prover.prove(means, (line.len() as u32).saturating_sub(1)) {
            Proof::Win(shorter) if shorter.len() < line.len() => proof = Proof::Win(shorter),
            _ => break,
        }
    }
    Solution { proof, nodes: prover.nodes }
}
