//! The model scorer against the obvious one.

use std::array::from_fn;

use fastrand::Rng;
use gomoku_engine::{
    Board, Candidate, Coefficients, Direction, Filter, Force, ModelAccelerator, ModelScorer,
    Network, Pattern, Point, Rule, Rules, Scorer, Shape, ShapeLanes, ShapeWeights, Spot, Stone,
    Table, Weights,
};

use crate::{obvious, rules};

pub fn random_weights(rules: Rules, random: &mut Rng) -> Weights {
    Weights::new(rules, |_| Table {
        shapes: from_fn(|_| ShapeWeights {
            own_value: random.i16(-511..=511),
            foe_value: random.i16(-511..=511),
            attack: random.u8(1..=63),
            defence: random.u8(0..=63),
        }),
        bias: from_fn(|_| random.i16(-2047..=2047)),
    })
}

/// Numbers over their whole range, or smaller ones that seldom reach the clips.
pub fn random_network(rules: Rules, random: &mut Rng) -> Weights {
    let shift = random.u8(..4);
    let mut tables = random_weights(rules, random);
    if shift > 0 {
        tables = Coefficients::GUESS.weights(rules);
    }
    let (lane, vicinity, weight) =
        (Network::MAX_LANE >> shift, Network::MAX_VICINITY >> shift, 127 >> shift);
    tables.with_networks(|_| Network {
        shapes: from_fn(|_| ShapeLanes {
            own: from_fn(|_| random.i8(-lane..=lane)),
            foe: from_fn(|_| random.i8(-lane..=lane)),
        }),
        vicinities: from_fn(|_| random.i8(-vicinity..=vicinity)),
        hidden: from_fn(|_| from_fn(|_| random.i8(-weight..=weight))),
        hidden_bias: from_fn(|_| from_fn(|_| random.i16(-32767..=32767) >> shift)),
        output: from_fn(|_| random.i8(-weight..=weight)),
    })
}

/// A stone that mostly extends or cuts a line, so that overlines and fours at the edge are common.
fn next_stone(
    board: &Board,
    played: &[(Point, Stone)],
    random: &mut Rng,
) -> Option<(Point, Stone)> {
    let in_line = random.choice(played).and_then(|&(from, stone)| {
        let point =
            from.step(random.choice(Direction::ALL)?, random.i32(-3..=3), board.rules().size())?;
        board
            .get(point)
            .is_none()
            .then_some((point, if random.u8(..5) == 0 { !stone } else { stone }))
    });
    let empty: Vec<_> = board.empty_points().collect();
    in_line.or_else(|| Some((random.choice(empty)?, random.choice(Stone::BOTH)?)))
}

fn compare(model: &mut ModelScorer, board: &Board, weights: &Weights, random: &mut Rng) {
    let (side, filter) = (random.choice(Stone::BOTH).unwrap(), random.choice(Filter::ALL).unwrap());
    let expected = obvious::score(board, side, weights);
    assert_eq!(model.report(side), expected.report, "{side} in {board:?}");

    let passes = |&&(candidate, own, foe): &&(Candidate, Force, Force)| match filter {
        Filter::All => true,
        Filter::Fours => own >= Force::Four,
        Filter::Defences => own >= Force::Four || foe >= Force::Four,
        Filter::Blocks => foe == Force::Five,
        Filter::Wins => own >= Force::OpenFour,
        Filter::LinkedFours => own >= Force::Four && expected.linked.contains(&candidate.spot),
    };
    let wanted: Vec<_> =
        expected.moves.iter().filter(passes).map(|&(candidate, ..)| candidate).collect();
    let first = model.next_move(side, filter, None);
    let mut listed: Vec<_> =
        std::iter::successors(first, |&last| model.next_move(side, filter, Some(last))).collect();
    if board.rules().rule().ends_can_block() && matches!(filter, Filter::Blocks | Filter::Defences)
    {
        // Caro also lists the points that might cap a threat; the solver's tests judge those.
        listed.retain(|candidate| wanted.contains(candidate));
    }
    assert_eq!(listed, wanted, "{filter:?} for {side} in {board:?}");
}

fn random_walk(rules: Rules, steps: usize) {
    let mut random = Rng::with_seed(steps as u64 + u64::from(rules.size()));
    for make in [random_weights, random_network, random_network, random_network] {
        walk_with(&make(rules, &mut random), steps / 4, &mut random);
    }
}

