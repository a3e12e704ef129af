//! The encoding comes from a byte-order mark, a label or `--encoding`, and is never guessed.

use gomoku_records::{Collection, RuleChoice};

use crate::{collection, opened, read_file};

#[test]
fn a_backslash_that_is_half_of_a_character_escapes_nothing() {
    for (label, bytes, name) in
        [("gbk", &b"\xd5\\"[..], "誠"), ("Shift_JIS", b"\x95\\", "表"), ("Big5", b"\xa5\\", "功")]
    {
        let text = [b"(;PB[", bytes, b"]CA[", label.as_bytes(), b"];B[hh]C[", bytes, b"];W[ig])"];
        let game = read_file("a.sgf", text.concat());
        assert_eq!((game.record.game.to_string().as_str(), game.notes.len()), ("h8i9", 0));
        assert_eq!(game.record.players[0], name);
    }
}

#[test]
fn each_game_of_a_joined_file_has_its_own_label() {
    let file = [&b"(;GM[4]CA[gb2312]PB[\xba\xda])"[..], "(;\nGM[4]PB[黑])".as_bytes()].concat();
    assert_eq!([0, 1].map(|index| opened(&file, index).record.players[0].clone()), ["黑", "黑"]);
    assert!(collection(&file).notes().is_empty());
}

#[test]
fn a_byte_order_mark_outranks_a_label_that_an_editor_left() {
    let text = "\u{feff}(;CA[gbk]PB[黑];B[hh])";
    let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        assert_eq!(opened(bytes, 0).record.players[0], "黑");
    }
}

#[test]
fn xml_is_read_by_its_declaration() {
    let text =
        b"<?xml version='1.0' encoding='windows-1251'?><game><black>\xdf</black><moves/></game>";
    assert_eq!(opened(text, 0).record.players[0], "Я");
}

#[test]
fn bytes_that_do_not_decode_ask_for_the_encoding_which_outranks_the_label() {
    let text = b"(;CA[UTF-8]PB[\xba\xda];B[hh])";
    assert!(collection(text).notes()[0].contains("--encoding"));
    let file = Collection::of_stream(&text[..], "".as_ref(), "GBK".parse().ok()).unwrap();
    assert!(file.notes().is_empty());
    assert_eq!(file.open(0, RuleChoice::default()).unwrap().record.players[0], "黑");
}

#[test]
fn half_a_character_that_swallows_a_move_is_noted() {
    let game = read_file("a.sgf", b"(;CA[gb2312];B[hh]LB[ih:\xd6];W[ig])");
    assert!(game.notes[0].contains("runs on into a move"), "{:?}", game.notes);
}

#[test]
fn a_label_inside_a_value_is_only_text() {
    assert_eq!(opened("(;GM[4]C[see CA[gbk]PB[黑])", 0).record.players[0], "黑");
}
