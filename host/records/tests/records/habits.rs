//! What particular sites, contests and clubs write.

use gomoku_engine::{Outcome, Rule, Stone};
use gomoku_records::{Collection, NodeId, RuleChoice, is_typed};

use crate::{VARIANTS, collection, open, opened, read_file};

const BLACK_WINS: Option<Outcome> = Some(Outcome::Win(Stone::Black));

/// Checks `text` however it is saved, and again as the SGF that it becomes.
fn assert_reads(text: &str, position: &str, outcome: Option<Outcome>) {
    for variant in VARIANTS.map(|change| change(text)) {
        let game = read_file("a", &variant);
        let copy = opened(game.tree.to_sgf(), 0);
        for record in [game.record, copy.record] {
            assert_eq!(
                (&record.game.to_string()[..], record.outcome()),
                (position, outcome),
                "{variant}"
            );
        }
    }
}

#[test]
fn a_resignation_in_the_place_of_a_move_is_the_result() {
    let text = "(;SZ[9];B[ee];W[ff];B[ef](;W[resign])(;W[aa];B[resign]))";
    assert_reads(text, "e5f4e4", BLACK_WINS);
    assert_eq!(opened(text, 0).record.ruling.unwrap().reason, "resignation");
    assert_reads("(;SZ[9];B[ee](;W[ff])(;W[resign]))", "e5f4", None);
}

#[test]
fn an_opening_in_properties_of_its_own_is_played() {
    assert_reads("(;SZ[15]\n;QPR[hh,hg,jf];QSLW[ig];B[gg];W[ii])", "h8h9j10i9g9i7", None);
}

#[test]
fn a_name_with_a_digit_is_kept_and_is_no_other_property() {
    let text = "(;GM[5]\n5A[gg][ii]5AB[aa]RE[B+Resign];B[hh];W[ig]\n;)";
    assert_reads(text, "h8i9", BLACK_WINS);
    assert!(opened(text, 0).tree.to_sgf().contains("5A[gg][ii]"));
}

#[test]
fn a_bracket_that_is_not_escaped_is_text_and_is_noted() {
    let text = "(;PB[Ann [2d]]PW[[x]y];B[hh]C[see [1] and [2], then];W[ig]C[a [b])";
    assert_reads(text, "h8i9", None);
    let game = opened(text, 0);
    assert_eq!(game.record.players, ["Ann [2d]", "[x]y"]);
    let comments = Vec::from_iter(game.tree.main_line().map(|node| game.tree.comment(node)));
    assert_eq!(comments, ["", "see [1] and [2], then", "a [b"]);
    assert!(matches!(&game.notes[..], [note] if note.contains("not escaped")));
    assert!(opened(game.tree.to_sgf(), 0).notes.is_empty());
}

#[test]
fn a_last_game_with_no_last_bracket_is_read_and_noted() {
    let text = "(;GM[4]RE[B+R];B[hh];W[ih];B[gg]\n";
    assert_reads(text, "h8i8g9", BLACK_WINS);
    let last = opened(format!("(;GM[4];B[aa])\n{text}"), 1);
    assert_eq!(last.record.game.to_string(), "h8i8g9");
    assert!(matches!(&last.notes[..], [note] if note.contains("may be cut off")));
}

#[test]
fn a_c5_record_has_its_moves_teams_and_result() {
    let text =
        "{[C5][Oak; A][Elm][后手胜][2020.05.06 9:00 Town][Cup];B(G,7);W(J,10)MARK[1];B(A,15)}\n";
    assert_reads(text, "g7j10a15", Some(Outcome::Win(Stone::White)));
    let second = opened(text.repeat(2), 1);
    assert_eq!(second.record.players, ["Oak; A", "Elm"]);
    assert_eq!(second.tree.date().unwrap(), "2020-05-06");
    let in_gbk = b"{[C5][A][B][\xcf\xc8\xca\xd6\xca\xa4];B(G,7)}";
    assert!(read_file("a.txt", in_gbk).notes.iter().any(|note| note.contains("--encoding")));
    let named = Collection::of_stream(&in_gbk[..], "".as_ref(), "gbk".parse().ok()).unwrap();
    assert_eq!(named.open(0, RuleChoice::default()).unwrap().record.outcome(), BLACK_WINS);
}

#[test]
fn a_board_drawn_in_text_is_a_diagram() {
    let club = "Problem 3\n05┌┬┬┬┐\n04├○┼┼┤\n03├┼●●┤\n02├┼┼┼┤\n01└┴┴┴┘\n　ＡＢＣＤＥ\n";
    let wide = "┌─┬─┬─┬─┐\n├─○─┼─┼─┤\n├─┼─●─●─┤\n├─┼─┼─┼─┤\n└─┴─┴─┴─┘\n";
    let framed = "+-----+\n|.....|\n|.o...|\n|..xx.|\n|.....|\n|.....|\n+-----+\n";
    let from_top =
        "  a b c d e\n1 . . . . . 1\n2 . . . . . 2\n3 . . X X . 3\n4 . O . . . 4\n5 . . . . . 5\n";
    for text in [club, wide, framed, from_top] {
        assert_reads(text, "c3d3/b4/w", None);
        assert!(is_typed(text) && opened(text, 0).notes.is_empty());
    }
    assert_reads(&format!("{club}Black to move"), "c3d3/b4/b", None);
    assert_reads(&framed.replace('o', "(o)"), "c3d3/b4/b", None);
    assert!(opened(framed.replace('o', "x"), 0).notes[0].contains("who moves"));
}

#[test]
fn a_link_to_renju_note_has_the_position_that_it_shows() {
    for (fragment, position) in [
        ("g:G7H8J9,c:3", "g7h8j9"),
        ("c:2,g:G7H8J9,p:A1", "g7h8"),
        ("g:G7,o:i,b:A1B2,w:C3", "a1b2/c3/w/g7"),
    ] {
        let link = format!("https://renju-note.com/#{fragment}");
        assert!(is_typed(&link));
        let game = opened(&link, 0).record.game;
        assert_eq!((&game.to_string()[..], game.rules().rule()), (position, Rule::Renju));
    }
}

#[test]
fn a_database_or_an_archive_is_refused_by_its_name() {
    for (name, bytes, cause) in [
        ("a.db", &b"\x01\0\0\0\x05\0\0\x14\x14\x03\x04\0\0"[..], "a database of Rapfi or Yixin"),
        ("a", b"\x02\0\0\0\x03\0\0\0\0\x14\0", "a database of Rapfi or Yixin"),
        ("a.db", b"\x04\x22\x4d\x18\x60\x40\x82", "a database of Rapfi or Yixin"),
        ("a.lib.gz", b"\x1f\x8b\x08\0\0", "compressed with gzip"),
        ("a.sgf", b"PK\x03\x04\x14", "compressed with zip"),
    ] {
        let error = open(name, bytes, RuleChoice::default()).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("encoding"), "{error}");
    }
}

#[test]
fn a_game_on_too_large_a_board_hides_no_other() {
    let file = collection("(;SZ[25];B[xx])(;SZ[15];B[hh])");
    let [first, second] = [0, 1].map(|index| file.open(index, RuleChoice::default()));
    assert!(first.unwrap_err().to_string().contains("25x25") && second.is_ok());
}

#[test]
fn labels_are_read_in_any_script() {
    let tree = opened("(;CA[UTF-8]LB[aa:胜][bb:a\\:b][zz:off][cc:])", 0).tree;
    let labels = tree.labels(NodeId::ROOT).map(|(point, text)| format!("{point} {text}"));
    assert_eq!(Vec::from_iter(labels), ["a15 胜", "b14 a:b"]);
}
