//! Every command takes every kind of POSITION.

use serde_json::json;

use crate::Sandbox;

/// White is to move, and has an open three. So has black.
const DIAGRAM: &str = "h8i8j8o15o13/d2e2f2/w";
const TWO_GAMES: &str = "(;FF[4]DT[2020-01-02];B[hh]C[first](;W[ig])(;W[hg]C[other]))\n\
                         (;FF[4]RE[W+R]AB[aa][ba]PL[W];W[cc];B[])";

#[test]
fn a_diagram_is_shown_searched_solved_and_drawn() {
    let sandbox = Sandbox::new();
    let shown = sandbox.json(&format!("gomoku show {DIAGRAM}"));
    assert_eq!((&shown["to_move"], &shown["moves"]), (&json!("white"), &json!([])));
    assert_eq!(shown["white"], json!(["d2", "e2", "f2"]));
    let best = sandbox.json(&format!("gomoku best {DIAGRAM} --depth 4"))["move"].take();
    assert!(best == "c2" || best == "g2", "{best}");
    let line = sandbox.json(&format!("gomoku solve {DIAGRAM}"))["line"].take();
    let line: Vec<String> = serde_json::from_value(line).unwrap();
    assert_eq!(
        sandbox.json(&format!("gomoku show {DIAGRAM}/{}", line.concat()))["result"],
        "white"
    );
    for file in ["a.sgf", "a.txt"] {
        sandbox.run(&format!("gomoku convert {DIAGRAM}/a9--c9 {file}"));
        let position = sandbox.json(&format!("gomoku show {file}"))["position"].take();
        assert_eq!(position, "h8i8j8o13o15/d2e2f2/w/a9,pass,c9");
    }
    sandbox.run(&format!("gomoku convert {DIAGRAM}/a9--c9 a.gif"));
    assert!(sandbox.fail(&format!("gomoku convert {DIAGRAM} a.psq")).contains(".sgf or .txt"));
}

#[test]
fn a_match_may_open_with_a_diagram_even_against_another_program() {
    let sandbox = Sandbox::new();
    sandbox.write("list", DIAGRAM);
    let other = format!("'cmd={} brain'", crate::PROGRAM);
    let report = sandbox
        .json(&format!("gomoku match default {other} --nodes 500 --games 4 --openings list"));
    assert_eq!([&report["wins"], &report["losses"], &report["black_wins"]], [2, 2, 0]);
}

#[test]
fn the_same_moves_read_the_same_typed_piped_and_saved() {
    let sandbox = Sandbox::new();
    for (text, position, rule) in [
        ("h8 i9 -- h10", "h8i9,pass,h10", "freestyle"),
        ("1.G7 2.H9 3.A1", "g7h9a1", "freestyle"),
        ("https://www.gomocalc.com/#/g7h9a1", "g7h9a1", "freestyle"),
        ("a1a15b1c15c1e15e1g15f1i15d1k15", "a1a15b1c15c1e15e1g15f1i15d1k15", "standard"),
        ("(;RU[renju];W[hh])", "//w/h8", "renju"),
    ] {
        sandbox.write("moves.txt", text);
        for source in [&format!("'{text}'"), "moves.txt", "- < moves.txt"] {
            let shown = sandbox.json(&format!("gomoku show {source}"));
            assert_eq!([&shown["position"], &shown["rule"]], [position, rule], "{source}");
        }
    }
    assert_eq!(sandbox.json("echo h8g8i8a1j8a3k8 | gomoku best - --depth 1")["move"], "l8");
    assert!(
        sandbox.fail("gomoku best - < /dev/null").contains("standard input: the file is empty")
    );
}

#[test]
fn one_game_of_many_is_picked_by_its_number() {
    let sandbox = Sandbox::new();
    sandbox.write("two.sgf", TWO_GAMES);
    let (_, stderr) = sandbox.run("gomoku show two.sgf");
    assert!(
        stderr.contains("first of 2 games; --game") && stderr.contains("variations"),
        "{stderr}"
    );
    let shown = sandbox.json("gomoku show two.sgf --game 2");
    assert_eq!((&shown["games"], &shown["result"]), (&json!(2), &json!("white")));
    assert_eq!(shown["moves"], json!(["c13", "pass"]));
    assert!(sandbox.fail("gomoku solve two.sgf --game 3").contains("the last is game 2"));
}

#[test]
fn converting_keeps_all_that_the_format_can_hold_and_names_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("two.sgf", TWO_GAMES);
    let (all, stderr) = sandbox.run("gomoku convert two.sgf - --to sgf");
    for kept in ["DT[2020-01-02]", "C[first]", "(;W[hg]C[other])", "RE[W+R]", "AB[aa][ba]", ";B[]"]
    {
        assert!(all.contains(kept) && stderr.is_empty(), "{kept} is not in {all}{stderr}");
    }
    let (second, _) = sandbox.run("gomoku convert two.sgf - --to sgf --game 2 --moves 1");
    assert!(second.ends_with(";W[cc])\n") && !second.contains("RE["), "{second}");
    let (_, stderr) = sandbox.run("gomoku convert two.sgf one.psq");
    assert!(
        stderr.contains("first of 2") && stderr.contains("variations or the comments"),
        "{stderr}"
    );
}

#[test]
fn an_encoding_is_asked_for_and_then_used() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", b"(;PB[\xc8\xe2\xe0\xed];B[hh])");
    assert!(sandbox.run("gomoku show a.sgf").1.contains("--encoding"));
    assert_eq!(sandbox.json("gomoku show a.sgf --encoding windows-1251")["players"][0], "Иван");
    assert!(sandbox.fail("gomoku show a.sgf --encoding runes").contains("such as gbk"));
}
