//! The analysis board, and the ways to it.

use gomoku_console::view::{Mark, Target};
use gomoku_console::{Opponent, Settings};
use gomoku_engine::Stone;
use gomoku_input::{Input, Seek};
use gomoku_records::{Collection, RuleChoice};

use crate::harness::Harness;

fn analysing(text: &str) -> Harness {
    let mut test = Harness::new(Settings::default());
    test.console
        .analyse(Collection::of_text(text).unwrap().open(0, RuleChoice::default()).unwrap().tree);
    test.script("up down");
    test
}

fn saved(test: &Harness) -> String {
    test.storage.text("games/analysis-1.sgf").unwrap()
}

#[test]
fn a_line_is_previewed_stepped_through_and_kept() {
    let mut test = analysing("h8i9j8");
    let candidates = test.board().scores;
    assert_eq!(candidates.len(), 5);
    test.script("y down");
    let whole = test.board();
    assert_eq!(whole.variation_number(candidates[1].0), Some(1));
    test.script("left");
    assert_eq!(test.board().variation_length, (whole.variation_length - 1).max(1));
    test.script("x b");
    assert_eq!(test.position(), "h8i9j8");
    assert_eq!(test.board().marks, [(candidates[1].0, Mark::Proposal(Stone::White))]);
    test.script("x");
    assert!(test.shows("at depth") && test.stones() == 4);
}

#[test]
fn variations_are_walked_with_their_comments_and_saved_whole() {
    let mut test = analysing("(;SZ[15]EV[Cup];B[hh](;W[ig]C[usual];B[jh])(;W[hg]C[direct]))");
    test.script("b");
    assert!(test.shows("usual"));
    test.script("start @next a");
    assert!(test.shows("direct") && test.position() == "h8h9");
    test.script("b b x x");
    assert_eq!(test.position(), "h8h9", "forward retraces the way back");
    test.script("a1 start @make_main a start @leave a");
    assert_eq!(test.console.screen(), "title");
    let sgf = saved(&test);
    assert!(
        sgf.contains("EV[Cup]") && sgf.contains("(;W[hg]C[direct];B[ao])\n(;W[ig]C[usual]"),
        "{sgf}"
    );
}

#[test]
fn any_position_is_set_up_proved_and_played_on() {
    let mut test = Harness::new(Settings::default());
    test.script("@analysis a start @set_up a h8h8i8i8j8j8a1 x start");
    assert_eq!(test.position(), "a1/h8i8j8/w");
    test.script("start @prove a");
    assert!(test.shows("win in 2"));
    test.script("start @pass a start @defences a");
    assert!(test.board().scores.len() <= 2);
    test.script("start @set_up a h8 start");
    assert_eq!(test.position(), "a1/i8j8/b");
    test.script("start @play_from a h8");
    assert_eq!((test.console.screen(), test.board().game.stone_count()), ("game", 5));
    assert!(saved(&test).contains("AE[hh]"));
}

#[test]
fn an_excluded_point_is_no_candidate() {
    let mut test = analysing("h8a1i8a3j8");
    let first = test.board().scores[0].0;
    test.script(&format!("{first} b start @exclude a"));
    assert!(test.board().scores.iter().all(|(point, _)| *point != first));
    test.script("start @allow a");
    assert_eq!(test.board().scores.len(), 5);
}

#[test]
fn a_review_says_why_shows_the_line_and_passes_both_on() {
    let mut test = Harness::playing(Opponent::Friend, "h8a1i8a3j8o15");
    test.script("k8g8l8 @review a up");
    while !test.shows("6. White o15") {
        assert!(!test.shows("The start"));
        test.script("up");
    }
    assert!(test.shows("It left an open three: black makes an open four at"));
    test.script("x down");
    assert!(test.board().variation_length == 3 && test.board().game.outcome().is_some());
    test.script("b y");
    assert!(test.console.screen() == "analysis" && test.shows("It left an open three"));
}

#[test]
fn a_game_is_walked_by_home_end_the_wheel_and_the_graph() {
    let mut test = analysing("(;SZ[15];B[hh](;W[ig];B[jh];W[kk])(;W[hg];B[aa];W[bb];B[cc]))");
    test.script("home");
    assert_eq!(test.position(), "");
    test.input(Input::Seek(Seek::Back));
    assert_eq!(test.console.screen(), "analysis", "the wheel does not leave");
    test.script("x x start @next a end");
    assert_eq!(test.position(), "h8h9a15b14c13");
    test.script("home end");
    assert_eq!(test.position(), "h8h9a15b14c13", "the variation stays the way forward");
    test.console.click(Some(Target::Graph(2)), (0, 0));
    test.input(Input::Seek(Seek::Forward));
    assert_eq!(test.position(), "h8h9a15");
    test.script("start end a");
    assert_eq!(test.console.screen(), "title", "in a menu, End chooses the last row");
}
