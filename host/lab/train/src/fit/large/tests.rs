//! The network in floating point against finite differences and against the engine's integers.

use fastrand::Rng;
use gomoku_engine::{
    LargeWeights, Lines, MoveFilter, MoveScores, Position, Rule, Rules, Score, Scorer, Stone,
};

use super::example::Example;
use super::layers::{self, LAYERS};
use super::loss::{VALUE_WEIGHT, losses};
use crate::fit::aligned::Aligned;
use crate::fit::examples::{examples, listed_moves};
use crate::fit::layer::Layer;
use crate::fit::optimiser::Model;
use crate::fit::value::divergence;
use crate::games::Episode;

/// Renju's shipped network, and each position of a game with that network's losses in the engine.
fn set_up() -> (Model<LAYERS>, Vec<(Example, [f32; 2])>) {
    let rules = Rules::new(Rule::Renju, 15, 5).unwrap();
    let weights = LargeWeights::shipped(rules).unwrap();
    let (moves, choices) = ("h8h9h6i10i6i9g9g8j11i7".into(), "i10i6i9g9g8j11i7".into());
    let game = Episode { moves, choices, scores: vec![150; 7], policies: Vec::new() };
    let (lines, mut engine) = (Lines::new(rules), Position::large(&weights));
    let all = examples(&[&game], rules, 0.0, |labelled, vcf, position| {
        let (side, listed) = (labelled.game.to_move(), listed_moves(labelled, vcf, position));
        engine.set(labelled.game);
        let value =
            divergence(labelled.target, Score::expectation(engine.evaluate(side).evaluation));
        let mut moves = engine.moves(side, MoveFilter::All);
        moves.retain(|it| listed.contains(&it.spot));
        let odds = |score: u8| (f32::from(score) / MoveScores::PER_LOGIT as f32).exp();
        let is_chosen = |point| labelled.policy.shares().any(|it| it.0 == point);
        let chosen = moves.iter().find(|it| is_chosen(it.spot.point(rules))).unwrap();
        let policy =
            (moves.iter().map(|it| odds(it.policy)).sum::<f32>() / odds(chosen.policy)).ln();
        (Example::of(labelled, vcf, position, &lines), [value, policy])
    });
    (Stone::BOTH.map(|stone| layers::of(weights.network(stone))).into(), all.unwrap())
}

#[test]
fn the_losses_are_those_of_the_engine() {
    let (model, examples) = set_up();
    assert_eq!(examples.len(), 7);
    for (example, [value, policy]) in examples {
        let found = losses(&example, &model, None);
        // A policy score is rounded to a fifth of a logit.
        assert!(
            (found[0] - value).abs() < 0.02 && (found[1] - policy).abs() < 0.25,
            "{found:?} {value} {policy}"
        );
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 1e-4;
    let ((mut model, examples), mut random) = (set_up(), Rng::with_seed(1));
    // Whole numbers would put many sums right on the corner of a clip.
    for layer in model.iter_mut().flatten() {
        layer.numbers.iter_mut().for_each(|number| *number += 0.01 * (random.f32() - 0.5));
    }
    let example = &examples[1].0;
    let zeros =
        |layers: &[Layer; LAYERS]| layers.each_ref().map(|it| Aligned::zeros(it.numbers.len()));
    let mut gradient: Vec<_> = model.iter().map(zeros).collect();
    losses(example, &model, Some(&mut gradient));
    let own = example.side.index();
    for (colour, layer) in (0..LAYERS).map(|layer| (own, layer)).chain([(1 - own, 0)]) {
        // Every number moves a step, in a direction that the gradient calls uphill.
        let slopes = &gradient[colour][layer];
        let mut moved = |steps: f32| {
            for (number, &slope) in model[colour][layer].numbers.iter_mut().zip(slopes.iter()) {
                *number += if slope == 0.0 { 0.0 } else { steps * STEP * slope.signum() };
            }
            let [value, policy] = losses(example, &model, None);
            VALUE_WEIGHT * value + policy
        };
        let found = (moved(1.0) - moved(-2.0)) / (2.0 * STEP);
        moved(1.0);
        let expected: f32 = slopes.iter().map(|slope| slope.abs()).sum();
        assert!((found / expected - 1.0).abs() < 0.05, "layer {layer}: {found} for {expected}");
    }
}
