//! Wins, draws, fouls and notation.

use gomoku_engine::Outcome::{Draw, Win};
use gomoku_engine::Stone::{Black, White};
use gomoku_engine::{
    Board, Foul, Game, MAX_MOVES, NotationError, Point, Rule, Rules, RulesError, parse_points,
};

use crate::{game, point, rules};

/// Rows from the top, placed away from the edges; `*` is the point asked about.
fn diagram(rule: Rule, rows: &[&str]) -> (Board, Point) {
    let (mut board, mut star) = (Board::new(rules(rule, 15, 5)), None);
    for (row, y) in rows.iter().zip(3..) {
        for (sign, x) in row.chars().zip(3..) {
            let point = Point::from_top(x, y, 15).unwrap();
            match sign {
                'X' => board.set(point, Some(Black)),
                'O' => board.set(point, Some(White)),
                '*' => star = Some(point),
                _ => {}
            }
        }
    }
    (board, star.unwrap())
}

#[test]
fn each_rule_has_its_own_winning_lines() {
    // In the order of `Rule::ALL`: freestyle, standard, renju, caro, exact caro.
    for (line, wins) in [
        ("XX*X", [false; 5]),
        ("XX*XX", [true; 5]),
        ("OXX*XX", [true; 5]),
        ("OXX*XXO", [true, true, true, false, false]),
        ("XXX*XX", [true, false, false, true, false]),
        ("OXXX*XXO", [true, false, false, true, false]),
    ] {
        let judged = Rule::ALL
            .map(|rule| diagram(rule, &[line]))
            .map(|(board, star)| board.wins(star, Black));
        assert_eq!(judged, wins, "{line}");
    }
    let (board, star) = diagram(Rule::Renju, &["OOO*OO"]);
    assert!(board.wins(star, White));
}

#[test]
fn the_edge_does_not_block_in_caro() {
    assert_eq!(game(Rule::Caro, "a1f1b1h8c1h10d1h12e1").outcome(), Some(Win(Black)));
}

#[test]
fn an_overline_wins_goes_on_or_loses_by_rule() {
    let six = "a1a15b1c15c1e15e1g15f1i15d1";
    assert_eq!(game(Rule::Freestyle, six).outcome(), Some(Win(Black)));
    assert_eq!(
        game(Rule::Freestyle, six).winning_line().unwrap(),
        parse_points("a1b1c1d1e1f1").unwrap()
    );
    assert_eq!(game(Rule::Standard, six).outcome(), None);
    assert_eq!(game(Rule::Renju, six).outcome(), Some(Win(White)));
    assert_eq!(game(Rule::Renju, six.trim_end_matches("d1")).forbidden(), [point("d1")]);
}

#[test]
fn a_foul_that_white_played_on_from_does_not_end_a_record() {
    assert_eq!(game(Rule::Renju, "a1a15b1c15c1e15e1g15f1i15d1h8").outcome(), None);
}

#[test]
fn renju_fouls() {
    let cases: [(&[&str], _); 9] = [
        (&["..*XX", "..X", "..X"], Some(Foul::DoubleThree)),
        (&["..*.XX", "", "..X", "..X"], Some(Foul::DoubleThree)),
        (&["..*XXO", "..X", "..X"], None),
        (&["O.*XX.O", "..X", "..X"], None),
        (&["..*XXX", "..X", "..X"], None),
        (&["..*XXXO", "..X", "..X", "..X"], Some(Foul::DoubleFour)),
        (&["X.X*X.X"], Some(Foul::DoubleFour)),
        (&["XX.*X.XX"], Some(Foul::DoubleFour)),
        (&["XX*XX", "..X", "..X", "..X", "..X", "..X"], None),
    ];
    for (rows, foul) in cases {
        let (board, star) = diagram(Rule::Renju, rows);
        assert_eq!(board.foul(star, Black), foul, "{rows:?}");
        assert_eq!(board.foul(star, White), None);
    }
}

#[test]
fn a_three_whose_open_four_would_be_a_foul_is_no_three() {
    // The row's only open four is at its gap, where the column through the gap would make six.
    let mut rows = ["....X", "....X", "....X", "...*.XX", "...XX", "...XX"];
    let (board, star) = diagram(Rule::Renju, &rows);
    assert_eq!(board.foul(star, Black), None);
    (rows[0], rows[1], rows[2]) = ("", "", "");
    let (board, star) = diagram(Rule::Renju, &rows);
    assert_eq!(board.foul(star, Black), Some(Foul::DoubleThree));
}

