//! Lists of openings.

use gomoku_engine::{Rule, Rules};
use gomoku_records::openings::parse;

#[test]
fn offsets_count_right_and_down_from_the_centre() {
    let text = "\u{feff}# three ways\r\n8,-3, 6,-4\r\n\r\n-10,9,0,0 # edge\r\nB7 d6";
    let games = parse(text, Rules::new(Rule::Freestyle, 20, 5).unwrap()).unwrap();
    let games: Vec<_> = games.iter().map(ToString::to_string).collect();
    assert_eq!(games, ["s13q14", "a1k10", "b7d6"]);
}

#[test]
fn an_opening_may_be_a_link_or_a_diagram() {
    let games = parse("https://gomocalc.com/#/h8i9 # shared\na1/b2c3/w", Rules::default()).unwrap();
    assert_eq!(games.iter().map(ToString::to_string).collect::<Vec<_>>(), ["h8i9", "a1/b2c3/w"]);
}

#[test]
fn a_bad_opening_is_named_by_its_line() {
    for (text, cause) in [
        ("\n", "the file holds no openings"),
        (
            "0,0\n0,0, 1",
            "line 2: expected pairs of offsets such as \"0,0, 1,-1\", found \"0,0, 1\"",
        ),
        ("0,0\n\n-8,0", "line 3: -8,0 is off the 15x15 board"),
        ("0,0, 0,0", "line 1: move 2: h8 is already taken"),
        ("h8a1i8a2j8a3k8a4l8", "line 1: the opening is a finished game"),
    ] {
        assert_eq!(parse(text, Rules::default()).unwrap_err().to_string(), cause);
    }
}
