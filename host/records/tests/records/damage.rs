//! Files that hold no game.

use gomoku_records::{Error, RuleChoice};

use crate::open;

#[test]
fn each_fault_is_named() {
    for (name, text, cause) in [
        ("a.txt", "", "the file is empty"),
        ("a.psq", "8,8,0", "line 1: expected a header"),
        ("a.psq", "Piskvorky 15x20, 0:0, 0", "line 1: the board is 15x20"),
        ("a.psq", "Piskvorky 40x40, 0:0, 0", "line 1: the board is 40x40"),
        ("a.psq", "Piskvorky 15x15\n\n0,8,0", "line 3: 0,8 is off the 15x15 board"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n8,8,0", "move 2: h8 is already taken"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n?,9,0\n7,7,0", "line 3: expected a move"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n9,", "line 3: expected a move"),
        ("a.rec", "One\nTwo\n", "expected two names and then moves"),
        ("a.rec", "One\nTwo\n1,1,0\nThree", "line 4: expected a move"),
        ("a.sgf", "h8i9", "expected a game that opens with"),
        ("a.sgf", "(;B[hh];W[ig]", "the game is cut off"),
        ("a.sgf", "(;B[hh]\n;W[ig", "line 2: expected a value closed by"),
        ("a.sgf", "(;B[hh]\n\n;W[8])", "line 3: expected a point such as hh"),
        ("a.sgf", "(;B[hh];B[ig])", "move 2: black plays out of turn"),
        ("a.sgf", "(;B[hh];W[];B[ig])", "move 2: white passes"),
        ("a.sgf", "(;B[hh];AE[hh])", "line 1: AE edits the board"),
        ("a.sgf", "(;AB[aa][bb][cc])", "no game sets up 3 black and 0 white"),
        ("a.sgf", "(;SZ[9];B[jj])", "jj is off the 9x9 board"),
        ("a.sgf", "(;SZ[300])", "line 1: the board is 300x300"),
        ("a.txt", "h8 hello", "expected a point such as h8"),
        ("a.txt", "h\x008\0", "the file is not UTF-8 or ASCII text"),
    ] {
        let error = open(name, text, RuleChoice::default()).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_game_does_not_move_to_another_board() {
    let choice = RuleChoice { size: Some(20), ..RuleChoice::default() };
    let error = open("a.sgf", "(;SZ[15];B[hh])", choice).unwrap_err();
    assert!(matches!(error, Error::OtherSize { stated: 15, chosen: 20 }));
}
