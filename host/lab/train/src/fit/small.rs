//! Fitting the small network. Its value and its policy share no weights, so each has its own
//! optimiser.

use anyhow::{Result, ensure};
use fastrand::Rng;
use gomoku_engine::{Network, PatternValues, ShapeTable, Stone, Weights};

use super::examples::examples;
use super::optimiser::Optimiser;
use super::policy::{self, PolicyExample};
use super::run::{Fit, Fitted, LAMBDA};
use super::stream::{Extract, Stream};
use super::value::{self, ValueExample};
use crate::any_weights::AnyWeights;

/// The policy has few weights, and its examples take long to make, so it learns from about this many
/// times...
const POLICY_EPOCHS: usize = 3;
/// ...at most this many positions.
const POLICY_POSITIONS: usize = 1_000_000;

type Example = (ValueExample, Option<PolicyExample>);

pub(super) fn fit(
    fit: &Fit,
    start: &Weights,
    stream: &Stream,
    progress: &dyn Fn(f32) -> bool,
) -> Result<Fitted> {
    let random = &mut Rng::with_seed(fit.seed);
    let is_untrained = *start == Weights::zero(start.rules());
    ensure!(
        !(fit.keeps_policy && is_untrained),
        "there is no policy to keep: name one with --weights"
    );
    let mut colours = first_weights(start, is_untrained, random);
    let policy_examples = POLICY_EPOCHS * POLICY_POSITIONS.min(stream.positions);
    let policy_share = policy_examples as f32 / (fit.epochs * stream.positions) as f32;
    let extract: Extract<Example> = &|games, rules, mut random| {
        examples(games, rules, LAMBDA, |labelled, vcf, position| {
            let has_policy = !fit.keeps_policy && random.f32() < policy_share;
            let policy = has_policy.then(|| PolicyExample::of(labelled, vcf, position, true));
            (ValueExample::of(labelled, position.features()), policy.flatten())
        })
    };

    let model = colours.iter().map(|(table, network)| policy::layers(table, network)).collect();
    let (mut values, mut policies) = (None, Optimiser::new(model, policy::loss, fit.pace));
    // Weights that the fabric can load stay so.
    let tied = |layers| if start.are_tied() { layers } else { &[][..] };
    policies.tied = tied(policy::TIED);
    let positions = stream.train(fit.epochs, random, extract, |chunk, passes, span, random| {
        let value: Vec<_> = chunk.iter().map(|it| &it.0).collect();
        let values = values.get_or_insert_with(|| {
            let freeze_times = value::freeze_times(&value);
            let model = colours.iter().map(|(a, b)| value::layers(a, b, &freeze_times)).collect();
            Optimiser::new(model, value::loss, fit.pace)
        });
        values.tied = tied(value::TIED);
        values.learn(value, passes, span, random, progress);
        let policy = chunk.iter().filter_map(|it| it.1.as_ref()).collect();
        policies.learn(policy, passes, span, random, &|_| true);
    })?;
    let (values, policies) = (values.map(|it| it.model).unwrap_or_default(), policies.model);
    for (((table, network), value), policy) in colours.iter_mut().zip(&values).zip(&policies) {
        value::store(value, table, network);
        policy::store(policy, table, network);
    }

    let weights = Weights::new(start.rules(), |index| colours[index].0.clone())
        .with_networks(|index| colours[index].1.clone());
    let [value_loss, policy_loss] = stream.measure(extract, |(value, policy)| {
        let policy = policy.as_ref().map(|it| policy::loss(it, &policies, None));
        [Some(value::loss(value, &values, None)), policy]
    })?;
    let weights = AnyWeights::Small(weights);
    Ok(Fitted { weights, games: stream.games, positions, value_loss, policy_loss })
}

/// A table with no network gets a random one, and the untrained start also a plain policy.
fn first_weights(
    start: &Weights,
    is_untrained: bool,
    random: &mut Rng,
) -> Vec<(ShapeTable, Network)> {
    let random_network = value::random_network(random);
    let first = |&stone: &Stone| {
        let mut table = start.table(stone).clone();
        if is_untrained {
            table = PatternValues::GUESS.weights(start.rules()).table(stone).clone();
            table.shapes.iter_mut().for_each(|shape| (shape.own_value, shape.foe_value) = (0, 0));
        }
        (table, start.network(stone).unwrap_or(&random_network).clone())
    };
    Stone::BOTH[..Weights::table_count(start.rules())].iter().map(first).collect()
}
