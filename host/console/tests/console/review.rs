//! The review screen, and stored reviews.

use gomoku_console::store::Storage;
use gomoku_console::{Opponent, Settings};
use gomoku_input::{Input, Seek};

use crate::harness::Harness;

/// White, to move, ignores a three and loses.
const LOST: &str = "(;SZ[15]RU[standard]AB[hh][ih][jh]AW[gg][ij][jj]PL[W];W[oo];B[gh];W[fh];B[kh])";

fn reviewing(sgf: &str, is_stalled: bool) -> Harness {
    let test = Harness::new(Settings::default());
    test.storage.insert("games/a.sgf", sgf);
    let mut test = test.restarted();
    test.stalled = is_stalled;
    test.script("@your_games a a");
    assert_eq!(test.console.screen(), "review");
    test
}

#[test]
fn a_missed_win_is_marked_and_can_be_tried_again() {
    let mut test = Harness::playing(Opponent::Friend, "h8a1i8a2j8a3k8a4");
    test.script("o15a5 down a up");
    assert!(test.shows("9. Black o15") && test.shows("Missed a win in 1: the turning point"));
    test.script("a l8");
    assert!(test.shows("You win!"));
    test.script("a");
    assert!(test.console.screen() == "review" && test.shows("9. Black o15"));
}

#[test]
fn as_a_review_opens_try_again_gives_the_loser_their_own_move() {
    for (is_stalled, moves) in [(false, 0), (true, 2)] {
        let mut test = reviewing(LOST, is_stalled);
        assert_eq!(test.shows("White lost the game at move 1, o1."), !is_stalled);
        test.script("a");
        assert_eq!((test.console.screen(), test.stones()), ("retry", moves));
    }
}

#[test]
fn home_and_the_graph_walk_a_review() {
    let mut test = reviewing(LOST, false);
    test.input(Input::Seek(Seek::Start));
    assert_eq!(test.stones(), 0);
    test.input(Input::Seek(Seek::To(1)));
    assert!(test.shows("It left an open three"));
}

#[test]
fn a_review_is_stored_and_goes_with_its_game() {
    let mut test = Harness::playing(Opponent::Friend, "h8a1i8a2j8a3k8a4");
    test.script("o15a5 down a");
    let mut test = test.restarted();
    test.stalled = true;
    test.script("@your_games a a up");
    assert!(test.shows("Missed a win in 1") && !test.shows("Analysing"));
    test.script("b start @delete a");
    assert_eq!(test.storage.list("reviews", 1), [""; 0]);
    test.script("start @undo a a up");
    assert!(test.shows("Missed a win in 1"));
}

#[test]
fn a_review_in_format_3_is_read_and_one_that_does_not_fit_is_made_again() {
    let stored = r#"{"version":3,"game":{"rules":{"rule":"standard","size":15,"win":5},
        "moves":"h8i8j8/i6j6g9/w/o1g8f8k8"},"opening_stones":0,"winner":"Black","turning_point":1,
        "lost_from_opening":false,"nodes":9,"moves":[{"score":7997,"best":"g8","mark":{"fault":"Blunder",
        "cause":{"Allowed":"OpenFour"},"why":"As stored.","line_from":1,"line":["g8","f8","k8"]}},
        {"score":7998,"best":"g8"},{"score":7999,"best":"f8"},{"score":8000,"best":"k8"}]}"#;
    let test = reviewing(LOST, false);
    let name = test.storage.list("reviews", 1).remove(0);
    for (text, fits) in [(stored.to_owned(), true), (stored.replace("k8\"}", "t20\"}"), false)] {
        test.storage.insert(&name, text);
        let mut test = test.restarted();
        test.script("@your_games a a up");
        assert!(test.shows("Blunder") && test.shows("As stored.") == fits);
    }
}

#[test]
fn a_review_says_where_a_rule_that_nobody_named_changes_it() {
    let fork = "(;SZ[15]AB[co][do][eo][am][al][ak]AW[fo][aj][hh][ja][oo];W[oa])";
    assert!(reviewing(fork, false).shows("under renju it would differ"));
    // No move is marked here, but black's win is by a double three.
    let won = "(;SZ[15]AB[hh][ih][jg][jf]AW[aa][ao][oa][oo])";
    assert!(reviewing(won, false).shows("under renju it would differ"));
    assert!(!reviewing(&fork.replace("SZ", "RU[freestyle]SZ"), false).shows("would differ"));
}
