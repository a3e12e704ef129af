//! The analysis board, and the ways to it.

use gomoku_console::view::{Mark, Target, Widget};
use gomoku_console::{Opponent, Settings};
use gomoku_engine::Stone;
use gomoku_input::{Input, Seek};
use gomoku_records::{Collection, RuleChoice};

use crate::harness::Harness;

pub fn analysing(text: &str) -> Harness {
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

#[test]
fn variations_are_lettered_and_listed_apart_from_the_candidates() {
    let mut test = analysing("(;B[cc];W[dc](;B[aa];W[bb])(;B[oo]))");
    test.script("home x x");
    let letters = [("a15", "A"), ("o1", "B")].map(|(at, text)| (at.parse().unwrap(), text.into()));
    assert_eq!(test.board().labels, letters);
    assert!(test.shows("Variations: A a15, B o1"));
    test.script("start @book a y");
    assert_eq!(test.position(), "c13d13a15b14");
    test.script("down a");
    assert_eq!(test.position(), "c13d13o1");
}

#[test]
fn mirror_moves_share_a_row_a_score_and_an_exclusion() {
    let mut test = analysing("h8h9h6h7");
    let scores = test.board().scores;
    let (listed, twins) = scores.split_at(5);
    let (twin, percent) = twins[0];
    let first = test.board().game.twins(twin)[0];
    assert!(listed.contains(&(first, percent)) && test.shows(&format!("The same as {twin}")));
    test.script(&format!("{first} b start @exclude a"));
    assert!(test.board().scores.iter().all(|&(point, _)| point != first && point != twin));
}

#[test]
fn set_up_stones_can_be_judged_by_another_rule_which_gives_its_reason() {
    let mut test = Harness::new(Settings::default());
    test.script("@analysis a start @set_up a h8i8j9j10 start j8 start @rule right right b");
    assert!(test.shows("White has won") && test.shows("j8 is forbidden: it makes a double three"));
    assert!(saved(&test).contains("RU[renju]") && test.position() == "h8i8j9j10//b/j8");
}

#[test]
fn the_editor_refuses_a_five_for_both_sides() {
    let mut test = Harness::new(Settings::default());
    test.script("@analysis a start @set_up a a1b1c1d1e1 a3b3c3d3e3 a3b3c3d3e3 start");
    assert!(test.console.screen() == "editor" && test.shows("Both sides have a winning line"));
    test.script("e3 start");
    assert!(test.shows("Black has won"));
}

#[test]
fn a_new_main_line_does_not_take_the_old_result() {
    let mut test = analysing("(;RE[B+R];B[hh](;W[ig])(;W[hg]))");
    test.script("start @next a start @make_main a");
    assert!(!saved(&test).contains("RE["), "{}", saved(&test));
}

#[test]
fn a_comment_without_spaces_is_paged_whole() {
    let comment = "黑棋必胜，白棋无解。".repeat(40);
    let mut test = analysing(&format!("(;CA[UTF-8];B[hh]C[{comment}])"));
    test.script("start @read a");
    let mut read = String::new();
    for _ in 0..3 {
        let Widget::Excerpt(page, _) = &test.console.view().panel[1] else { panic!("no page") };
        read += page;
        test.script("right");
    }
    assert!(read == comment && test.shows("Page 1 of 3"));
}

#[test]
fn a_file_opens_at_its_first_sound_game_and_is_downloaded_whole() {
    let mut test = Harness::new(Settings::default());
    test.console.import("cup.sgf", b"(;SZ[25];B[xx])(;B[aa])(;B[bb])");
    test.script("c3");
    assert!(test.position() == "a15c3" && test.shows("game 1 cannot be read: the board is 25x25"));
    let sgf = test.console.download();
    assert!(sgf.contains(";B[aa];W[cm])") && sgf.contains(";B[bb])"), "{sgf}");
    test.script("start @leave a @your a @cup");
    assert_eq!(test.console.download().matches("(;").count(), 2);
}

#[test]
fn the_last_game_of_thousands_is_reached() {
    let mut test = Harness::new(Settings::default());
    test.storage.insert("games/all.sgf", "(;B[aa])".repeat(2499) + "(;B[oo])");
    test.script("@your a a end y x");
    assert_eq!(test.position(), "o1");
}

#[test]
fn a_proof_keeps_to_the_exclusions() {
    for (excluded, other) in [("g8", "k8"), ("k8", "g8")] {
        let mut test = analysing("h8i8j8/a1o1a14/b");
        test.script(&format!("{excluded} b start @exclude a start @prove a"));
        assert_eq!(test.board().scores[0].0.to_string(), other);
    }
}
