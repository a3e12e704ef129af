//! Files in the manner of other programs.

use std::time::Duration;

use gomoku_engine::{Outcome, Rule, Stone};
use gomoku_records::{RuleChoice, Verdict};

use crate::{open, reading};

/// Black's eleventh stone makes six in a row, and white answers it.
const OVERLINE: &str = "a1a15b1c15c1e15e1g15f1i15d1k15";

#[test]
fn moves_are_found_in_every_dialect() {
    for (name, text, moves) in [
        ("a.psq", "Piskvorky 15x15, 0:0, 0\n8,8\n9,7\n-1\n", "h8i9"),
        ("a.psq", "Piskvorky 20x20, 7:7, 0\n1;1;5\n20\t20\t6\nx.exe\ny.ZIP\n0\n", "a20t1"),
        ("a.rec", "One\nTwo\n0,0,703\n19,19,15\n-1\n", "a20t1"),
        ("a.sgf", "(;B[hh];W[ig])", "h8i9"),
        ("a.sgf", "Subject: game (1)\n(\n ;GM[1] SZ [15:15]\n ;B[hh] ;W[ig]\n;)", "h8i9"),
        ("a.sgf", "(;GaMe[4]SiZe[9];Black[aa];White[ii])", "a9i1"),
        ("a.sgf", r"(;C[a \] ;B[aa\] (b) \\];B[hh]LB[aa:x][bb:y];W[ig];B[];W[tt])", "h8i9"),
        ("a.sgf", "(;SZ[20];B[tt])", "t1"),
        ("a.sgf", "(;AB[aa:ba]AW[cc]SZ[9];W[ee])", "a9c7b9e5"),
        ("a.txt", "H8_I9, j10\nk11", "h8i9j10k11"),
    ] {
        assert_eq!(reading(name, text).record.game.to_string(), moves, "{text}");
    }
}

#[test]
fn the_judges_league_names_the_rule_but_its_digit_not_the_winner() {
    let moves: String = (1..=5).map(|x| format!("{x},1,0\r\n{x},3,9\r\n")).collect();
    let moves = moves.strip_suffix("5,3,9\r\n").unwrap();
    let text = format!("Piskvorky 15x15, 11:11, 0\r\n{moves}A.zip\r\nB.zip\r\n-1\r\n2,Renju\r\n");
    let record = reading("a.psq", text).record;
    assert_eq!(record.game.rules().rule(), Rule::Renju);
    assert_eq!(record.outcome(), Some(Outcome::Win(Stone::Black)));
    assert_eq!(record.players, ["A.zip", "B.zip"]);
}

#[test]
fn the_second_player_of_a_psq_may_have_begun() {
    let record = reading("a.psq", "Piskvorky 15x15, 1:1, 1\n8,8,0\nfirst\nsecond\n-1").record;
    assert_eq!(record.players, ["second", "first"]);
}

#[test]
fn a_tournament_managers_sgf_keeps_rule_times_and_verdict() {
    let text = "(;FF[4]GM[4]GN[1]RU[4]SZ[15]PB[one]PW[two]RE[W+1]TE[White win by time forfeit]\n\
                ;B[hh]C[opening move]\n;W[ig]C[42ms])\n";
    let record = reading("a.sgf", text).record;
    assert_eq!(record.game.rules().rule(), Rule::Renju);
    assert_eq!(record.times, [Duration::ZERO, Duration::from_millis(42)]);
    let reason = "White win by time forfeit".to_owned();
    assert_eq!(record.verdict, Some(Verdict { outcome: Outcome::Win(Stone::White), reason }));
}

#[test]
fn the_main_line_is_taken_and_the_user_is_told() {
    for (text, notes) in [
        ("(;B[hh](;W[ig]))", 0),
        ("(;B[hh](;W[ig])(;W[aa];B[bb]))", 1),
        ("(;B[hh];W[ig])\n(;B[aa])", 1),
    ] {
        let reading = reading("a.sgf", text);
        assert_eq!(
            (reading.record.game.to_string().as_str(), reading.notes.len()),
            ("h8i9", notes)
        );
    }
}

#[test]
fn comments_in_a_legacy_encoding_do_no_harm() {
    let record = reading("a.sgf", b"(;CA[gb2312]C[\xcc\xec\xd4];B[hh]LB[ih:\xd6];W[ig])").record;
    assert_eq!(record.game.to_string(), "h8i9");
}

#[test]
fn nesting_has_no_limit() {
    let text = format!("{}B[hh]{}", "(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(reading("a.sgf", text).record.game.to_string(), "h8");
}

#[test]
fn play_after_an_overline_means_standard_unless_the_user_says_otherwise() {
    let guessed = reading("a.txt", OVERLINE);
    assert_eq!(guessed.record.game.rules().rule(), Rule::Standard);
    assert_eq!(guessed.notes, ["play goes on after a freestyle win, so it is read as standard"]);
    let freestyle = RuleChoice { rule: Some(Rule::Freestyle), ..RuleChoice::default() };
    let error = open("a.txt", OVERLINE, freestyle).unwrap_err();
    assert_eq!(error.to_string(), "move 12: k15 comes after the end of the game");
}
