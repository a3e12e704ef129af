//! Hints, the coach, the review and the puzzles.

use std::sync::atomic::AtomicBool;

use gomoku_console::{Lesson, Opponent, Puzzle, Settings, coach::advise, view::Mark};
use gomoku_engine::{
    Board, Engine, Force, Game, Level, Limits, Move, MoveInfo, Point, Proof, Rule, Rules,
    SolveMode, Stone, solve, solve_any,
};

use crate::harness::Harness;

#[test]
fn a_hint_marks_the_block_and_leaves_the_cursor() {
    let mut test = Harness::playing(Opponent::Friend, "a1h8a2h9a3h10a4");
    test.script("y");
    assert_eq!(test.board().marks, [("a5".parse().unwrap(), Mark::Hint)]);
    assert_eq!(test.cursor(), "h8");
}

#[test]
fn the_coach_names_the_threat_and_offers_only_what_meets_it() {
    let settings = Settings { coach: true, evaluation: true, ..Settings::default() };
    for (position, words, offers) in [
        ("g8h8g7i8h7j8f5k8", "Block the four", &["l8"][..]),
        ("a1h8c1i8a3j8", "White has an open three", &["g8", "k8"]),
    ] {
        let mut test = Harness::playing_with(settings.clone(), Opponent::Friend, position);
        let marked = |mark| {
            Vec::from_iter(
                test.board().marks.iter().filter(|it| it.1 == mark).map(|it| it.0.to_string()),
            )
        };
        assert!(
            test.shows(words) && test.shows("EvaluationBar") && test.board().scores.is_empty(),
            "{position}"
        );
        assert!(
            !marked(Mark::Suggestion).is_empty()
                && marked(Mark::Suggestion).iter().all(|it| offers.contains(&&it[..]))
        );
        assert!(marked(Mark::Threat).starts_with(&["h8".into(), "i8".into(), "j8".into()]));
        test.script("y");
        assert!(test.shows("It blocks the"));
    }
}

/// The most that the side to move threatens by the plain rules: 2 for a five, 1 for a move with two.
fn threat_level(board: &Board, stone: Stone) -> u8 {
    let fives = |board: &Board| board.empty_points().filter(|&it| board.wins(it, stone)).count();
    let is_near = |point: &Point| board.points_of(stone).any(|it| it.distance(*point) == 1);
    let makes_two = |point| {
        let mut next = board.clone();
        next.set(point, Some(stone));
        fives(&next) > 1
    };
    if fives(board) > 0 { 2 } else { board.empty_points().filter(is_near).any(makes_two).into() }
}

#[test]
fn in_a_thousand_threats_the_coach_offers_a_block_or_a_proved_win() {
    let engine = |level, seed| {
        Engine::new(gomoku_engine::Settings {
            level,
            seed,
            hash_bytes: 1 << 16,
            ..Default::default()
        })
    };
    let (mut coach, mut faced, limits) =
        (engine(Level::Master, Some(0)), 0, Limits { nodes: Some(2000), ..Limits::default() });
    for seed in 0.. {
        let rules =
            Rules::new([Rule::Freestyle, Rule::Standard][seed as usize % 2], 11, 5).unwrap();
        let (mut player, mut game) = (engine(Level::Five, Some(seed)), Game::new(rules));
        while let Some(thought) = player.best(&game, limits) {
            let (side, threat) = (game.to_move(), threat_level(game.board(), !game.to_move()));
            let after = |point| game.clone().replayed([Move::At(point)]).unwrap();
            let blocks = |point| threat_level(after(point).board(), !side) < threat;
            let wins = |point| {
                let (next, limits) = (after(point), Limits { nodes: Some(200_000), ..limits });
                let solution = solve(&next, side, SolveMode::Vct, limits, &false.into());
                matches!(solution.proof, Proof::Win(_))
            };
            if threat > 0 {
                let offers = advise(&mut coach, &game, None, limits, &false.into()).offers;
                let is_sound =
                    !offers.is_empty() && offers.iter().all(|&it| blocks(it) || wins(it));
                assert!(is_sound || !game.board().empty_points().any(blocks), "{game}: {offers:?}");
                faced += 1;
            }
            game.play(thought.best).unwrap();
        }
        if faced >= 1000 {
            break;
        }
    }
}

