//! The puzzles.

use gomoku_console::{Puzzle, PuzzleProgress, Settings};
use gomoku_engine::{Engine, Limits, Move, Problem};

use crate::harness::Harness;

#[test]
fn no_puzzle_has_a_shorter_win_than_it_states_nor_another_defence() {
    let (all, mut engine) = (Puzzle::all(), Engine::new(Default::default()));
    assert!(all.is_sorted_by_key(|puzzle| puzzle.grade) && all[0].moves == 1);
    assert!(
        (0..Puzzle::GRADES.len())
            .all(|grade| all.iter().filter(|it| it.grade == grade).count() >= 6)
    );
    for Puzzle { game, defences, moves, .. } in all {
        if defences.is_empty() {
            // Ruling out a win in five takes too long for a test, so a short attempt must do.
            let limits = Limits { depth: Some(2 * *moves as u32 - 2), ..Limits::nodes(60_000) };
            let shorter =
                engine.solve(game, &Problem::any_win(game.to_move()), limits, &false.into());
            assert!(
                shorter.moves().is_none() && (*moves > 5 || shorter.least_moves == *moves as u32),
                "{game}"
            );
            continue;
        }
        for point in game.board().empty_points() {
            let (next, holds) =
                (game.clone().replayed([Move::At(point)]).unwrap(), defences.contains(&point));
            let limits = Limits::nodes(if holds { 50_000 } else { 2_000_000 });
            let win = engine.solve(&next, &Problem::any_win(next.to_move()), limits, &false.into());
            assert_eq!(win.moves().is_none(), holds, "{game}: {point}");
        }
    }
}

#[test]
fn following_the_hints_wins_every_puzzle_in_its_stated_length() {
    let mut test = Harness::new(Settings::default());
    test.script("@puzzles a");
    for (puzzle, number) in Puzzle::all().iter().zip(1..).filter(|it| it.0.defences.is_empty()) {
        test.script(&format!("@{number}. a"));
        for _ in 0..puzzle.moves {
            assert!(!test.shows("No forced win") && !test.shows("Kagetsu"), "{}", test.position());
            if test.console.screen() == "puzzle" {
                test.script("y");
                test.script(&test.board().marks[0].0.to_string());
            }
        }
        assert!(test.shows("Solved!"), "{number}: {}", test.position());
        test.script("b");
    }
}

#[test]
fn a_puzzle_warns_of_a_wrong_turn_and_is_ticked_off_when_won() {
    let mut test = Harness::new(Settings::default());
    test.script("@puzzles a a start @the_solution a");
    assert!(test.board().game.outcome().is_some() && test.board().variation_length == 1);
    test.script("b a1");
    assert!(test.shows("No forced win") || test.shows("Good. Now"));
    test.script("b y");
    test.script(&test.board().marks[0].0.to_string());
    assert!(test.shows("Solved!"));
    assert!(Puzzle::all()[0].is_solved(&test.stored().player().progress));
}

#[test]
fn progress_counts_for_a_puzzle_that_has_replaced_another() {
    let solved = ["h8i9j8j9i8g8h9j7i7h6h11h10g10f11g9j6f9e8g12".to_owned()].into();
    let progress = PuzzleProgress { solved };
    assert_eq!(Puzzle::all().iter().filter(|puzzle| puzzle.is_solved(&progress)).count(), 1);
}
