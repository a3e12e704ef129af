//! What a review must mark, whatever the evaluation.

use gomoku_records::{Collection, RuleChoice};
use serde_json::{Value, json};

use crate::Sandbox;

/// The verdicts on `moves`, played from `diagram`.
fn review(diagram: &str, moves: &str, options: &str) -> Vec<Value> {
    let report = Sandbox::new().json(&format!("gomoku review {diagram}/{moves} {options}"));
    report["moves"].as_array().unwrap().clone()
}

/// What the solver makes of the position for the side to move.
fn solved(position: &str) -> Value {
    Sandbox::new().json(&format!("gomoku solve {position} --nodes 100000"))["outcome"].take()
}

#[test]
fn ignoring_an_open_three_is_marked_however_bad_the_position() {
    // White has nothing, and black has twos to spare.
    let diagram = "h8i8j8c3d3c12d13/a1o1o15/w";
    for ignoring in ["a15", "pass"] {
        let verdict = &review(diagram, ignoring, "--nodes 2000")[0];
        assert_eq!(verdict["fault"], "blunder");
        assert!(verdict["best"] == "g8" || verdict["best"] == "k8", "{verdict}");
    }
}

#[test]
fn a_move_that_only_the_solver_refutes_is_a_blunder_with_a_way_out() {
    let diagram = "b4c4d4e6e7/a4e8d5h12i12/w";
    assert_eq!(solved(&format!("{diagram}/o8")), "win");
    let verdict = &review(diagram, "o8", "--level club")[0];
    assert_eq!(verdict["fault"], "blunder");
    assert_ne!(solved(&format!("{diagram}/{}", verdict["best"].as_str().unwrap())), "win");
}

#[test]
fn the_limit_covers_every_search() {
    for limit in ["--nodes 1", "--depth 1"] {
        let verdict = &review("b4c4d4e6e7/a4e8d5h12i12/w", "o8", limit)[0];
        assert!(verdict["score"].as_i64().unwrap() <= 7000, "{verdict}");
    }
    for nodes in [1, 100, 5000] {
        let report =
            Sandbox::new().json(&format!("gomoku review {GAME} --rule renju --nodes {nodes}"));
        let positions = report["moves"].as_array().unwrap().len() as u64 + 1;
        assert!(report["nodes"].as_u64().unwrap() <= nodes * positions, "{}", report["nodes"]);
    }
}

/// A game of renju between two of the computer's lower levels, which black won.
const GAME: &str =
    "d11f9b12b13e14f13g9e11d10e9e8d9e12d12f10g10c8i7b9f8c10a8b10e10c7c6d7e6b8b11b7b6e7f7a7";

#[test]
fn a_proof_is_carried_back_and_the_turning_point_is_marked() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(&format!("gomoku review {GAME} --rule renju --nodes 20000"));
    let (moves, turning) =
        (report["moves"].as_array().unwrap(), report["turning_point"].as_u64().unwrap() as usize);
    let verdict = &moves[turning - 1];
    assert!(
        verdict["colour"] == "white" && verdict["fault"].is_string() && verdict["why"].is_string(),
        "{verdict}"
    );
    // A side can only lose ground by its own move, or its last figure was too high.
    for pair in moves.windows(2) {
        let [before, after] =
            [0, 1].map(|at| pair[at]["score"].as_i64().unwrap().clamp(-7000, 7000));
        let gain = if pair[1]["colour"] == "black" { after - before } else { before - after };
        assert!(gain <= 0, "{pair:?}");
    }
    for verdict in moves {
        let (why, score) =
            (verdict["why"].as_str().unwrap_or_default(), verdict["score"].as_i64().unwrap());
        assert!(
            !(why.contains("black gets ahead") && score <= 0
                || why.contains("white gets ahead") && score >= 0)
        );
    }
}

#[test]
fn a_game_that_is_unfinished_or_given_up_when_level_has_no_turning_point() {
    let sandbox = Sandbox::new();
    sandbox.write("early.sgf", "(;SZ[15]RU[renju]RE[W+T];B[hh];W[ig];B[jf])");
    for position in ["early.sgf", "h8i8j8/a1o1/w/o15"] {
        let report = sandbox.json(&format!("gomoku review {position} --nodes 2000"));
        assert_eq!(
            (&report["turning_point"], &report["lost_from_opening"]),
            (&Value::Null, &json!(false))
        );
    }
}

