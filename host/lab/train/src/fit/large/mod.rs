//! Fitting the large network.

mod example;
mod layers;
mod loss;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use fastrand::Rng;
use gomoku_engine::{LargeNetwork, LargeWeights, Lines, Stone, Weights};

use super::examples::examples;
use super::optimiser::{Loss, Optimiser};
use super::run::{Fit, Fitted, LAMBDA};
use super::stream::{Extract, Stream};
use crate::any_weights::AnyWeights;
use example::Example;

pub(super) fn fit(
    fit: &Fit,
    start: &LargeWeights,
    stream: &Stream,
    progress: &dyn Fn(f32) -> bool,
) -> Result<Fitted> {
    ensure!(!fit.keeps_policy, "the large network's policy cannot be kept apart from its value");
    let (rules, random) = (start.rules(), &mut Rng::with_seed(fit.seed));
    let extract: Extract<Example> = &|games, rules, _| {
        let lines = Lines::new(rules);
        examples(games, rules, LAMBDA, |labelled, vcf, at| Example::of(labelled, vcf, at, &lines))
    };
    let first = |&stone: &Stone| match start.network(stone) {
        zero if *zero == LargeNetwork::zero(zero.groups) => {
            layers::of(&layers::random_network(zero.groups, random))
        }
        network => layers::of(network),
    };
    let model = Stone::BOTH[..Weights::table_count(rules)].iter().map(first).collect();
    // Only the gradient matters in a step.
    let loss: Loss<Example, _> =
        |example, model, gradient| loss::losses(example, model, gradient)[0];
    let mut optimiser =
        Optimiser::new(model, loss, fit.pace).without_repeats(fit.epochs * stream.positions);
    let positions = stream.train(fit.epochs, random, extract, |chunk, passes, span, random| {
        optimiser.learn(chunk.iter().collect(), passes, span, random, progress);
    })?;

    let model = optimiser.model;
    let weights =
        AnyWeights::Large(LargeWeights::new(rules, |index| layers::network(&model[index])));
    let [value_loss, policy_loss] = stream.measure(extract, |example| {
        let [value, policy] = loss::losses(example, &model, None);
        [Some(value), (!example.policy.is_empty()).then_some(policy)]
    })?;
    Ok(Fitted { weights, games: stream.games, positions, value_loss, policy_loss })
}
