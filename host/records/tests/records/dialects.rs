//! Files in the manner of other programs.

use std::time::Duration;

use gomoku_engine::{Outcome, Rule, Stone};
use gomoku_records::{Format, RuleChoice, Ruling};

use crate::{collection, open, read_file};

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
        (
            "a.sgf",
            r"(;C[a \] ;B[aa\] (b) \\];B[hh]LB[aa:x][bb:y];W[ig];B[];W[tt])",
            "h8i9,pass,pass",
        ),
        ("a.sgf", "(;SZ[20];B[tt])", "t1"),
        ("a.sgf", "(;AB[aa:ba]AW[cc]SZ[9];W[ee])", "a9b9/c7/w/e5"),
        ("a.txt", "H8_I9, j10\nk11", "h8i9j10k11"),
    ] {
        assert_eq!(read_file(name, text).record.game.to_string(), moves, "{text}");
    }
}

#[test]
fn the_judges_league_names_the_rule_but_its_digit_not_the_winner() {
    let moves: String = (1..=5).map(|x| format!("{x},1,0\r\n{x},3,9\r\n")).collect();
    let moves = moves.strip_suffix("5,3,9\r\n").unwrap();
    let text = format!("Piskvorky 15x15, 11:11, 0\r\n{moves}A.zip\r\nB.zip\r\n-1\r\n2,Renju\r\n");
    let record = read_file("a.psq", text).record;
    assert_eq!(record.game.rules().rule(), Rule::Renju);
    assert_eq!(record.outcome(), Some(Outcome::Win(Stone::Black)));
    assert_eq!(record.players, ["A.zip", "B.zip"]);
}

#[test]
fn the_second_player_of_a_psq_may_have_begun() {
    let record = read_file("a.psq", "Piskvorky 15x15, 1:1, 1\n8,8,0\nfirst\nsecond\n-1").record;
    assert_eq!(record.players, ["second", "first"]);
}

#[test]
fn a_tournament_managers_sgf_keeps_rule_times_and_ruling() {
    let text = "(;FF[4]GM[4]GN[1]RU[4]SZ[15]PB[one]PW[two]RE[W+1]TE[White win by time forfeit]\n\
                ;B[hh]C[opening move]\n;W[ig]C[42ms])\n";
    let record = read_file("a.sgf", text).record;
    assert_eq!(record.game.rules().rule(), Rule::Renju);
    assert_eq!(record.times, [Duration::ZERO, Duration::from_millis(42)]);
    let reason = "White win by time forfeit".to_owned();
    assert_eq!(record.ruling, Some(Ruling { outcome: Outcome::Win(Stone::White), reason }));
}

#[test]
fn the_main_line_is_taken_and_other_lines_and_games_are_found() {
    for (text, has_variations, games) in [
        ("(;B[hh](;W[ig]))", false, 1),
        ("(;B[hh](;W[ig])(;W[aa];B[bb]))", true, 1),
        ("(;B[hh];W[ig])\n(;B[aa])", false, 2),
    ] {
        let opened = read_file("a.sgf", text);
        assert_eq!((opened.record.game.to_string().as_str(), opened.notes.len()), ("h8i9", 0));
        assert_eq!(
            (opened.tree.has_variations(), collection(text).count()),
            (has_variations, games)
        );
    }
}

#[test]
fn a_rule_is_known_by_its_many_names_or_else_noted() {
    for (name, rule, is_noted) in [
        ("Soosyrv-8", Rule::Renju, false),
        ("TARAGUCHI-10", Rule::Renju, false),
        ("RIF", Rule::Renju, false),
        ("Standard renju", Rule::Renju, false),
        ("basicruleRENJUvcnruleNOVCfirstpasswin0maxmoves0", Rule::Renju, false),
        ("basicruleSTANDARDvcnruleVC2Bfirstpasswin0maxmoves0", Rule::Standard, true),
        ("caro-exact", Rule::CaroExact, false),
        ("Swap2", Rule::Standard, true),
        ("Japanese", Rule::Freestyle, true),
        ("non-renju", Rule::Freestyle, true),
        ("2", Rule::Freestyle, true),
    ] {
        let game = read_file("a.sgf", format!("(;RU[{name}]B[hh]W[hi]B[gj])"));
        assert_eq!(game.record.game.to_string(), "h8h7g6");
        assert_eq!(
            (game.record.game.rules().rule(), !game.notes.is_empty()),
            (rule, is_noted),
            "{name}"
        );
    }
}

