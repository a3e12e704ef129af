//! The solver against a checker that knows only the rules.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use gomoku_engine::{Game, Limits, Outcome, Proof, Rule, SolveMode, Stone, solve};

use crate::{crowded_game, depth, game, nodes, rules};

fn prove(game: &Game, attacker: Stone, means: SolveMode, limits: Limits) -> Proof {
    solve(game, attacker, means, limits, &AtomicBool::new(false)).proof
}

/// Plays out the solver's win against every legal reply, not just those that it thought of.
fn wins_against_everything(game: &mut Game, plies: usize) -> bool {
    let attacker = game.to_move();
    let Proof::Win(line) = prove(game, attacker, SolveMode::Vct, depth(plies as u32)) else {
        return false;
    };
    game.play(line[0]).unwrap();
    let replies: Vec<_> = game.board().empty_points().collect();
    let won = |game: &Game| game.outcome() == Some(Outcome::Win(attacker));
    let wins = won(game)
        || game.outcome().is_none()
            && replies.into_iter().all(|reply| {
                game.play(reply).unwrap();
                let goes_on = game.outcome().is_none();
                let wins = won(game)
                    || goes_on
                        && (game.winning_move().is_some()
                            || wins_against_everything(game, plies - 2));
                game.undo();
                wins
            });
    game.undo();
    wins
}

#[test]
fn a_claimed_win_holds_against_every_reply() {
    let mut random = Rng::with_seed(1);
    for rule in Rule::ALL {
        let mut checked = 0;
        while checked < 5 {
            let mut game = crowded_game(rules(rule, 8, 5), 24, &mut random);
            if let Proof::Win(line) = prove(&game, game.to_move(), SolveMode::Vct, depth(7))
                && line.len() >= 5
            {
                assert!(wins_against_everything(&mut game, 8), "{rule}: {game}");
                checked += 1;
            }
        }
    }
}

#[test]
fn every_line_replays_to_the_attackers_win() {
    let (mut random, mut wins) = (Rng::with_seed(2), 0);
    for (rule, means) in
        Rule::ALL.into_iter().flat_map(|rule| [(rule, SolveMode::Vcf), (rule, SolveMode::Vct)])
    {
        for _ in 0..12 {
            let mut game = crowded_game(rules(rule, 15, 5), 30, &mut random);
            let attacker = game.to_move();
            if let Proof::Win(line) = prove(&game, attacker, means, nodes(3000)) {
                line.into_iter().for_each(|point| game.play(point).unwrap());
                assert_eq!(game.outcome(), Some(Outcome::Win(attacker)), "{rule}: {game}");
                wins += 1;
            }
        }
    }
    assert!(wins > 30, "only {wins} of the positions were wins");
}

#[test]
fn a_double_three_wins_by_threes_but_not_by_fours_nor_for_black_in_renju() {
    let position = "h8a1i8o1j9a15j10o15";
    let free = game(Rule::Freestyle, position);
    assert_eq!(prove(&free, Stone::Black, SolveMode::Vcf, Limits::default()), Proof::None);
    let proof = prove(&free, Stone::Black, SolveMode::Vct, Limits::default());
    assert!(matches!(proof, Proof::Win(line) if line.len() == 5));
    let renju = game(Rule::Renju, position);
    assert_eq!(prove(&renju, Stone::Black, SolveMode::Vct, depth(5)), Proof::Unknown);
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    let game = game(Rule::Renju, "h8g6f6g5f7g4h7a1g2a15g8");
    let Proof::Win(line) = prove(&game, Stone::White, SolveMode::Vcf, Limits::default()) else {
        panic!("no win");
    };
    assert_eq!(line, gomoku_engine::parse_points("g3g7").unwrap());
}

#[test]
fn a_limit_gives_unknown_and_not_none() {
    let game = game(Rule::Freestyle, "h8a1i8o1j9a15j10o15");
    assert_eq!(prove(&game, Stone::Black, SolveMode::Vct, nodes(1)), Proof::Unknown);
}
