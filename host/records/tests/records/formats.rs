//! The formats that are only read.

use gomoku_engine::{Outcome, Rule, Stone};
use gomoku_records::{Collection, NodeId, RuleChoice};

use crate::{VARIANTS, collection, opened, read_file};

const PLAYOK: &str = "[Event \"?\"]\n[Black \"one\"]\n[White \"two\"]\n[Date \"2021.03.04\"]\n\
                      [Result \"0-1\"]\n[GameType \"61,13\"]\n\n";
const RENJUNET: &str = r#"<?xml version="1.0"?><database><!-- &copy; -->
<rules><rule id="1" name="Yamaguchi"/><rule id="4" name="Gomoku - Swap 2">text</rule></rules>
<players><player id="1" name="A" surname="B &amp; C"/><player id="2" surname="D"/></players>
<tournaments><tournament id="9" name="Cup" year="2001" start="2001-02-03"/></tournaments>
<games><game id="5" tournament="9" rule="1" black="2" white="1" bresult="0.5">
<move>h8 i9 -- g7</move><info>a &lt; b</info></game>
<game id="6" rule="4" black="1" white="2" bresult="0"><move>a1 b2</move></game></games></database>"#;
const OFFLINE: &str = "<games><game><black>one</black><white>two</white><board>h8 g9 k5</board>\
<moves>h8 g9 k5</moves><rule>classic</rule><start_time>1000000000</start_time>\
<winner>white</winner><winby>resign</winby></game></games>";
const SAV: &str = "19\n19\n2\n0 1\n18 3\n";

#[test]
fn playok_tells_the_choice_of_colour_from_a_move_and_seats_from_colours() {
    for (turns, moves, black, winner) in [
        ("1. a1 b2 2. c1 white 3. -- d4 4. e5", "a1b2c1d4e5", "one", Stone::White),
        ("1. a1 b2 2. c1 black 3. d4 e5", "a1b2c1d4e5", "two", Stone::Black),
        ("1. a1 b2 2. c1 d4 3. e5 -- 4. black f6", "a1b2c1d4e5f6", "one", Stone::White),
        ("1. a1 b2 2. c1 d4 3. e5 -- 4. white -- 5.\nf6", "a1b2c1d4e5f6", "two", Stone::Black),
        ("1. a1 b2 2. -- d4", "a1b2,pass,d4", "one", Stone::White),
    ] {
        let file = format!("{PLAYOK}1. g7 0-1\n\n{PLAYOK}{turns} 0-1\n");
        let (game, count) = (opened(&file, 1), collection(&file).count());
        let (record, rules) = (&game.record, game.record.game.rules());
        assert_eq!((record.game.to_string().as_str(), record.players[0].as_str()), (moves, black));
        assert_eq!(record.outcome(), Some(Outcome::Win(winner)), "{turns}");
        assert_eq!(
            (rules.rule(), rules.size(), count, game.notes.len()),
            (Rule::Standard, 13, 2, 0)
        );
        assert_eq!(game.tree.date().unwrap(), "2021-03-04");
    }
}