#[test]
fn any_diagram_is_read_and_a_guessed_turn_is_noted() {
    for (text, position, notes) in [
        ("(;AB[aa][ba]AW[ab][bb]PL[W])", "a15b15/a14b14/w", 0),
        ("(;W[hh];B[aa])", "//w/h8a15", 0),
        ("(;AW[aa][ba][ca];PL[b])", "/a15b15c15/b", 0),
        ("(;;AB[aa][ba][ca];W[hh])", "a15b15c15//w/h8", 0),
        ("(;AB[aa][ba][ca])", "a15b15c15//b", 1),
        ("(;B[hh];B[ig])", "h8,pass,i9", 1),
        ("(;B[hh];W[];B[ig])", "h8,pass,i9", 0),
        ("(;B[hh];W[aa];AE[hh]AB[bb];W[cc])", "b14/a15/w/c13", 1),
    ] {
        let game = read_file("a.sgf", text);
        assert_eq!((game.record.game.to_string().as_str(), game.notes.len()), (position, notes));
    }
}

#[test]
fn a_diagram_whose_last_black_stone_would_be_a_foul_is_still_in_play() {
    let record =
        read_file("a.sgf", "(;RU[renju]AB[hh][ih][jg][jf][jh]AW[aa][ac][ae][ag]PL[W])").record;
    assert_eq!((record.outcome(), record.game.to_move()), (None, Stone::White));
}

#[test]
fn a_recorded_result_outranks_a_foul_that_white_did_not_claim() {
    let moves = ";B[hh];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag];B[jh]";
    for (result, winner, notes) in
        [("RE[B+R]", Stone::Black, 1), ("RE[W+]", Stone::White, 0), ("", Stone::White, 0)]
    {
        let game = read_file("a.sgf", format!("(;RU[renju]{result}{moves})"));
        assert_eq!((game.record.outcome(), game.notes.len()), (Some(Outcome::Win(winner)), notes));
    }
}

#[test]
fn gomocups_caro_is_exact_and_ours_is_as_it_was_written() {
    for (footer, rule) in [
        ("-1\n1,Caro", Rule::CaroExact),
        ("one.zip\ntwo.zip\n-1\n1,caro", Rule::CaroExact),
        ("one\ntwo\n-1\n1,caro", Rule::Caro),
        ("one.zip\ntwo.zip\n-1\n1,CARO-OVERLINE", Rule::Caro),
    ] {
        let game = read_file("a.psq", format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{footer}"));
        assert_eq!(game.record.game.rules().rule(), rule, "{footer}");
    }
}

#[test]
fn a_judged_game_that_ends_short_of_five_keeps_its_result() {
    let psq = |moves: &str, footer: &str| {
        let lines = moves.split(' ').map(|fields| format!("{fields}\n")).collect::<String>();
        read_file("a.psq", format!("Piskvorky 15x15, 11:11, 0\n{lines}a\nb\n-1\n{footer}\n"))
    };
    // White's four on the g file can be blocked only at g7, where black would make two threes.
    let trapped = "8,8 7,10 6,10 7,11 6,9 7,12 8,9 7,13 7,14 1,15";
    let (black, white) = (Some(Outcome::Win(Stone::Black)), Some(Outcome::Win(Stone::White)));
    for (moves, footer, outcome, notes) in [
        (trapped, "1,Renju", white, 0),
        (trapped, "2,Renju", white, 0),
        ("8,8,0 9,9,0 1,1,40", "1,Standard", black, 0),
        ("8,8,0 9,9,40 1,1,40", "2,Standard", black, 0),
        ("8,8,0 9,9,40 1,1,40", "1,Standard", None, 1),
        ("8,8,0 9,9,40", "0,renju", None, 0),
    ] {
        let first = psq(moves, footer);
        assert_eq!(
            (first.record.outcome(), first.notes.len()),
            (outcome, notes),
            "{moves} {footer}"
        );
        for format in [Format::Psq, Format::Sgf] {
            assert_eq!(read_file("a", first.record.to_text(format)).record.outcome(), outcome);
        }
    }
    assert_eq!(read_file("a.txt", "h8g6f6g5f7g4h7g3g2a1").record.outcome(), None);
}

#[test]
fn the_second_player_begins_the_even_games_of_a_tournament() {
    for (name, black) in
        [("0304abcd01.rec", "one"), ("0304abcd12.REC", "two"), ("game02.rec", "one")]
    {
        assert_eq!(read_file(name, "one\ntwo\n9,9,0\n").record.players[0], black, "{name}");
    }
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let text = format!("{}B[hh]{}", "(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(read_file("a.sgf", text).record.game.to_string(), "h8");
}

#[test]
fn play_after_an_overline_means_standard_unless_the_user_says_otherwise() {
    let guessed = read_file("a.txt", OVERLINE);
    assert_eq!(guessed.record.game.rules().rule(), Rule::Standard);
    assert_eq!(guessed.notes, ["play goes on after a freestyle win, so it is read as standard"]);
    let freestyle = RuleChoice { rule: Some(Rule::Freestyle), ..RuleChoice::default() };
    let error = open("a.txt", OVERLINE, freestyle).unwrap_err();
    assert_eq!(error.to_string(), "move 12: k15 comes after the end of the game");
}
