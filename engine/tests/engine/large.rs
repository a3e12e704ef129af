//! The large network against a plain reading of its description, and which engines use it.

use fastrand::Rng;
use gomoku_engine::{
    Direction, Engine, Feature, Game, LargeLayer, LargeNetwork, LargeWeights, Level, MoveFilter,
    NetworkChoice, Point, Position, Rule, Rules, Scorer, Settings, Shape, Spot, Stone, Threats,
    Weights, WeightsError,
};

use crate::{crowded_game, game, nodes, rules};

fn random_weights(rules: Rules, groups: usize, random: &mut Rng) -> LargeWeights {
    LargeWeights::new(rules, |_| {
        let mut network = LargeNetwork::zero(groups);
        for (numbers, most) in network.layers.iter_mut().zip([50, 60, 1000, 300, 200, 100]) {
            numbers.fill_with(|| random.i16(-most..=most));
        }
        network
    })
}

/// The rows of an empty point for `stone`'s perspective, if one of its lines has a stone.
fn features(game: &Game, shapes: [Shape; 2], point: Point, stone: Stone) -> Option<Vec<usize>> {
    let (mut rows, mut has_stone) = (Vec::new(), false);
    for (index, direction) in Direction::ALL.into_iter().enumerate() {
        let [one, other] = [1, -1].map(|sign| {
            let points =
                (1..=4).map_while(|n| point.step(direction, sign * n, game.rules().size()));
            points.map(|it| game.board().get(it)).fold(0, |side, held| {
                has_stone |= held.is_some();
                3 * side + held.map_or(1, |it| if it == stone { 2 } else { 3 })
            })
        });
        let (low, high) = (one.min(other), one.max(other));
        rows.push(index / 2 * Feature::LINES / 2 + high * (high + 1) / 2 + low);
    }
    for (colour, shape) in Stone::BOTH.into_iter().zip(shapes) {
        rows.push(Feature::LINES + Shape::COUNT * usize::from(colour != stone) + shape.index());
    }
    has_stone.then_some(rows)
}

/// The evaluation, and each empty point's policy score.
fn obvious(weights: &LargeWeights, game: &Game) -> (i32, Vec<(Point, i32)>) {
    let (rules, side) = (game.rules(), game.to_move());
    let mut position = Position::new(&Weights::zero(rules));
    position.set(game);
    let eval = position.evaluate(side);
    let (points, view) = (Vec::from_iter(game.board().empty_points()), position.features());
    let (groups, width) = (weights.network(side).groups, 2 * LargeNetwork::CHANNELS);

    // By point: the inputs of the first layer.
    let mut inputs = vec![Vec::new(); points.len()];
    for stone in [side, !side] {
        let table = &weights.network(stone).layers[LargeLayer::Features as usize];
        let rows = |&it: &Point| features(game, view.shapes(Spot::of(it, rules))?, it, stone);
        let rows: Vec<_> = points.iter().map(|it| rows(it).unwrap_or_default()).collect();
        for column in 0..groups * width {
            let (group, channel) = (column / width, column % LargeNetwork::CHANNELS);
            let sum = |at: usize, half: usize| {
                let column = group * width + half * LargeNetwork::CHANNELS + channel;
                let terms = rows[at].iter().map(|row| table[row * groups * width + column] as i8);
                i32::from(terms.fold(0, i8::saturating_add))
            };
            let message =
                |at| if channel % 2 == 0 { sum(at, 1).max(0) } else { sum(at, 1).clamp(-127, 0) };
            for (at, point) in points.iter().enumerate() {
                let lines = Direction::ALL[group % 2 * 2..][..2].iter();
                let neighbours =
                    lines.flat_map(|&it| [1, -1].map(|n| point.step(it, n, rules.size())));
                let neighbours =
                    neighbours.filter_map(|it| points.iter().position(|&other| Some(other) == it));
                inputs[at].push(match column % width < LargeNetwork::CHANNELS {
                    true => (sum(at, 0) + neighbours.map(message).sum::<i32>()).clamp(0, 127),
                    false => message(at),
                });
            }
        }
    }

    let matrix = |layer: LargeLayer| {
        let numbers = &weights.network(side).layers[layer as usize];
        Vec::from_iter(numbers.chunks(layer.size(groups)[1]))
    };
    let dense = |inputs: &[i32], rows: &[&[i16]], biases: &[i16], least| -> Vec<i32> {
        let output = |(j, &bias)| {
            let products =
                inputs.iter().zip(rows).map(|(input, row): (_, &&[i16])| input * i32::from(row[j]));
            ((products.sum::<i32>() + 512 * i32::from(bias)) >> 10).clamp(least, 8191)
        };
        biases.iter().enumerate().map(output).collect()
    };
    let last = |layer, inputs: &[i32], least| {
        dense(inputs, &matrix(layer), matrix(layer)[inputs.len()], least)
    };
    let sums: Vec<i32> =
        (0..2 * groups * width).map(|i| inputs.iter().map(|it| it[i]).sum()).collect();
    let biases = matrix(LargeLayer::FirstBias)[Threats::bias_index(eval.own, eval.foe)];
    let first = dense(&sums, &matrix(LargeLayer::First), biases, 0);
    let value = last(LargeLayer::Value, &last(LargeLayer::Second, &first, 0), -8191)[0];
    let policy = last(LargeLayer::Policy, &first, -8191);
    let score = |inputs: &Vec<i32>| {
        let logit: i32 = inputs.iter().zip(&policy).map(|(input, weight)| input * weight).sum();
        (40 + (((logit >> 5) * 5) >> 9)).clamp(1, 126)
    };
    ((value * 400) >> 9, points.into_iter().zip(inputs.iter().map(score)).collect())
}

