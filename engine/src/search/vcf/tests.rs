//! The VCF search against the plain rules.

use fastrand::Rng;

use super::board::VcfBoard;
use super::line_search::VcfSearch;
use crate::game::{Board, Game, Point, Rule, Rules, Spot, Stone};

const STEPS: i32 = 1000;

/// Positions of every size that are thick with fours, in which nobody has a five to make.
fn positions(rule: Rule, count: usize) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(1);
    let position = move |round: usize| {
        let rules = Rules::new(rule, [7, 9, 15, 16, 20][round % 5], 5).unwrap();
        let mut points: Vec<Point> = rules.points().collect();
        random.shuffle(&mut points);
        let (middle, mut game) = (points[0], Game::new(rules));
        points.retain(|point| point.distance(middle) <= 4);
        for &point in points.iter().take(points.len() * 3 / 5) {
            let mover = game.to_move();
            game.play(point).unwrap();
            if game.outcome().is_some() || !fives(game.board(), mover, point).is_empty() {
                game.undo();
            }
        }
        game
    };
    (0..count).map(position)
}

/// Where `stone` makes five on a line through `last`.
fn fives(board: &Board, stone: Stone, last: Point) -> Vec<Point> {
    let near = board.empty_points().filter(|point| point.distance(last) <= 4);
    near.filter(|&point| board.wins(point, stone)).collect()
}

/// Whether `side` wins within `plies` by legal fours, of which the first is on `point`.
fn wins_by_fours(board: &Board, side: Stone, point: Point, plies: i32) -> bool {
    if plies < 3 || board.foul(point, side).is_some() {
        return false;
    }
    let mut board = board.clone();
    board.set(point, Some(side));
    let block = match fives(&board, side, point)[..] {
        [] => return false,
        [block] if board.foul(block, !side).is_none() => block,
        _ => return true,
    };
    board.set(block, Some(!side));
    let next_fours = match fives(&board, !side, block)[..] {
        [] => board.empty_points().filter(|next| next.distance(point) <= 4).collect(),
        [forced] => vec![forced],
        _ => Vec::new(),
    };
    next_fours.into_iter().any(|next| wins_by_fours(&board, side, next, plies - 2))
}

#[test]
fn the_fours_are_those_of_the_rules() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        for (game, side) in positions(rule, 40).zip(Stone::BOTH.into_iter().cycle()) {
            let fours = VcfSearch::new(&game, STEPS).unwrap().defences(side).fours;
            for point in game.rules().points() {
                let mut board = game.board().clone();
                let is_empty = board.get(point).is_none();
                board.set(point, Some(side));
                let is_four = is_empty && !fives(&board, side, point).is_empty();
                assert_eq!(fours.has(Spot::of(point, game.rules())), is_four, "{point} in {game}");
            }
        }
    }
}

#[test]
fn a_vcf_wins_in_its_plies_against_every_move_but_its_defences() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let mut long_wins = 0;
        for (game, side) in positions(rule, 400).zip(Stone::BOTH.into_iter().cycle()) {
            let (rules, mut vcf) = (game.rules(), VcfSearch::new(&game, STEPS).unwrap());
            let Some(win) = vcf.find(side, 1 << 40, 11) else { continue };
            let first = win.first.point(rules);
            assert!(wins_by_fours(game.board(), side, first, win.plies), "{game} under {rules}");
            long_wins += u32::from(win.plies >= 7);

            let defences = vcf.defences(!side).spots;
            let near = game.board().empty_points().filter(|point| point.distance(first) <= 5);
            for point in near.filter(|&point| !defences.has(Spot::of(point, rules))) {
                let mut board = game.board().clone();
                board.set(point, Some(!side));
                assert!(wins_by_fours(&board, side, first, win.plies), "{point} in {game}");
            }
        }
        assert!(long_wins > 10, "only {long_wins} long wins in {rule}");
    }
}

#[test]
fn in_renju_white_wins_by_a_foul_and_black_plays_beside_closed_threes() {
    let find = |position: &str| {
        let game = Game::parse(Rules::new(Rule::Renju, 15, 5).unwrap(), position).unwrap();
        let win = VcfSearch::new(&game, STEPS).unwrap().find(game.to_move(), 1 << 40, 11);
        win.map(|win| (win.first.point(game.rules()).to_string(), win.plies))
    };
    // The block on h8 would be a double three.
    assert_eq!(find("i8j8h9h10c3/d4e5f6/w"), Some(("g7".into(), 3)));
    // h8 makes an open four, and on two other lines threes that white has closed.
    assert_eq!(find("i8j8k8h9h10i9j10/h11k11m8g11k7/b"), Some(("h8".into(), 3)));
}

#[test]
fn every_foul_is_suspected() {
    let mut fouls = 0;
    for game in positions(Rule::Renju, 200) {
        let mut board = VcfBoard::new(game.rules());
        game.spots().for_each(|(spot, stone)| board.toggle(spot, stone));
        for point in game.board().empty_points() {
            let (spot, is_foul) =
                (Spot::of(point, game.rules()), game.board().foul(point, Stone::Black).is_some());
            let is_suspect = board.effect_of(spot, Stone::Black).may_be_foul();
            assert_eq!(is_suspect && board.is_foul(spot), is_foul, "{point} in {game}");
            fouls += u32::from(is_foul);
        }
    }
    assert!(fouls > 50, "{fouls}");
}
