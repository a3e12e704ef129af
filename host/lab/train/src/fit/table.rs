//! Fitting a table with no network to a few generations of self-play.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use fastrand::Rng;
use gomoku_engine::{Network, Rules, Stone, Weights};

use super::examples::examples;
use super::optimiser::{BATCH, Model, Optimiser};
use super::policy::{self, PolicyExample};
use super::value::{self, ValueExample};
use crate::games::Episode;

/// A table learns from few games, so its targets lean more on their searches than a network's.
const LAMBDA: f32 = 0.7;
const EPOCHS: usize = 4;
const VALUE_RATE: f32 = 0.004;
/// The policy's learning rate, as a multiple of that in a network's fit.
const POLICY_PACE: f32 = 2.0;
/// So few games would be overfitted, so each term has a Gaussian prior around its starting value.
/// These are its standard deviations in logits.
const VALUE_PRIOR: f32 = 0.08;
const POLICY_PRIOR: f32 = 0.3;

pub(crate) type Examples = Vec<(ValueExample, Option<PolicyExample>)>;

pub(crate) fn table_examples(games: &[Episode], rules: Rules) -> Result<Examples> {
    examples(&Vec::from_iter(games), rules, LAMBDA, |labelled, vcf, position| {
        let policy = PolicyExample::of(labelled, vcf, position, false);
        (ValueExample::of(labelled, position.features()), policy)
    })
}

/// `start`, improved on `generations`, or `None` if stopped.
pub(crate) fn fit_table(
    start: &Weights,
    generations: &[&Examples],
    random: &mut Rng,
    stop: &AtomicBool,
) -> Option<Weights> {
    let value: Vec<_> = generations.iter().copied().flatten().map(|it| &it.0).collect();
    let policy = generations.iter().copied().flatten().filter_map(|it| it.1.as_ref()).collect();
    let tables =
        || Stone::BOTH[..Weights::table_count(start.rules())].iter().map(|&it| start.table(it));
    let freeze_times = value::freeze_times(&value);
    let mut values: Model<2> =
        tables().map(|it| value::table_layers(it, &freeze_times, VALUE_RATE)).collect();
    let mut policies: Model<3> = tables().map(|it| policy::layers(it, &Network::ZERO)).collect();
    let penalty = |spread: f32| BATCH as f32 / (spread * spread * value.len().max(BATCH) as f32);
    values.iter_mut().flatten().for_each(|it| it.penalty = penalty(VALUE_PRIOR));
    policies.iter_mut().flatten().for_each(|it| it.penalty = penalty(POLICY_PRIOR));
    let goes_on = &|_| !stop.load(Relaxed);
    let mut values = Optimiser::new(values, value::table_loss, 1.0);
    let mut policies = Optimiser::new(policies, policy::loss, POLICY_PACE);
    values.learn(value, EPOCHS, [0.0, 1.0], random, goes_on)?;
    policies.learn(policy, EPOCHS, [0.0, 1.0], random, goes_on)?;
    Some(Weights::new(start.rules(), |index| {
        let mut table = start.table(Stone::BOTH[index]).clone();
        value::store_table(&values.model[index], &mut table);
        policy::store(&policies.model[index], &mut table, &mut { Network::ZERO });
        table
    }))
}
