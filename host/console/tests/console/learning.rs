//! Hints, the coach, the review and the puzzles.

use std::sync::atomic::AtomicBool;

use gomoku_console::view::Mark;
use gomoku_console::{Effect, Keep, Opponent, Puzzle, Settings};
use gomoku_engine::{Limits, Means, Proof, solve};

use crate::rig::Rig;

#[test]
fn a_hint_marks_the_block_and_leaves_the_cursor() {
    let mut rig = Rig::playing(Opponent::Friend, "a1h8a2h9a3h10a4");
    rig.script("y");
    assert_eq!(rig.board().marks, [("a5".parse().unwrap(), Mark::Hint)]);
    assert_eq!(rig.cursor(), "h8");
}

#[test]
fn the_coach_and_the_bar_show_who_threatens_what() {
    let settings = Settings { coach: true, evaluation: true, ..Settings::default() };
    let rig = Rig::playing_with(settings, Opponent::Friend, "a1h8a2h9a3h10a4");
    let (board, block) = (rig.board(), "a5".parse().unwrap());
    assert_eq!(board.scores[0].0, block);
    assert!(board.marks.contains(&(block, Mark::Danger)));
    assert!(board.marks.contains(&("h11".parse().unwrap(), Mark::Chance)));
    assert!(rig.says("Balance"));
}

#[test]
fn the_review_finds_a_missed_win_and_lets_it_be_tried_again() {
    let mut rig = Rig::playing(Opponent::Friend, "h8a1i8a2j8a3k8a4");
    rig.script("o15a5 down a up");
    assert!(rig.says("9. Black o15") && rig.says("Missed a win in 1"));
    rig.script("a l8");
    assert!(rig.says("You win!"));
    rig.script("a");
    assert!(rig.console.screen() == "review" && rig.says("9. Black o15"));
}

#[test]
fn a_four_that_only_delays_a_loss_does_not_move_the_bar() {
    // White's four at a4 must be blocked, and then black has two open threes.
    let settings = Settings { evaluation: true, ..Settings::default() };
    let rig = Rig::playing_with(settings, Opponent::Friend, "h8a1i8a2j8a3h12o15i12o1j12a4");
    assert!(rig.says("Black wins in 3"));
}

#[test]
fn every_puzzle_is_a_proved_win_of_its_stated_length() {
    let all = Puzzle::all();
    assert!(all.is_sorted_by_key(|puzzle| puzzle.grade) && all.len() >= 50);
    for Puzzle { game, moves, .. } in all {
        let limits = Limits { depth: Some(2 * *moves as u32 - 1), ..Limits::default() };
        let proof =
            solve(game, game.to_move(), Means::ThreesAndFours, limits, &AtomicBool::new(false))
                .proof;
        assert!(matches!(proof, Proof::Win(_)), "{game}");
    }
}

#[test]
fn a_puzzle_warns_of_a_wrong_turn_and_is_ticked_off_when_won() {
    let mut rig = Rig::new(Settings::default());
    rig.script("down down down a a a1");
    assert!(rig.says("No forced win"));
    rig.script("b");
    for _ in 0..Puzzle::all()[0].moves {
        rig.script("y");
        rig.script(&rig.board().marks[0].0.to_string());
    }
    assert!(rig.says("Solved!"));
    let kept: Vec<_> =
        rig.effects.iter().filter(|effect| matches!(effect, Effect::Keep(_))).collect();
    assert!(
        matches!(kept[..], [Effect::Keep(Keep::Progress(progress))] if Puzzle::all()[0].is_solved(progress))
    );
}
