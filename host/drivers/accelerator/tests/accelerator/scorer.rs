//! Reports and moves after random plays and undos.

use gomoku_engine::{
    Board, Direction, MoveFilter, Point, Rule, Score, ScoredMove, Scorer, SearchUnit, Spot, Stone,
};

use crate::harness::{Pair, rules, some_weights};

/// How often the walk met what is hardest to get right.
#[derive(Debug, Default)]
struct Coverage {
    two_fives: u32,
    forks: u32,
    clamps: u32,
    overlines: u32,
    corners: u32,
    fouls: u32,
}

fn first_moves(
    scorer: &mut impl Scorer,
    side: Stone,
    filter: MoveFilter,
    n: usize,
) -> Vec<ScoredMove> {
    let first = scorer.next_move(side, filter, None);
    let mut moves: Vec<_> = first.into_iter().collect();
    while moves.len() < n
        && let Some(next) = moves.last().and_then(|&m| scorer.next_move(side, filter, Some(m)))
    {
        moves.push(next);
    }
    moves
}

fn compare(pair: &mut Pair, side: Stone, coverage: &mut Coverage) {
    let context = format!("{side} to move after {:?} under {}", pair.stones, pair.rules);
    let report = pair.model.evaluate(side);
    assert_eq!(pair.fabric.evaluate(side), report, "{context}");
    let (filter, count) = match pair.random.u8(..200) {
        0 => (MoveFilter::All, 225),
        1..50 => (pair.random.choice(MoveFilter::ALL).unwrap(), 6),
        _ => (MoveFilter::against(report.foe), 4),
    };
    let expected = first_moves(&mut pair.model, side, filter, count);
    assert_eq!(
        first_moves(&mut pair.fabric, side, filter, count),
        expected,
        "{filter:?} {context}"
    );
    assert_eq!(pair.fabric.fault(), None, "{context}");
    if pair.rules.rule().has_fouls(side) && pair.random.u8(..20) == 0 {
        let (listed, mut board) =
            (pair.fabric.moves(side, MoveFilter::All), Board::new(pair.rules));
        assert_eq!(listed, pair.model.moves(side, MoveFilter::All), "{context}");
        pair.stones
            .iter()
            .for_each(|&(spot, stone)| board.set(spot.point(pair.rules), Some(stone)));
        for foul in board.empty_points().filter(|&point| board.foul(point, side).is_some()) {
            assert!(listed.iter().all(|it| it.spot.point(pair.rules) != foul), "{foul} {context}");
            coverage.fouls += 1;
        }
    }
    coverage.two_fives += u32::from(report.foe.two_fives);
    coverage.forks += u32::from(report.own.four_three && report.own.double_three);
    coverage.clamps += u32::from(report.evaluation.0.abs() == Score::EVALUATION_LIMIT.0);
}

/// Mostly a stone in line with an earlier one and of its colour, so that long rows form.
fn next_stone(pair: &mut Pair) -> Option<(Spot, Stone)> {
    let earlier = pair.random.choice(pair.stones.iter().rev().take(8)).copied();
    let Some((spot, stone)) = earlier.filter(|_| pair.random.u8(..8) != 0) else {
        return Some((pair.anywhere()?, pair.random.choice(Stone::BOTH)?));
    };
    // Keeping to one direction for a while makes the rows longer.
    let direction =
        Direction::ALL[(pair.stones.len() / 10 + usize::from(pair.random.u8(..5) == 0)) % 4];
    let point =
        spot.point(pair.rules).step(direction, pair.random.i32(-3..=3), pair.rules.size())?;
    let (spot, stone) =
        (Spot::of(point, pair.rules), if pair.random.u8(..6) == 0 { !stone } else { stone });
    pair.model.position().is_legal(spot, Stone::White).then_some((spot, stone))
}

fn row_length(pair: &Pair, point: Point, stone: Stone) -> usize {
    let own = |point: Point| pair.stones.contains(&(Spot::of(point, pair.rules), stone));
    let run = |direction, sign: i32| {
        let along = (1..).map(|steps| point.step(direction, sign * steps, pair.rules.size()));
        along.take_while(|point| point.is_some_and(own)).count()
    };
    Direction::ALL.map(|line| 1 + run(line, 1) + run(line, -1)).into_iter().max().unwrap()
}

fn walk(pair: &mut Pair, steps: u32, coverage: &mut Coverage) {
    let (mut done, mut goal) = (0, 0);
    while done < steps {
        if pair.stones.len() == goal {
            let most =
                if pair.random.u8(..4) == 0 { pair.rules.area() } else { pair.rules.area() / 4 };
            goal = pair.random.usize(..=most);
        }
        let rising = (pair.stones.len() < goal) != (pair.random.u8(..5) == 0);
        let side = if rising {
            let Some((spot, stone)) = next_stone(pair) else { continue };
            pair.play(spot, stone);
            let point = spot.point(pair.rules);
            let at_side = |channel| channel == 0 || channel == pair.rules.size() - 1;
            coverage.corners += u32::from(at_side(point.row) && at_side(point.column));
            coverage.overlines += u32::from(row_length(pair, point, stone) > 5);
            !stone
        } else {
            let Some(&(_, stone)) = pair.stones.last() else { continue };
            pair.undo();
            stone
        };
        done += 1;
        // Unchecked steps follow each other as closely as the pipeline allows.
        match pair.random.u8(..8) {
            0 => {}
            1 => compare(pair, !side, coverage),
            _ => compare(pair, side, coverage),
        }
    }
}

fn agree(seed: u64, boards: &[(Rule, u8)], steps_each: u32) {
    let (mut pair, mut coverage) = (Pair::new("scorer", seed), Coverage::default());
    for (index, &(rule, size)) in boards.iter().enumerate() {
        let weights = some_weights(index + 1, rules(rule, size), &mut pair.random);
        pair.load(&weights);
        compare(&mut pair, Stone::Black, &mut coverage);
        walk(&mut pair, steps_each, &mut coverage);
    }
    let Coverage { two_fives, forks, clamps, overlines, corners, fouls } = coverage;
    assert!(
        [two_fives, forks, clamps, overlines, corners, fouls].iter().all(|&n| n > 0),
        "{coverage:?}"
    );
    println!("{} plays and undos: {coverage:?}", steps_each as usize * boards.len());
}

#[test]
fn the_scorer_equals_the_model() {
    agree(
        1,
        &[(Rule::Standard, 15), (Rule::Freestyle, 7), (Rule::Freestyle, 15), (Rule::Renju, 11)],
        2000,
    );
}

#[test]
#[ignore = "takes a minute"]
fn the_scorer_equals_the_model_over_100_000_steps() {
    let sizes = [15, 5, 15, 6, 14, 15, 9, 15, 12, 15];
    let boards =
        [Rule::Freestyle, Rule::Standard, Rule::Renju].map(|rule| sizes.map(|size| (rule, size)));
    agree(2, boards.as_flattened(), 3400);
}