#[test]
fn each_task_of_a_lesson_lists_just_the_points_that_do_it() {
    let mut engine = Engine::new(gomoku_engine::Settings::default());
    for (index, lesson) in Lesson::ALL.iter().enumerate() {
        assert!(lesson.tasks().len() >= 3);
        for (game, mut answers) in lesson.tasks() {
            let blocks = |point| {
                threat_level(
                    game.clone().replayed([Move::At(point)]).unwrap().board(),
                    Stone::White,
                ) == 0
            };
            let does_it = |it: &MoveInfo| match index {
                0 => it.own.force == Force::Five,
                1 | 3 => blocks(it.point),
                2 => it.own.force == Force::OpenFour,
                4 | 5 => it.own.fork && (it.own.force == Force::Four) == (index == 5),
                _ => it.foe.fork,
            };
            let mut found: Vec<_> =
                engine.list_moves(&game).into_iter().filter(does_it).map(|it| it.point).collect();
            found.sort();
            answers.sort();
            assert_eq!(found, answers, "{}: {game}", lesson.title);
        }
    }
}

#[test]
fn a_lesson_shows_why_a_move_fails_and_remembers_what_is_done() {
    let mut test = Harness::new(Settings::default());
    test.script("@lessons a @2 a a1");
    assert!(test.shows("White wins: follow the numbers") && test.board().variation_length == 2);
    for _ in 0..Lesson::ALL[1].tasks().len() {
        test.script("y");
        test.script(&format!("{} a", test.board().marks[0].0));
    }
    assert!(test.console.screen() == "lessons" && test.shows("Done"));
}

#[test]
fn the_review_finds_a_missed_win_and_lets_it_be_tried_again() {
    let mut test = Harness::playing(Opponent::Friend, "h8a1i8a2j8a3k8a4");
    test.script("o15a5 down a up");
    assert!(test.shows("9. Black o15") && test.shows("Missed a win in 1"));
    test.script("a l8");
    assert!(test.shows("You win!"));
    test.script("a");
    assert!(test.console.screen() == "review" && test.shows("9. Black o15"));
}

#[test]
fn a_four_that_only_delays_a_loss_does_not_move_the_bar() {
    // White's four at a4 must be blocked, and then black has two open threes.
    let settings = Settings { evaluation: true, ..Settings::default() };
    let test = Harness::playing_with(settings, Opponent::Friend, "h8a1i8a2j8a3h12o15i12o1j12a4");
    assert!(test.shows("Black wins in 3"));
}

#[test]
fn every_puzzle_is_a_proved_win_of_its_stated_length() {
    let all = Puzzle::all();
    assert!(all.is_sorted_by_key(|puzzle| puzzle.grade) && all.len() >= 50);
    assert_eq!(all[0].moves, 1);
    for Puzzle { game, defences, .. } in all.iter().filter(|puzzle| !puzzle.defences.is_empty()) {
        for point in game.board().empty_points() {
            let next = game.clone().replayed([Move::At(point)]).unwrap();
            let limits = Limits {
                nodes: Some(if defences.contains(&point) { 20_000 } else { 400_000 }),
                ..Limits::default()
            };
            let proof =
                solve_any(&next, next.to_move(), SolveMode::Vct, limits, &false.into()).proof;
            assert_ne!(
                matches!(proof, Proof::Win(_)),
                defences.contains(&point),
                "{game}: {point}"
            );
        }
    }
    for Puzzle { game, moves, .. } in all.iter().filter(|puzzle| puzzle.defences.is_empty()) {
        let limits = Limits { depth: Some(2 * *moves as u32 - 1), ..Limits::default() };
        let proof =
            solve(game, game.to_move(), SolveMode::Vct, limits, &AtomicBool::new(false)).proof;
        assert!(matches!(proof, Proof::Win(_)), "{game}");
    }
}

#[test]
fn a_puzzle_warns_of_a_wrong_turn_and_is_ticked_off_when_won() {
    let mut test = Harness::new(Settings::default());
    test.script("@puzzles a a start @the_solution a");
    assert!(test.board().game.outcome().is_some() && test.board().variation_length == 1);
    test.script("b a1");
    assert!(test.shows("No forced win") || test.shows("Good. Now"));
    test.script("b");
    for _ in 0..Puzzle::all()[0].moves {
        test.script("y");
        test.script(&test.board().marks[0].0.to_string());
    }
    assert!(test.shows("Solved!"));
    assert!(Puzzle::all()[0].is_solved(&test.stored().player().progress));
}