fn walk_with(weights: &Weights, steps: usize, random: &mut Rng) {
    let rules = weights.rules();
    let (mut model, mut board, mut played) =
        (ModelScorer::new(weights), Board::new(rules), Vec::new());
    let mut filling = true;
    for _ in 0..steps {
        let next = next_stone(&board, &played, random);
        filling = played.is_empty() || next.is_some() && (filling != (random.u8(..) == 0));
        match next.filter(|_| played.is_empty() || filling != (random.u8(..4) == 0)) {
            Some((point, stone)) => {
                model.play(Spot::of(point, rules), stone);
                board.set(point, Some(stone));
                played.push((point, stone));
            }
            None => {
                let (point, stone) = played.pop().unwrap();
                model.undo(Spot::of(point, rules), stone);
                board.set(point, None);
            }
        }
        // The policy must catch up with stones that came and went unasked.
        if random.u8(..4) != 0 {
            compare(&mut model, &board, weights, random);
        }
    }
}

/// Emulated ARM is too slow for the full counts.
const SCALE: usize = if cfg!(target_arch = "arm") { 1 } else { 10 };

#[test]
fn the_model_equals_the_obvious_scorer_in_freestyle() {
    random_walk(rules(Rule::Freestyle, 15, 5), 1500 * SCALE);
    random_walk(rules(Rule::Freestyle, 9, 5), 3500 * SCALE);
}

#[test]
fn the_model_equals_the_obvious_scorer_in_standard() {
    random_walk(rules(Rule::Standard, 15, 5), 1500 * SCALE);
    random_walk(rules(Rule::Standard, 10, 5), 3500 * SCALE);
}

#[test]
fn the_model_equals_the_obvious_scorer_under_the_other_rules() {
    random_walk(rules(Rule::Renju, 12, 5), 300 * SCALE);
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::CaroExact] {
        for (size, win) in [(3, 3), (6, 3), (8, 4), (11, 5), (13, 7), (16, 6), (20, 5), (20, 10)] {
            random_walk(rules(rule, size, win), 30 * SCALE);
        }
    }
}

#[test]
fn the_documented_diagrams_have_their_patterns() {
    let diagrams = [
        "O_*__O", "O*____", "_*____", "OX*___", "_X__*_", "__X*___", "OXX*__", "_XX_*_", "XX_X*",
        "X_X*X_X", "XX*XX",
    ];
    for (diagram, pattern) in diagrams.into_iter().zip(Pattern::ALL) {
        let rules = Rules::default();
        let mut model = ModelScorer::new(&Weights::zero(rules));
        for (sign, spot) in diagram.chars().chain(['O']).zip(0..) {
            match sign {
                'X' => model.play(Spot(spot), Stone::Black),
                'O' => model.play(Spot(spot), Stone::White),
                _ => {}
            }
        }
        let star = Spot(diagram.find('*').unwrap() as u16);
        assert_eq!(model.patterns(star, Stone::Black).unwrap()[0], pattern, "{diagram}");
    }
}

#[test]
fn shapes_are_numbered_without_gaps() {
    let numbers: Vec<_> = Shape::all().map(|patterns| Shape::of(patterns).index()).collect();
    assert_eq!(numbers, (0..Shape::COUNT).collect::<Vec<_>>());
}

#[test]
fn the_accelerators_model_answers_alike_from_memory_and_after_any_unasked_moves() {
    let mut random = Rng::with_seed(7);
    for (rule, size) in Rule::ALL.into_iter().zip([15, 20].into_iter().cycle()) {
        let weights = random_network(rules(rule, size, 5), &mut random);
        let (mut lazy, mut eager) = (ModelAccelerator::new(&weights), ModelScorer::new(&weights));
        // So few points that positions come again, by other ways too.
        let cross = (4..9).flat_map(|along| [Point::new(along, 6), Point::new(6, along)]);
        let spots: Vec<_> = cross.map(|point| Spot::of(point, weights.rules())).collect();
        let mut played: Vec<(Spot, Stone)> = Vec::new();
        for _ in 0..20_000 {
            let (spot, side) = (spots[random.usize(..spots.len())], Stone::BOTH[random.usize(..2)]);
            let filter = random.choice(Filter::ALL).unwrap();
            match random.u8(..8) {
                0 => assert_eq!(lazy.report(side), eager.report(side)),
                1 => assert_eq!(lazy.allows(spot, side), eager.allows(spot, side)),
                2 => {
                    let first = eager.next_move(side, filter, None);
                    for after in [None, first] {
                        let expected = eager.next_move(side, filter, after);
                        assert_eq!(lazy.next_move(side, filter, after), expected);
                    }
                }
                3..=5 if played.iter().all(|stone| stone.0 != spot) => {
                    played.push((spot, side));
                    lazy.play(spot, side);
                    eager.play(spot, side);
                }
                6.. => {
                    let Some((spot, stone)) = played.pop() else { continue };
                    lazy.undo(spot, stone);
                    eager.undo(spot, stone);
                }
                _ => {}
            }
        }
    }
}
