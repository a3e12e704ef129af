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
        ("a.psq", "Piskvorky 15x15\n8,8,0\n?,9,0\n7,7,0", "line 3: expected a move"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n9,", "line 3: expected a move"),
        ("a.rec", "One\nTwo\n", "expected two names and then moves"),
        ("a.rec", "One\nTwo\n1,1,0\nThree", "line 4: expected a move"),
        ("a.sgf", "h8i9", "expected a game that opens with"),
        ("a.txt", "{[C5][A][B];B(H,8);W(H)}", "expected a move such as B(H,8)"),
        ("a.txt", "x . .\n. o\t. .\n. . .", "line 2: this row has 4 points"),
        ("a.txt", "x . . .\n. o . .\n. . . .", "the board is 4x3"),
        ("a.txt", "https://renju-note.com/#gid:7", "expected moves such as g:H8I9"),
        ("a.txt", "a1b1c1d1e1/a3b3c3d3e3/b", "both sides have a winning line"),
        ("a.sgf", "(;B[hh]\n;W[ig", "line 2: expected a value closed by"),
        ("a.sgf", "(;B[hh]\n\n;W[8])", "line 3: expected a point such as hh"),
        ("a.sgf", "(;SZ[9];B[jj])", "jj is off the 9x9 board"),
        ("a.sgf", "(;SZ[300])", "the board is 300x300"),
        ("a.sgf", "(;AB[pa])", "pa is off the 15x15 board"),
        ("a.sgf", "(;PL[x])", "expected B or W"),
        ("a.txt", "h8 i9 h8", "move 3: h8 is already taken"),
        ("a.txt", "1. h8 3. i9", "expected a point such as h8, or the next move's number"),
        ("a.txt", "h8 black i9", "expected a point such as h8"),
        ("a.sav", "15\n15\n3\n7 7\n", "the file promises 3 moves and holds 1"),
        ("a.xml", "<game><move>h8", "the XML is cut off"),
        ("a.txt", "h8 hello", "expected a point such as h8"),
        ("a.txt", "h\x008\0", "the file is not UTF-8 or ASCII text"),
    ] {
        let error = open(name, text, RuleChoice::default()).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{text:?}: {error}");
    }
}

#[test]
fn an_unknown_file_gets_the_list_of_formats() {
    for content in
        [&b"Dear reader"[..], b"\x89PNG\r\n\x1a\n\0\0", b"<html></html>", b"{\"moves\": []}"]
    {
        let error = open("a", content, RuleChoice::default()).unwrap_err().to_string();
        assert!(error.contains("the formats read are SGF") && error.contains("RenLib"), "{error}");
    }
}

#[test]
fn a_link_to_another_site_gets_the_list_of_formats() {
    let link = gomoku_records::Collection::of_text("https://example.org/#/h8").unwrap();
    let error = link.open(0, RuleChoice::default()).unwrap_err().to_string();
    assert!(error.contains("Gomocalc links"), "{error}");
}

#[test]
fn a_record_is_read_up_to_a_move_that_cannot_be_played() {
    for (text, cause) in [
        ("Piskvorky 15x15\n8,8,0\n9,7,0\n8,8,5\n1,1,0", "move 3: h8 is already taken"),
        ("Piskvorky 15x15\n8,8,0\n9,7,0\n16,1,0", "line 4: 16,1 is off the 15x15 board"),
        ("(;B[hh];W[ig];B[ig];W[aa])", "move 3: i9 is already taken"),
        ("(;B[hh];W[ig];B[zz])", "zz is off the 15x15 board"),
        ("<game><move>h8 i9 i9</move><rule>renju</rule></game>", "move 3: i9 is already taken"),
    ] {
        let game = crate::read_file("a", text);
        assert_eq!(game.record.game.to_string(), "h8i9");
        assert_eq!(game.notes, [format!("{cause}, so the game is read up to the move before")]);
    }
}

#[test]
fn a_line_is_limited_in_its_moves_and_its_set_up_stones() {
    for (piece, cause) in [(";B[];W[]", "more than 400 moves"), ("AB[aa:oo]", "more stones")] {
        let text = format!("(;{})", piece.repeat(500));
        assert!(open("a", text, RuleChoice::default()).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_game_does_not_move_to_another_board() {
    let choice = RuleChoice { size: Some(20), ..RuleChoice::default() };
    let error = open("a.sgf", "(;SZ[15];B[hh])", choice).unwrap_err();
    assert!(matches!(error, Error::OtherSize { stated: 15, chosen: 20 }));
}
