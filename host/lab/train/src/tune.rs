//! Tuning the search's parameters by SPSA: perturb them all at random, play that set against the
//! opposite perturbation, and move towards the winner.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use gomoku_engine::{Tuning, Weights};

use crate::games::{Contender, GameRunner};

const PAIRS_PER_ROUND: u64 = 2;
/// A parameter is perturbed by this share of its starting value, and by at least one.
const PERTURBATION: f64 = 0.3;
/// Perturbations moved for each game won more than lost. It falls to a third of this by the end.
const PACE: f64 = 0.03;

/// Tunes from `start` over about `games` games of `nodes` nodes a move, and yields the numbers
/// after each round.
pub fn tune(
    weights: &Weights,
    start: Tuning,
    games: u64,
    nodes: u64,
    seed: u64,
) -> impl Iterator<Item = Tuning> {
    let mut values: Vec<f64> = { start }.fields().iter().map(|field| f64::from(*field.1)).collect();
    let sizes: Vec<f64> = values.iter().map(|value| (PERTURBATION * value).max(1.0)).collect();
    let (mut random, rounds) = (Rng::with_seed(seed), games / (2 * PAIRS_PER_ROUND));
    (0..rounds).filter_map(move |round| {
        let delta: Vec<f64> =
            sizes.iter().map(|&size| if random.bool() { size } else { -size }).collect();
        let contenders = [1.0, -1.0].map(|sign| {
            let perturbed = values.iter().zip(&delta).map(|(value, delta)| value + sign * delta);
            Contender { weights, tuning: rounded(perturbed) }
        });
        let runner = GameRunner { nodes, stop: &AtomicBool::new(false), played: &|| () };
        let lead = (runner.play_match(contenders, PAIRS_PER_ROUND, &mut random)?.score() - 0.5)
            * (4 * PAIRS_PER_ROUND) as f64;
        let pace = PACE / (1.0 + 2.0 * round as f64 / rounds as f64);
        for (value, delta) in values.iter_mut().zip(delta) {
            *value = (*value + pace * lead * delta).max(0.0);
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
