//! Fitting a table with no network to a few generations of self-play.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use fastrand::Rng;
use gomoku_engine::{Network, Rules, Stone, Weights};

use super::examples::{Examples, Targets};
use super::optimiser::{BATCH, Model, optimise};
use super::{policy, value};
use crate::games::Episode;

/// A table learns from few games, so its targets lean more on their searches than a network's.
const TARGETS: Targets = Targets { lambda: 0.7, has_policy: true, has_vicinities: false };
const EPOCHS: usize = 4;
const VALUE_RATE: f32 = 0.004;
/// The policy's learning rate, as a multiple of that in a network's fit.
const POLICY_PACE: f32 = 2.0;
/// So few games would be overfitted, so each term has a Gaussian prior around its starting value.
/// These are its standard deviations in logits.
const VALUE_PRIOR: f32 = 0.08;
const POLICY_PRIOR: f32 = 0.3;

pub(crate) fn table_examples(games: &[Episode], rules: Rules) -> Result<Examples> {
    Examples::of(games, rules, TARGETS)
}

/// `start`, improved on `generations`, or `None` if stopped.
pub(crate) fn fit_table(
    start: &Weights,
    generations: &[&Examples],
    random: &mut Rng,
    stop: &AtomicBool,
) -> Option<Weights> {
    let value: Vec<_> = generations.iter().flat_map(|it| &it.value).collect();
    let policy = generations.iter().flat_map(|it| &it.policy).collect();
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
    optimise(&mut values, value, value::table_loss, EPOCHS, 1.0, random, goes_on)?;
    optimise(&mut policies, policy, policy::loss, EPOCHS, POLICY_PACE, random, goes_on)?;
    Some(Weights::new(start.rules(), |index| {
        let mut table = start.table(Stone::BOTH[index]).clone();
        value::store_table(&values[index], &mut table);
        policy::store(&policies[index], &mut table, &mut { Network::ZERO });
        table
    }))
}
