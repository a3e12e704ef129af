//! Tuning the search's numbers by simultaneous perturbation (SPSA): nudge them all at random, play
//! the nudged set against its mirror image, and move towards the winner.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use gomoku_engine::{Tuning, Weights};

use crate::games::{Contender, Stage};

const PAIRS_PER_ROUND: u64 = 2;
/// A number is nudged by this share of its starting value, and by at least one.
const NUDGE: f64 = 0.3;
/// Nudges moved for each game won more than lost, at the start; it falls to a third of that.
const PACE: f64 = 0.03;

/// Tunes from `start` over about `games` games of `nodes` nodes a move, and yields the numbers after
/// each round.
pub fn tune(
    weights: &Weights,
    start: Tuning,
    games: u64,
    nodes: u64,
    seed: u64,
) -> impl Iterator<Item = Tuning> {
    let mut values: Vec<f64> = { start }.fields().iter().map(|field| f64::from(*field.1)).collect();
    let nudges: Vec<f64> = values.iter().map(|value| (NUDGE * value).max(1.0)).collect();
    let (mut random, rounds) = (Rng::with_seed(seed), games / (2 * PAIRS_PER_ROUND));
    (0..rounds).filter_map(move |round| {
        let nudge: Vec<f64> =
            nudges.iter().map(|&size| if random.bool() { size } else { -size }).collect();
        let contenders = [1.0, -1.0].map(|sign| {
            let nudged = values.iter().zip(&nudge).map(|(value, nudge)| value + sign * nudge);
            Contender { weights, tuning: rounded(nudged) }
        });
        let stage = Stage { nodes, stop: &AtomicBool::new(false), played: &|| () };
        let lead = (stage.duel(contenders, PAIRS_PER_ROUND, &mut random)?.score() - 0.5)
            * (4 * PAIRS_PER_ROUND) as f64;
        let pace = PACE / (1.0 + 2.0 * round as f64 / rounds as f64);
        for (value, nudge) in values.iter_mut().zip(nudge) {
            *value = (*value + pace * lead * nudge).max(0.0);
        }
        Some(rounded(values.iter().copied()))
    })
}

fn rounded(values: impl Iterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::default();
    for ((_, field, range), value) in tuning.fields().into_iter().zip(values) {
        *field = (value.round() as i32).clamp(*range.start(), *range.end());
    }
    tuning
}