#[test]
fn an_opening_s_stones_are_not_marked_as_moves() {
    let sandbox = Sandbox::new();
    // The third stone is far away, to give white a game.
    let sgf = |info| format!("(;SZ[15]{info};B[hh];W[ig];B[aa];W[jh];B[ao];W[ii])");
    sandbox.write("plain.sgf", sgf("RU[standard]"));
    sandbox.write("named.sgf", sgf("RU[Soosyrv-8]"));
    sandbox.write("site.txt", "[GameType \"61,15\"]\n\n1. h8 i9 2. a15 white 3. -- j8 4. a1 i7\n");
    sandbox.write("set.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n1,1,0\n10,8,0\n1,15,2500\n");
    sandbox.run("gomoku convert site.txt copy.sgf");
    for (file, stones) in [
        ("plain.sgf", 0),
        ("plain.sgf --opening-stones 3", 3),
        ("named.sgf", 5),
        ("site.txt", 3),
        ("copy.sgf", 3),
        ("set.psq", 4),
    ] {
        let report = sandbox.json(&format!("gomoku review {file} --nodes 5000"));
        assert_eq!(report["opening_stones"], stones, "{file}");
        assert_eq!(report["moves"][2]["fault"].is_null(), stones > 0, "{file}");
    }
}

#[test]
fn the_sgf_keeps_the_game_as_played_and_the_engine_s_lines_as_variations() {
    let sandbox = Sandbox::new();
    let played = "(;SZ[15]RU[standard]RE[B+R]AB[hh][ih][jh]AW[gg][ij][jj]PL[W];W[oo]C[mine])";
    sandbox.write("game.sgf", played);
    sandbox.run("gomoku review game.sgf --nodes 5000 --sgf out.sgf");
    let opened = Collection::of_text(&sandbox.read("out.sgf"))
        .unwrap()
        .open(0, RuleChoice::default())
        .unwrap();
    let (tree, last) = (&opened.tree, opened.tree.main_line().nth(1).unwrap());
    assert_eq!(sandbox.json("gomoku show out.sgf")["moves"], json!(["o1"]));
    assert!(
        tree.comment(last).starts_with("mine\nThe turning point. Blunder"),
        "{}",
        tree.comment(last)
    );
    let line = tree.children(last).nth(1).unwrap();
    assert!(tree.comment(line).contains("not played"));
    assert!(tree.game_at(tree.line_from(line).last().unwrap()).unwrap().outcome().is_some());

    sandbox.run("gomoku review out.sgf --nodes 5000 --sgf again.sgf");
    assert_eq!(sandbox.read("again.sgf"), sandbox.read("out.sgf"));
    assert!(sandbox.fail("gomoku review game.sgf --sgf game.sgf").contains("another file"));
    assert_eq!(sandbox.read("game.sgf"), played);
}

#[test]
fn a_win_that_is_allowed_and_then_missed_is_one_variation() {
    // White lets k8 make a four and an open three, and black does not play it.
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.sgf",
        "(;GM[4]SZ[15]AB[hh][ih][jh][kg][kf]AW[gh][cc][dc][oo]PL[W];W[ec];B[oa])",
    );
    sandbox.run("gomoku review game.sgf --nodes 5000 --sgf out.sgf");
    let written = sandbox.read("out.sgf");
    let opened = Collection::of_text(&written).unwrap().open(0, RuleChoice::default()).unwrap();
    let tree = &opened.tree;
    let blunder = tree.main_line().find(|&node| tree.comment(node).contains("allowed")).unwrap();
    assert_eq!(tree.children(blunder).count(), 2, "{written}");
}

#[test]
fn a_loss_is_blamed_on_the_move_that_could_have_avoided_it() {
    // After j8 black has two open threes, and no reply is any better than another.
    let verdicts = review("h8i8j9j10/a1o1a15/w", "o15j8g8", "--nodes 2000");
    let faults: Vec<_> = verdicts.iter().map(|verdict| verdict["fault"].as_str()).collect();
    assert_eq!(faults[1..], [None, None]);
    assert!(verdicts.iter().all(|verdict| verdict["score"].as_i64().unwrap() > 7000));
    let verdicts = review("h8i8j8/a1o1/w", "o15g8f8", "--nodes 2000");
    let faults: Vec<_> = verdicts.iter().map(|verdict| verdict["fault"].as_str()).collect();
    assert_eq!(faults, [Some("blunder"), None, None]);
}

#[test]
fn letting_a_proved_win_go_is_marked_but_winning_slowly_is_not() {
    let verdict = &review("h8i8j8/a1o1a15/b", "o15", "--nodes 2000")[0];
    assert!(verdict["fault"] == "missed-win" && verdict["best"] != "o15", "{verdict}");
    // A four that keeps the open three in hand.
    let slow = review("h8i8j8c3d3e3/a1o1a15o15b3/b", "f3", "--nodes 2000");
    assert_eq!(slow[0]["fault"], Value::Null);
}
