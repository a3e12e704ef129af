//! Several lines, excluded moves, defences and balance.

use std::collections::HashMap;

use fastrand::Rng;
use gomoku_engine::{
    Aim, BOARD_HANDOFF, Engine, Game, Goal, Limits, MultiPv, PLY, Rule, Score, SearchResult,
    Settings, Spot, Tuning, Weights, zobrist_key,
};

use crate::truth::{assert_line_wins, brute_force};
use crate::{crowded_game, depth, game, nodes, point, rules};

fn analyse(
    game: &Game,
    question: MultiPv,
    limits: Limits,
    settings: Settings,
) -> Vec<SearchResult> {
    let mut engine = Engine::new(Settings { hash_bytes: 1 << 20, ..settings });
    engine.analyse(game, &question, limits, &false.into(), &mut |_| ())
}

#[test]
fn defences_drop_no_saving_move_and_every_refutation_wins() {
    let (mut random, mut counts) = (Rng::with_seed(2), [0; 2]);
    let all = [Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::CaroExact, Rule::Renju];
    for round in 0..if cfg!(target_arch = "arm") { 20 } else { 100 } {
        let rule = all[round % 5];
        let small = [(4, 3, 4), (5, 4, 14), (5, 3, 14)][round % 3];
        let (size, win, stones) = if rule == Rule::Renju { (6, 5, 26) } else { small };
        let rules = rules(rule, size, win);
        let game = crowded_game(rules, stones + random.usize(..3), &mut random);
        if game.board().empty_points().count() > 12 {
            continue;
        }
        let known = &mut HashMap::new();
        for budget in [1, 5, 30, 200, 50_000] {
            let (weights, handoff) = (
                Some(Weights::shipped_table(rules)),
                Some([0, 2, BOARD_HANDOFF][random.usize(..3)]),
            );
            let settings = Settings { weights, handoff, ..Settings::default() };
            let lines = analyse(&game, Aim::Defences.into(), nodes(budget), settings);
            assert_eq!(lines.len() + game.forbidden().len(), game.board().empty_points().count());
            for line in lines {
                let mut next = game.clone();
                next.play(line.best).unwrap();
                let key = zobrist_key(Spot::of(line.best, rules), game.to_move());
                let truth = -brute_force(&mut next, key, known);
                if line.score.plies_to_end().is_some() {
                    assert_eq!(truth.0.signum(), line.score.0.signum(), "{game}: {line:?}");
                    assert_line_wins(&game, &line);
                }
                if budget == 50_000 {
                    assert_eq!(truth.is_loss(), line.score.is_loss(), "{game} {rules}: {line:?}");
                    counts[usize::from(truth.is_loss())] += 1;
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "too few that hold or lose: {counts:?}");
}

#[test]
fn with_no_pruning_the_lines_are_the_first_of_all_moves_by_their_aim() {
    let tuning =
        Tuning { moves: 4000, fours: 0, stalling_cost: PLY, four_cost: PLY, ..Tuning::plain() };
    let mut random = Rng::with_seed(3);
    for _ in 0..12 {
        let game = crowded_game(rules(Rule::Freestyle, 7, 5), random.usize(4..12), &mut random);
        let scores = |aim: Aim| -> Vec<i32> {
            let settings = Settings { tuning, ..Settings::default() };
            analyse(&game, aim.into(), depth(2), settings).iter().map(|it| it.score.0).collect()
        };
        assert_eq!(game.symmetries().len(), 1, "mirror images would be listed once");
        let mut all = scores(Aim::Defences);
        assert_eq!(scores(Aim::Best(4)), all[..4], "{game}");
        all.sort_by_key(|score| (Score(*score).is_loss(), (score - 100).abs()));
        let misses = |scores: &[i32]| scores.iter().map(|it| (it - 100).abs()).collect::<Vec<_>>();
        assert_eq!(misses(&scores(Aim::Nearest(Score(100), 3))), misses(&all[..3]), "{game}");
    }
}

#[test]
fn an_excluded_move_is_not_played_even_if_it_wins() {
    let game = game(Rule::Freestyle, "h8g8i8a1j8a3k8a5");
    let first = |excluded| {
        let question = MultiPv { aim: Aim::Best(1), excluded };
        analyse(&game, question, depth(4), Settings::default()).pop().map(|line| line.best)
    };
    assert_eq!(first(vec![]), Some(point("l8")));
    assert!(first(vec![point("l8")]).is_some_and(|other| other != point("l8")));
    assert_eq!(first(game.rules().points().collect()), None);
}

#[test]
fn threads_and_every_report_give_distinct_legal_lines_in_order() {
    let game = game(Rule::Renju, "h8i9j8g8i7");
    let check = &mut |lines: &[SearchResult]| {
        assert!(lines.len() == 5 && lines.is_sorted_by_key(|line| -line.score));
        for (index, line) in lines.iter().enumerate() {
            let mut end = game.clone();
            line.pv.iter().for_each(|&point| end.play(point).unwrap());
            assert!(
                line.pv[0] == line.best && lines[..index].iter().all(|it| it.best != line.best)
            );
        }
    };
    let mut engine = Engine::new(Settings { threads: 2, ..Settings::default() });
    let lines = engine.analyse(&game, &Aim::Best(5).into(), nodes(60_000), &false.into(), check);
    check(&lines);
}

#[test]
fn mirror_images_are_one_line_unless_every_move_is_listed() {
    let game = game(Rule::Renju, "h8h9h6h7");
    let lines = |question| analyse(&game, question, nodes(30_000), Settings::default());
    let best = lines(Aim::Best(8).into());
    assert_eq!(best.len(), 8);
    for line in &best {
        assert!(best.iter().all(|other| !game.twins(line.best).contains(&other.best)), "{best:?}");
    }
    let (first, twin) = (best[0].best, game.twins(best[0].best)[0]);
    assert_eq!(lines(MultiPv { aim: Aim::Best(8), excluded: vec![first] })[0].best, twin);
    let all = lines(Aim::Defences.into());
    let line = |at| all.iter().find(|line| line.best == at).unwrap();
    assert_eq!((all.len(), line(first).score), (221, line(twin).score));
    assert!(all.iter().all(|line| line.pv[0] == line.best));
}

#[test]
fn with_a_depth_limit_every_line_reaches_it() {
    for plies in 4..8 {
        let game = game(Rule::Standard, "c3d5e4");
        let lines = analyse(&game, Aim::Best(5).into(), depth(plies), Settings::default());
        assert!(lines.iter().all(|line| line.depth == plies), "{lines:?}");
    }
}

#[test]
fn a_proof_is_as_long_as_its_score_says() {
    let (mut random, mut proofs) = (Rng::with_seed(5), 0);
    while proofs < if cfg!(target_arch = "arm") { 10 } else { 150 } {
        let rule = [Rule::Freestyle, Rule::Standard, Rule::Renju][proofs % 3];
        let game = crowded_game(rules(rule, 15, 5), random.usize(20..50), &mut random);
        let mut lines = analyse(&game, Aim::Best(3).into(), nodes(4000), Settings::default());
        let mut engine = Engine::new(Settings { hash_bytes: 1 << 20, ..Settings::default() });
        lines.extend(engine.think(&game, Goal::Proof, nodes(4000), &false.into(), &mut |_| ()));
        for line in lines.iter().filter(|line| line.score.plies_to_end().is_some()) {
            assert_line_wins(&game, line);
            proofs += 1;
        }
    }
}

#[test]
fn an_even_move_is_found_far_from_the_stones() {
    let (game, even) = (game(Rule::Freestyle, "h8h9"), Aim::Nearest(Score(0), 5));
    let lines = analyse(&game, even.into(), nodes(200_000), Settings::default());
    assert!(lines[0].score.0.abs() < 100 && lines[0].best.distance(point("h8")) > 1, "{lines:?}");
}