#[test]
fn the_incremental_network_equals_the_obvious_one() {
    let (mut random, mut compared) = (Rng::with_seed(1), 0);
    let games = [
        (Rule::Freestyle, 15, 2),
        (Rule::Standard, 20, 1),
        (Rule::Renju, 15, 3),
        (Rule::Caro, 7, 2),
    ];
    for (rule, size, groups) in games {
        let rules = rules(rule, size, 5);
        let weights = random_weights(rules, groups, &mut random);
        let (mut position, mut whole) = (Position::large(&weights), Game::new(rules));
        for round in 0..24 {
            // One position follows jumps of any length, forwards and back.
            if round % 8 == 0 {
                whole = crowded_game(rules, 30, &mut random);
            }
            let game = whole.after(random.usize(..=whole.moves().len()));
            let (side, (value, scores)) = (game.to_move(), obvious(&weights, &game));
            position.set(&game);
            let eval = position.evaluate(side);
            if !(eval.own.five || eval.foe.five || eval.own.open_four) {
                assert_eq!(eval.evaluation.0, value, "{rules}: {game}");
                compared += 1;
            }
            for scored in position.moves(side, MoveFilter::All) {
                let found = (scored.spot.point(rules), scored.policy.into());
                assert!(scores.contains(&found), "{rules}: {game}, {found:?}");
            }
        }
    }
    assert!(compared > 50);
}

#[test]
fn a_damaged_file_is_refused_with_its_reason() {
    let mut random = Rng::with_seed(2);
    let weights = random_weights(rules(Rule::Renju, 15, 5), 1, &mut random);
    let bytes = weights.to_bytes();
    assert_eq!(LargeWeights::from_bytes(&bytes), Ok(weights));
    let cut = LargeWeights::from_bytes(&bytes[..bytes.len() / 2]);
    assert!(matches!(cut, Err(WeightsError::Truncated(_))));
    for at in (0..60).chain([5000, bytes.len() - 1]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << random.u8(..8);
        assert!(LargeWeights::from_bytes(&damaged).is_err(), "byte {at}");
    }
    let newer = LargeWeights::from_bytes(b"gomoku-large-weights 2\n").unwrap_err();
    assert!(newer.to_string().contains("format 2"), "{newer}");
}

#[test]
fn only_the_strongest_level_in_software_takes_the_large_network() {
    let game = game(Rule::Freestyle, "c3e4f6d7h5g3");
    let base = Settings { seed: Some(0), ..Settings::default() };
    let large = NetworkChoice::Large(LargeWeights::shipped(game.rules()).unwrap());
    let uses_large = |settings: Settings| {
        let answer = |network| {
            Engine::new(Settings { network, ..settings.clone() }).best(&game, nodes(2000))
        };
        let (small, large) = (answer(NetworkChoice::Small), answer(large.clone()));
        assert_ne!(small, large);
        let chosen = answer(NetworkChoice::Strongest);
        assert!(chosen == small || chosen == large);
        chosen == large
    };
    assert!(uses_large(base.clone()));
    assert!(!uses_large(Settings { level: Level::Fourteen, ..base.clone() }));
    assert!(!uses_large(Settings { handoff: Some(0), ..base.clone() }));
    let weights = Some(Weights::shipped_table(game.rules()));
    assert!(!uses_large(Settings { weights, ..base.clone() }));

    // A change of level changes the network of an engine that has already played.
    let (mut engine, mut fresh) =
        (Engine::new(base.clone()), Engine::new(Settings { level: Level::Strong, ..base }));
    engine.best(&game, nodes(2000));
    engine.configure(|settings| settings.level = Level::Strong);
    assert_eq!(engine.best(&game, nodes(2000)), fresh.best(&game, nodes(2000)));
}
