//! What a review must mark, whatever the evaluation.

use gomoku_console::review::{Fault, verdicts};
use gomoku_engine::{
    Diagram, Engine, Game, Level, Limits, Move, Point, Proof, Rule, Rules, Settings, SolveMode,
    Stone, solve,
};
use serde_json::Value;

use crate::Sandbox;

/// The verdicts on `moves`, played from `diagram`.
fn review(diagram: &str, moves: &str, options: &str) -> Vec<Value> {
    let report = Sandbox::new().json(&format!("gomoku review {diagram}/{moves} {options}"));
    report["moves"].as_array().unwrap().clone()
}

/// What the solver makes of the position for the side to move.
fn solved(position: &str) -> Value {
    Sandbox::new().json(&format!("gomoku solve {position} --nodes 100000"))["outcome"].take()
}

#[test]
fn ignoring_an_open_three_is_marked_however_bad_the_position() {
    // White has nothing, and black has twos to spare.
    let diagram = "h8i8j8c3d3c12d13/a1o1o15/w";
    for ignoring in ["a15", "pass"] {
        let verdict = &review(diagram, ignoring, "--nodes 2000")[0];
        assert_eq!(verdict["fault"], "blunder");
        assert!(verdict["best"] == "g8" || verdict["best"] == "k8", "{verdict}");
    }
}

#[test]
fn a_move_that_only_the_solver_refutes_is_a_blunder_with_a_way_out() {
    let diagram = "b4c4d4e6e7/a4e8d5h12i12/w";
    assert_eq!(solved(&format!("{diagram}/o8")), "win");
    let verdict = &review(diagram, "o8", "--level club")[0];
    assert_eq!(verdict["fault"], "blunder");
    assert_ne!(solved(&format!("{diagram}/{}", verdict["best"].as_str().unwrap())), "win");
}

#[test]
fn the_limit_covers_the_solver() {
    for limit in ["--nodes 1", "--depth 1"] {
        let verdict = &review("b4c4d4e6e7/a4e8d5h12i12/w", "o8", limit)[0];
        assert!(verdict["score"].as_i64().unwrap() <= 7000, "{verdict}");
    }
}

#[test]
fn the_engines_own_choice_is_marked_too() {
    // At a low level, it walks into losses that the solver finds.
    let (limits, level) = (Limits::nodes(20_000), Level::Club);
    let mut engine = Engine::new(Settings { seed: Some(1), level, ..Settings::default() });
    let (mut random, mut marked) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let rules = Rules::new(Rule::Freestyle, 9, 5).unwrap();
        let Ok(opening) = Game::from_moves(rules, &rules.random_cluster(&mut random)[..12]) else {
            continue;
        };
        let mut game =
            Game::from_diagram(rules, &Diagram::of(opening.board(), Stone::Black)).unwrap();
        let wins = |game: &Game, point: Option<Point>| {
            let next = game.clone().replayed(point.map(Move::At)).unwrap();
            let budget = Limits { nodes: Some(2000), ..Limits::default() };
            let solution = solve(&next, next.to_move(), SolveMode::Vct, budget, &false.into());
            if let Proof::Win(line) = solution.proof { Some(line.len()) } else { None }
        };
        engine.clear();
        let Some(chosen) = engine.best(&game, limits).map(|result| result.best) else { continue };
        if wins(&game, None).is_some() || wins(&game, Some(chosen)).is_none_or(|plies| plies > 9) {
            continue;
        }
        let before = game.clone();
        game.play(chosen).unwrap();
        let verdict = verdicts(&mut engine, &game, limits, &false.into(), &mut |_| ()).unwrap()[0];
        if verdict.fault == Some(Fault::Blunder) {
            assert_eq!(wins(&before, Some(verdict.best)), None, "{game}");
            marked += 1;
        }
        if marked == 2 {
            return;
        }
    }
    panic!("only {marked} of its losing moves were marked");
}

#[test]
fn a_loss_is_blamed_on_the_move_that_could_have_avoided_it() {
    // After j8 black has two open threes, and no reply is any better than another.
    let verdicts = review("h8i8j9j10/a1o1a15/w", "o15j8g8", "--nodes 2000");
    let faults: Vec<_> = verdicts.iter().map(|verdict| verdict["fault"].as_str()).collect();
    assert_eq!(faults[1..], [None, None]);
    assert!(verdicts.iter().all(|verdict| verdict["score"].as_i64().unwrap() > 7000));
    let verdicts = review("h8i8j8/a1o1/w", "o15g8f8", "--nodes 2000");
    let faults: Vec<_> = verdicts.iter().map(|verdict| verdict["fault"].as_str()).collect();
    assert_eq!(faults, [Some("blunder"), None, None]);
}

#[test]
fn letting_a_proved_win_go_is_marked_but_winning_slowly_is_not() {
    let verdict = &review("h8i8j8/a1o1a15/b", "o15", "--nodes 2000")[0];
    assert!(verdict["fault"] == "missed-win" && verdict["best"] != "o15", "{verdict}");
    // A four that keeps the open three in hand.
    let slow = review("h8i8j8c3d3e3/a1o1a15o15b3/b", "f3", "--nodes 2000");
    assert_eq!(slow[0]["fault"], Value::Null);
}
