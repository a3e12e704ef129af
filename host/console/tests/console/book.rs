//! The book, as the console shows it and adds to it.

use gomoku_console::view::Mark;
use gomoku_console::{Opponent, Settings};

use crate::analysis::analysing;
use crate::harness::Harness;

const PREPARED: &str = "(;CA[UTF-8];B[cc];W[dc];B[ce];W[ee]C[prepared]LB[aa:胜](;B[aa])(;B[bb]))";
/// Its position by another order of moves, with left and right exchanged.
const TRANSPOSED: &str = "m11k11m13l13";

fn assert_prepared(test: &Harness) {
    let [first, second] = ["o15", "n14"].map(|name| name.parse().unwrap());
    assert!(test.shows("prepared") && test.shows("Book: 胜 o15, n14"));
    assert_eq!(test.board().labels, [(first, "胜".to_owned())]);
    assert_eq!(test.board().marks, [(first, Mark::Book), (second, Mark::Book)]);
}

#[test]
fn a_tree_has_one_set_of_notes_for_a_position_however_it_is_reached() {
    let mut test = analysing(PREPARED);
    test.script(&format!("home {TRANSPOSED}"));
    assert_prepared(&test);
}

#[test]
fn an_analysis_or_a_file_is_added_and_shows_in_any_later_analysis() {
    let (mut board, mut list) = (analysing(PREPARED), Harness::new(Settings::default()));
    board.script("start @add_to a");
    list.storage.insert("games/prepared.sgf", PREPARED);
    list.script("@your a start @add_to a");
    assert!(list.shows("Added 6 moves and 0 games"));
    for test in [board, list] {
        let mut next = test.restarted();
        next.script(&format!("@analysis a {TRANSPOSED}"));
        assert_prepared(&next);
    }
}

#[test]
fn a_note_is_written_changed_and_rubbed_out() {
    let mut test = analysing("a2");
    test.script("start @write a \"edge start");
    let mut next = test.restarted();
    next.script("@analysis a n15");
    assert!(next.shows("\"edge\""));
    next.script("start @write a \"s start");
    assert!(next.shows("\"edges\""));
    next.script("start @write a b b b b b start");
    assert!(!next.shows("edge"));
}

#[test]
fn a_proved_win_is_kept() {
    let mut test = analysing("h8a1i8a3j8a5");
    test.script("start @prove a");
    let mut next = test.restarted();
    next.stalled = true;
    next.script("@analysis a start @book a j8a5i8a3h8a1");
    assert!(next.shows("win in 2"));
}

#[test]
fn the_players_finished_games_count_until_they_are_deleted() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script("a1a3b1b3c1c3d1d3e1");
    let mut next = test.restarted();
    next.script("@analysis a o1 start @book a");
    assert!(next.shows("o3 (1)") || next.shows("m1 (1)"));
    assert!(next.shows("0 won, 0 drawn, 1 lost"));
    let mut next = test.restarted();
    next.script("@your a start @delete a b @analysis a o1 start @book a");
    assert!(next.shows("The book has no move here"));
}

#[test]
fn a_damaged_book_is_reported_and_never_written() {
    let mut test = Harness::new(Settings::default());
    test.storage.insert("book/notes.book", "something else");
    test.script("@analysis a h8 start @write a \"lost start");
    assert!(test.shows("book/notes.book: it is damaged") && test.shows("lost"));
    assert_eq!(test.storage.text("book/notes.book").unwrap(), "something else");
}
