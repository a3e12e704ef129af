//! A reported win or loss is true, stays once found, and has its whole line.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use gomoku_engine::{
    Engine, Game, Goal, Limits, Rule, Score, SearchResult, Settings, Spot, Weights, zobrist_key,
};

use crate::truth::{assert_line_wins, brute_force};
use crate::{crowded_game, depth, game, nodes, rules};

fn prove(game: &Game, limits: Limits, settings: Settings) -> (SearchResult, Vec<Score>) {
    let mut engine = Engine::new(Settings { seed: Some(0), hash_bytes: 1 << 20, ..settings });
    let mut scores = Vec::new();
    let note = &mut |result: &SearchResult| scores.push(result.score);
    (engine.think(game, Goal::Proof, limits, &AtomicBool::new(false), note).unwrap(), scores)
}

#[test]
fn no_claim_is_false_on_any_budget() {
    let (mut random, mut claims) = (Rng::with_seed(1), [0; 2]);
    let all = [Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::CaroExact];
    for round in 0..if cfg!(target_arch = "arm") { 24 } else { 120 } {
        let (size, win, stones) = [(4, 3, 3), (5, 4, 14), (5, 3, 14)][round % 3];
        let rules = rules(all[round % 4], size, win);
        let mut game = crowded_game(rules, stones + random.usize(..3), &mut random);
        if game.board().empty_points().count() > 13 {
            continue;
        }
        let known = &mut HashMap::new();
        let truth = brute_force(&mut game, 0, known);
        for budget in [1, 2, 3, 5, 8, 13, 20, 30, 50, 100, 300, 1000] {
            let (weights, handoff) =
                (Some(Weights::shipped_table(rules)), Some([0, 1, 2, 63][random.usize(..4)]));
            let settings = Settings { weights, handoff, ..Settings::default() };
            let (result, mut scores) = prove(&game, nodes(budget), settings);
            scores.push(result.score);
            for score in scores.into_iter().filter(|score| score.plies_to_end().is_some()) {
                let holds = if score.is_loss() { truth <= score } else { truth >= score };
                assert!(holds, "{game} under {rules} on {budget} nodes: {score}, not {truth}");
            }
            if result.score.plies_to_end().is_some() {
                claims[usize::from(result.score.is_loss())] += 1;
                assert_line_wins(&game, &result);
            }
            if result.score > Score::EVALUATION_LIMIT {
                let mut next = game.clone();
                let key = zobrist_key(Spot::of(result.best, rules), game.to_move());
                next.play(result.best).unwrap();
                assert!(brute_force(&mut next, key, known).is_loss(), "{game}: {result:?}");
            }
        }
    }
    assert!(claims.iter().all(|&count| count > 10), "too few wins and losses: {claims:?}");
}

#[test]
fn an_unfinished_iteration_reports_no_loss() {
    for (position, size, win, budget) in [("c1e5d1e1e4", 5, 4, 1000), ("a4c3", 4, 3, 30)] {
        let game = Game::parse(rules(Rule::Freestyle, size, win), position).unwrap();
        for budget in (1..=budget).step_by(budget as usize / 30) {
            let (result, _) = prove(&game, nodes(budget), Settings::default());
            assert!(!result.score.is_loss(), "{position} on {budget} nodes");
        }
    }
}

#[test]
fn a_search_for_a_proof_goes_on_past_a_forced_move() {
    let game = game(Rule::Freestyle, "g11d9f8f12j8e10g9g12f11e12d12e11e9d10g13c10f10d8f9");
    let (result, _) = prove(&game, nodes(100_000), Settings::default());
    assert_eq!(result.score, -Score::win_at(8));
    assert_line_wins(&game, &result);
}

#[test]
fn a_win_stays_once_found_and_has_its_whole_line() {
    for position in ["i2l5f5i3j2h3f3j5g2f2", "h8h9i7g9j8i8j7j9k9h6h7k7j6f9i9f7"] {
        let game = game(Rule::Freestyle, position);
        let (result, scores) = prove(&game, depth(30), Settings::default());
        let wins: Vec<_> = scores.iter().skip_while(|it| it.plies_to_end().is_none()).collect();
        assert!(wins.len() > 1 && wins.is_sorted(), "{position}: {scores:?}");
        assert_line_wins(&game, &result);
    }
}

#[test]
fn a_long_vcf_needs_no_search() {
    for position in [
        "m8j6o10l5k10m7m9o5j7m6n7l9k5k4l10l6m10n10m11m12j10i10k6l7l8k8j9",
        "a8c6e8f7g8f8f6g9e7d8f10e9d10e10f11f12e12g10d11d9c10b9f13g14h13c8c9h11e13d13e6e5h6g6h7c7i13g13b8",
    ] {
        let game = game(Rule::Standard, position);
        for handoff in [0, 63].map(Some) {
            let (result, _) = prove(&game, nodes(5), Settings { handoff, ..Settings::default() });
            assert!(result.score > Score::EVALUATION_LIMIT, "{position}: {result:?}");
            assert_line_wins(&game, &result);
        }
    }
}