#[test]
fn renjunet_names_come_from_its_tables() {
    let first = opened(RENJUNET, 0);
    assert_eq!(first.record.game.to_string(), "h8i9,pass,g7");
    assert_eq!(first.record.players, ["D", "A B & C"]);
    assert_eq!(
        (first.tree.rules().rule(), first.record.outcome()),
        (Rule::Renju, Some(Outcome::Draw))
    );
    let info = ["DT", "EV", "GC"].map(|name| first.tree.info(name).unwrap());
    assert_eq!(info, ["2001-02-03", "Cup", "a < b"]);
    assert_eq!(opened(RENJUNET, 1).tree.rules().rule(), Rule::Standard);

    let alone = opened(r#"<game rule="1" bresult="1"><move>h8</move></game>"#, 0);
    assert_eq!((alone.tree.rules().rule(), alone.notes.len()), (Rule::Renju, 1));
    let cut = collection(&RENJUNET[..RENJUNET.find("a1").unwrap()]);
    assert_eq!((cut.count(), cut.notes().len()), (1, 1));
}

#[test]
fn renju_offline_keeps_its_date_and_how_the_game_ended() {
    let game = opened(OFFLINE, 0);
    assert_eq!((game.record.game.to_string().as_str(), game.notes.len()), ("h8g9k5", 0));
    assert_eq!(game.record.ruling.unwrap().reason, "resignation");
    assert_eq!(game.tree.date().unwrap(), "2001-09-09");
}

#[test]
fn yixin_boards_files_count_rows_from_the_top() {
    assert_eq!(read_file("a.sav", SAV).record.game.to_string(), "b19d1");
    for name in ["a.pos", "no-extension"] {
        assert_eq!(read_file(name, [3, 112, 1, 210]).record.game.to_string(), "h8a14o15");
    }
    assert_eq!(read_file("a.pos", "\nh8i9j7k6l5").record.game.to_string(), "h8i9j7k6l5");
}

#[test]
fn lists_may_be_numbered_in_any_usual_way() {
    for text in [
        "1.G7 2.H9 3.A1",
        "1. g7 h9 2. a1 *",
        "1) g7\n2) h9\n3) a1\n",
        "# a game\n1\tg7\th9\n2\ta1",
        "g7h9\na1",
        "gomocalc.com/#/g7h9a1",
        "https://www.gomocalc.com/?lang=en#/g7h9a1?from=chat",
    ] {
        assert_eq!(read_file("a.txt", text).record.game.to_string(), "g7h9a1", "{text}");
    }
    assert_eq!(read_file("a.txt", "g7 h9 1/2-1/2").record.outcome(), Some(Outcome::Draw));
}

#[test]
fn lines_that_cannot_be_one_game_are_a_game_each() {
    assert_eq!(collection("h8i9\nj10k11\n").count(), 1);
    for text in ["h8i9\nh8i7\n", "0,0, 1,-1\n0,0, 1,1\n", "a1/b2/w\nh8i7"] {
        assert_eq!(opened(text, 1).record.game.to_string(), "h8i7", "{text}");
    }
}

#[test]
fn every_text_format_reads_the_same_however_it_was_saved() {
    let playok = format!("{PLAYOK}1. a1 b2 2. c1 black\n3. d4 0-1");
    for clean in [&playok, RENJUNET, OFFLINE, SAV, "1. h8 2. pass", "a1/b2/w/c3", "a\nb\n1,2,3"] {
        let seen = |text: &str| {
            let record = opened(text, 0).record;
            (record.outcome(), record.game, collection(text).count())
        };
        VARIANTS
            .iter()
            .for_each(|variant| assert_eq!(seen(&variant(clean)), seen(clean), "{clean}"));
    }
}

/// A RenLib library of `nodes`.
fn library(nodes: &[&[u8]]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &nodes.concat()].concat()
}

#[test]
fn a_renlib_library_is_a_tree_with_comments_labels_and_marks() {
    let bytes = library(&[
        b"\x00\x08root\0\0",
        b"\x78\x08head\x08one\r\ntwo\0",
        // h9 has a sibling, a mark and the label A; then comes its only child.
        b"\x68\x91\x00\x01A\0",
        b"\x11\x48\xba\xda\0\0",
        // A label with no move, and then a pass with a comment of the old kind.
        b"\x01\xc3\x00\x01B\0",
        b"\x00\x60ol\xe4\0",
    ]);
    let file = Collection::of_stream(&bytes[..], "".as_ref(), "gbk".parse().ok()).unwrap();
    let game = file.open(0, RuleChoice::default()).unwrap();
    assert_eq!(game.record.game.to_string(), "h8h9a14");
    assert_eq!(
        (game.tree.rules().rule(), game.tree.comment(NodeId::ROOT)),
        (Rule::Renju, "root".into())
    );
    let tree = ";B[hh]C[head\none\ntwo]LB[hg:A][aa:B]\n(;W[hg]HO[1];B[ab]C[黑])\n(;W[]C[old]))\n";
    assert!(game.tree.to_sgf().ends_with(tree), "{}", game.tree.to_sgf());
    assert!(opened(&bytes, 0).notes.iter().any(|note| note.contains("--encoding")));
}

#[test]
fn a_damaged_library_is_read_up_to_the_damage() {
    let game = opened(library(&[b"\x78\x00", b"\x68\x08never ends"]), 0);
    assert_eq!(game.record.game.to_string(), "h8");
    assert!(game.notes[0].contains("damaged at byte 22"), "{:?}", game.notes);
}
