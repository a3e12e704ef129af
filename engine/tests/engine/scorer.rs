//! [`Position`] against the obvious scorer.

use std::array::from_fn;

use fastrand::Rng;
use gomoku_engine::{
    Board, Direction, Force, MoveFilter, Network, Pattern, PatternValues, Point, Position, Rule,
    Rules, ScoredMove, Scorer, Shape, ShapeChannels, ShapeTable, ShapeWeights, Spot, Stone,
    UnitModel, Weights,
};

use crate::{obvious, rules};

pub fn random_weights(rules: Rules, random: &mut Rng) -> Weights {
    Weights::new(rules, |_| ShapeTable {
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
        tables = PatternValues::GUESS.weights(rules);
    }
    let (channel, vicinity, weight) =
        (Network::MAX_CHANNEL >> shift, Network::MAX_VICINITY >> shift, 127 >> shift);
    tables.with_networks(|_| Network {
        shapes: from_fn(|_| ShapeChannels {
            own: from_fn(|_| random.i8(-channel..=channel)),
            foe: from_fn(|_| random.i8(-channel..=channel)),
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

fn compare(position: &mut Position, board: &Board, weights: &Weights, random: &mut Rng) {
    let (side, filter) =
        (random.choice(Stone::BOTH).unwrap(), random.choice(MoveFilter::ALL).unwrap());
    let expected = obvious::score(board, side, weights);
    assert_eq!(position.evaluate(side), expected.eval, "{side} in {board:?}");

    let passes = |&&(candidate, own, foe): &&(ScoredMove, Force, Force)| match filter {
        MoveFilter::All => true,
        MoveFilter::Fours => own >= Force::Four,
        MoveFilter::Defences => own >= Force::Four || foe >= Force::Four,
        MoveFilter::Blocks => foe == Force::Five,
        MoveFilter::Wins => own >= Force::OpenFour,
        MoveFilter::LinkedFours => own >= Force::Four && expected.linked.contains(&candidate.spot),
    };
    let wanted: Vec<_> =
        expected.moves.iter().filter(passes).map(|&(candidate, ..)| candidate).collect();
    let mut listed = position.moves(side, filter);
    if board.rules().rule().ends_can_block()
        && matches!(filter, MoveFilter::Blocks | MoveFilter::Defences)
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
    let (mut position, mut board, mut played) =
        (Position::new(weights), Board::new(rules), Vec::new());
    let mut filling = true;
    for _ in 0..steps {
        let next = next_stone(&board, &played, random);
        filling = played.is_empty() || next.is_some() && (filling != (random.u8(..) == 0));
        match next.filter(|_| played.is_empty() || filling != (random.u8(..4) == 0)) {
            Some((point, stone)) => {
                position.play(Spot::of(point, rules), stone);
                board.set(point, Some(stone));
                played.push((point, stone));
            }
            None => {
                let (point, stone) = played.pop().unwrap();
                position.undo(Spot::of(point, rules), stone);
                board.set(point, None);
            }
        }
        // The policy must catch up with stones that came and went unasked.
        if random.u8(..4) != 0 {
            compare(&mut position, &board, weights, random);
        }
    }
}

/// Emulated ARM is too slow for the full counts.
const SCALE: usize = if cfg!(target_arch = "arm") { 1 } else { 10 };

#[test]
fn a_position_equals_the_obvious_scorer_in_freestyle() {
    random_walk(rules(Rule::Freestyle, 15, 5), 1500 * SCALE);
    random_walk(rules(Rule::Freestyle, 9, 5), 3500 * SCALE);
}

#[test]
fn a_position_equals_the_obvious_scorer_in_standard() {
    random_walk(rules(Rule::Standard, 15, 5), 1500 * SCALE);
    random_walk(rules(Rule::Standard, 10, 5), 3500 * SCALE);
}

#[test]
fn a_position_equals_the_obvious_scorer_under_the_other_rules() {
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
        let mut position = Position::new(&Weights::zero(rules));
        for (sign, spot) in diagram.chars().chain(['O']).zip(0..) {
            match sign {
                'X' => position.play(Spot(spot), Stone::Black),
                'O' => position.play(Spot(spot), Stone::White),
                _ => {}
            }
        }
        let star = Spot(diagram.find('*').unwrap() as u16);
        assert_eq!(
            position.features().patterns(star, Stone::Black).unwrap()[0],
            pattern,
            "{diagram}"
        );
    }
}

#[test]
fn shapes_are_numbered_without_gaps() {
    let numbers: Vec<_> = Shape::all().map(|patterns| Shape::of(patterns).index()).collect();
    assert_eq!(numbers, (0..Shape::COUNT).collect::<Vec<_>>());
}

#[test]
fn the_cache_and_lazy_updates_change_no_answer() {
    let mut random = Rng::with_seed(7);
    for (rule, size) in Rule::ALL.into_iter().zip([15, 20].into_iter().cycle()) {
        let weights = random_network(rules(rule, size, 5), &mut random);
        let (mut lazy, mut eager) = (UnitModel::new(&weights), Position::new(&weights));
        // So few points that positions come again, by other ways too.
        let cross = (4..9).flat_map(|along| [Point::new(along, 6), Point::new(6, along)]);
        let spots: Vec<_> = cross.map(|point| Spot::of(point, weights.rules())).collect();
        let mut played: Vec<(Spot, Stone)> = Vec::new();
        for _ in 0..20_000 {
            let (spot, side) = (spots[random.usize(..spots.len())], Stone::BOTH[random.usize(..2)]);
            let filter = random.choice(MoveFilter::ALL).unwrap();
            match random.u8(..8) {
                0 => assert_eq!(lazy.evaluate(side), eager.evaluate(side)),
                1 => assert_eq!(lazy.position().is_legal(spot, side), eager.is_legal(spot, side)),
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
                    eager.features();
                }
                6.. => {
                    let Some((spot, stone)) = played.pop() else { continue };
                    lazy.undo(spot, stone);
                    eager.undo(spot, stone);
                    eager.features();
                }
                _ => {}
            }
        }
    }
}