#[test]
fn a_three_whose_open_four_would_make_five_is_no_three() {
    // The row's only open four is at its gap, which also completes the column.
    let (board, star) = diagram(Rule::Renju, &["....X", "....X", "...*.XX", "...XX", "...XX"]);
    assert_eq!(board.foul(star, Black), None);
    // So that point is legal, and opens the diagonal of a double three.
    let (board, star) = diagram(Rule::Renju, &["....X", "....X", ".....XX", "..XXX", ".*.XX"]);
    assert_eq!(board.foul(star, Black), Some(Foul::DoubleThree));
}

#[test]
fn a_full_board_is_a_draw() {
    let game = Game::parse(rules(Rule::Freestyle, 3, 3), "b2a1a2c2b1b3c3a3c1").unwrap();
    assert_eq!(game.outcome(), Some(Draw));
}

#[test]
fn a_stone_taken_back_is_no_part_of_a_line() {
    let mut game = game(Rule::Freestyle, "h8a1i8a3j8a5k8");
    assert_eq!(game.undo(), Some(point("k8")));
    for point in parse_points("l8a7o15a9g8").unwrap() {
        game.play(point).unwrap();
    }
    assert_eq!(game.outcome(), None);
}

#[test]
fn positions_read_as_people_type_them() {
    for text in ["h8i10", "H8I10", " h8, i10\r\n", "h8_i10", "\u{feff}h8 i10", "h8-i10;"] {
        assert_eq!(game(Rule::Freestyle, text).to_string(), "h8i10", "{text:?}");
    }
}

#[test]
fn bad_positions_name_their_cause() {
    for (text, cause) in [
        ("h8h8", "move 2: h8 is already taken"),
        ("p1", "move 1: p1 is off the 15x15 board"),
        ("h16", "move 1: h16 is off the 15x15 board"),
        ("h0", "expected a point such as h8, found \"h0\""),
        ("h8é9", "expected a point such as h8, found \"é9\""),
        ("h99999999999999999999", "expected a point such as h8, found \"h99999999999\""),
        ("h8a1i8a2j8a3k8a4l8a5", "move 10: a5 comes after the end of the game"),
    ] {
        assert_eq!(Game::parse(Rules::default(), text).unwrap_err().to_string(), cause);
    }
}

#[test]
fn impossible_rules_are_refused() {
    assert_eq!(Rules::new(Rule::Freestyle, 21, 5), Err(RulesError::Size(21)));
    assert_eq!(Rules::new(Rule::Freestyle, 2, 3), Err(RulesError::Size(2)));
    assert_eq!(Rules::new(Rule::Caro, 15, 11), Err(RulesError::Win(11)));
    assert_eq!(Rules::new(Rule::Caro, 4, 5), Err(RulesError::WinExceedsSize { win: 5, size: 4 }));
    assert_eq!(Rules::new(Rule::Renju, 15, 4), Err(RulesError::RenjuWin(4)));
}

#[test]
fn the_largest_rules_and_the_longest_game_are_accepted() {
    assert_eq!(rules(Rule::Freestyle, 20, 10).area(), MAX_MOVES);
    assert_eq!(parse_points(&"a1".repeat(MAX_MOVES)).unwrap().len(), MAX_MOVES);
    assert_eq!(parse_points(&"a1".repeat(MAX_MOVES + 1)), Err(NotationError::TooManyMoves));
}

#[test]
fn a_game_knows_its_moves_and_the_one_that_would_win() {
    let four = "h8g8i8a1j8a3k8";
    assert_eq!(game(Rule::Freestyle, four).moves(), parse_points(four).unwrap());
    assert_eq!(game(Rule::Freestyle, four).winning_move(), None);
    assert_eq!(game(Rule::Freestyle, &format!("{four}a5")).winning_move(), Some(point("l8")));
}

#[test]
fn rules_results_and_fouls_have_names() {
    let names = ["freestyle", "standard", "renju", "caro", "caro-exact"];
    assert_eq!(Rule::ALL.map(|rule| rule.to_string()), names);
    assert_eq!(names.map(|name| name.to_uppercase().parse::<Rule>().unwrap()), Rule::ALL);
    assert_eq!(rules(Rule::Caro, 9, 4).to_string(), "caro, 9x9, 4 in a row");
    assert_eq!([Win(White), Draw].map(|outcome| outcome.to_string()), ["white", "draw"]);
    assert_eq!(Foul::DoubleFour.to_string(), "double four");
}
