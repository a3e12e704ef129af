//! `show`, `best`, `analyse`, `solve`, `bench` and `train`, as a user runs them.

use serde_json::{Value, json};

use crate::Sandbox;

fn run(arguments: &str) -> Value {
    Sandbox::new().json(&format!("gomoku {arguments}"))
}

#[test]
fn show_gives_the_result_and_the_forbidden_points() {
    assert_eq!(run("show ''")["moves"], json!([]));
    assert_eq!(run("show h8a1i8a2j8a3k8a4l8")["result"], "black");
    let renju = run("show H8G6F6G5F7G4H7A1 --rule renju");
    assert_eq!((&renju["result"], &renju["forbidden"]), (&json!("ongoing"), &json!(["g7"])));
}

#[test]
fn show_draws_row_one_at_the_bottom() {
    let diagram = " 3  .  .  .\n 2  . [O] .\n 1  X  .  .\n    a  b  c\n";
    let caption = "freestyle, 3x3, 3 in a row; black to play move 3\n";
    assert_eq!(
        Sandbox::new().run("gomoku show a1b2 --size 3 --win 3").0,
        format!("{diagram}{caption}")
    );
}

#[test]
fn a_fixed_search_gives_the_same_answer_each_time() {
    let answer = || {
        let best = run("best c3e4f6 --depth 6");
        ["move", "score", "depth", "nodes", "pv"].map(|key| best[key].clone())
    };
    let first = answer();
    assert_eq!((&first[2], &first[4][0]), (&json!(6), &first[0]));
    assert_eq!(answer(), first);
}

#[test]
fn solve_prints_a_line_that_wins() {
    let position = "h8a1i8o1j9a15j10o15";
    assert_eq!(run(&format!("solve {position} --vcf"))["outcome"], "none");
    assert_eq!(run(&format!("solve {position} --nodes 1"))["outcome"], "unknown");
    let line: Vec<String> =
        serde_json::from_value(run(&format!("solve {position}"))["line"].take()).unwrap();
    assert_eq!(run(&format!("show {position}{}", line.concat()))["result"], "black");
}

#[test]
fn trained_weights_play_only_the_game_they_are_for() {
    let sandbox = Sandbox::new();
    sandbox.json("gomoku train --out run --games 20 --nodes 50 --size 8 --win 4");
    assert!(sandbox.read("run/curve.svg").contains("Elo"));
    let best = "gomoku best d4 --depth 2 --weights run/best.weights";
    assert!(sandbox.json(&format!("{best} --size 8 --win 4"))["move"].is_string());
    assert!(
        sandbox.fail(best).contains("for freestyle, 8x8, 4 in a row, not for freestyle, 15x15")
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("other.toml", "[package]\n");
    for (arguments, cause) in [
        ("show h8h8", "h8 is already taken"),
        ("show '' --size 21", "outside 3 to 20"),
        ("show '' --rule go", "unknown rule"),
        ("best h8a1i8a2j8a3k8a4l8", "the game is over"),
        ("best h8 --depth 3 --nodes 9", "cannot be used with"),
        ("best h8 --threads 0", "--threads"),
        ("best h8 --tuning razor=-1", "razor takes a whole number"),
        ("best h8 --weights absent.weights", "absent.weights"),
        ("best h8 --weights other.toml", "not a weights file"),
    ] {
        let output = sandbox.command(&format!("gomoku {arguments}")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty(), "{arguments}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn bench_has_one_signature_on_every_accelerator_and_another_for_other_weights() {
    let bench = |options: &str| run(&format!("bench --nodes 3000 {options}"));
    let model = bench("--accel model");
    assert_eq!(bench("")["signature"], bench("--weights large")["signature"]);
    assert_ne!(bench("")["signature"], model["signature"]);
    assert!(
        Sandbox::new().fail("gomoku bench --weights large --accel model").contains("cannot run")
    );
    assert_eq!(bench("--board-time fabric")["signature"], model["signature"]);
    assert_ne!(bench("--weights table")["signature"], model["signature"]);
    if cfg!(feature = "rtl") {
        let rtl = bench("--accel rtl");
        assert_eq!(rtl["signature"], model["signature"]);
        let loaded = |accel| {
            bench(&format!("--accel {accel} --rule standard --weights table"))["signature"].take()
        };
        assert_eq!(loaded("rtl"), loaded("model"));
        let cycles = |key: &str| rtl[key].as_f64().unwrap();
        assert!((0.8..1.1).contains(&(cycles("accel_nodes") / cycles("nodes"))), "{rtl}");
        assert!((cycles("predicted_cycles") / cycles("accel_cycles") - 1.0).abs() < 0.02, "{rtl}");
    }
    let estimate = bench("--estimate");
    for rule in ["freestyle", "standard"] {
        // No node takes less than a slot.
        assert!(estimate["board_cycles_per_node"][rule].as_f64().unwrap() > 4.0, "{estimate}");
    }
    assert!(Sandbox::new().fail("gomoku bench --estimate --rule caro").contains("does not serve"));
}

#[cfg(feature = "rtl")]
#[test]
fn the_verilog_answers_as_the_model_does_whatever_the_tuning_position_or_command() {
    let game = "o3l6o4n3m4l1m5m6j6k4j3j5k5i7l3n5i3k3i5l7";
    for command in [
        format!("best {game} --nodes 1000 --tuning razor=200"),
        format!("review {game} --nodes 2000 --seed 1"),
        "best h8i8j9c3c4/a1c1/w --nodes 2000".to_owned(),
        "best h8i8/g7k9/w/j8passj7 --nodes 2000 --rule standard".to_owned(),
    ] {
        let [rtl, model] = ["rtl", "model"].map(|accel| {
            let mut answer = run(&format!("{command} --accel {accel}"));
            answer.as_object_mut().unwrap().remove("seconds");
            answer
        });
        assert_eq!(rtl, model, "{command}");
    }
}

#[test]
fn a_limit_in_board_time_gives_the_nodes_that_the_board_would_search() {
    let nodes = |on: &str| {
        let bench = run(&format!("bench --positions 1 --threads 2 --time-ms 20 --board-time {on}"));
        assert!((0.020..0.023).contains(&bench["seconds"].as_f64().unwrap()), "{bench}");
        bench["nodes"].as_u64().unwrap()
    };
    let arm = nodes("arm");
    let busy = gomoku_engine::arm_time(arm).as_secs_f64() / 2.0;
    assert!((0.018..0.023).contains(&busy), "{arm} nodes");
    assert!(nodes("fabric") > 5 * arm);
}

#[test]
fn board_time_is_kept_on_the_model_where_the_fpga_is_the_default() {
    for command in ["bench --positions 1", "best h8"] {
        let line =
            format!("export GOMOKU_BRIDGE=absent; gomoku {command} --nodes 100 --board-time arm");
        assert_eq!(Sandbox::new().run(&line).1, "");
    }
}

#[test]
fn analyse_lists_lines_defences_and_even_moves() {
    let moves = |report: &Value| -> Vec<String> {
        let lines = report["lines"].as_array().unwrap().iter();
        lines.map(|line| line["move"].as_str().unwrap().to_owned()).collect()
    };
    let ask = |position, options: &str| run(&format!("analyse {position} --depth 6 {options}"));
    let best = moves(&ask("h8i9j8", "--lines 3"));
    let rest = moves(&ask(
        "h8i9j8",
        &format!("--lines 3 --exclude {},{}", best[0], best[1].to_uppercase()),
    ));
    assert!(
        rest.len() == 3 && !rest.contains(&best[0]) && !rest.contains(&best[1]),
        "{best:?} {rest:?}"
    );

    let report = ask("h8i8j8/h9i10/w", "--defences");
    assert!(report["defences"].as_array().unwrap().len() <= 2, "{}", report["defences"]);
    assert_eq!(moves(&report).len(), 220);
    let blocked = ask("a1h8a2h9a3h10a4", "--defences");
    assert_eq!(
        (&blocked["defences"], &blocked["lines"][1]["plies_to_end"]),
        (&json!(["a5"]), &json!(2))
    );

    let even = ask("h8h9", "--balance");
    let leads =
        even["lines"].as_array().unwrap().iter().map(|line| line["score"].as_i64().unwrap().abs());
    assert!(leads.clone().is_sorted() && leads.max() < Some(200), "{even}");
    assert!(
        Sandbox::new().fail("gomoku analyse h8 --exclude p1").contains("p1 is off the 15x15 board")
    );
}

#[test]
fn analyse_lists_a_move_once_with_its_twins() {
    let lines = run("analyse h8h9h6h7 --rule renju --lines 8 --nodes 20000")["lines"].take();
    let points = lines.as_array().unwrap().iter().flat_map(|line| {
        let twins = line["twins"].as_array().unwrap();
        assert_eq!(twins.is_empty(), line["move"].as_str().unwrap().starts_with('h'), "{line}");
        twins.iter().chain([&line["move"]]).map(Value::to_string)
    });
    let points = Vec::from_iter(points);
    assert_eq!(std::collections::BTreeSet::from_iter(&points).len(), points.len());
    assert!(points.len() > 8);
}

#[test]
fn defences_are_a_board_and_a_row_for_each_refutation() {
    let text = Sandbox::new().run("gomoku analyse c5m12d5m2e5 --defences --nodes 50000").0;
    assert!(text.contains(" 5  a  +  X  X [X] +  ."), "{text}");
    assert!(text.contains(" moves; at best a loss in 2") && text.lines().count() < 30, "{text}");
}

#[test]
fn the_board_that_show_prints_is_read_back() {
    for game in ["h8g6f6g5f7g4h7a1 --rule renju", "a1b2c3 --size 4 --win 4", "a1/b2/w", "''"] {
        let (game, copy) =
            (run(&format!("show {game}")), run(&format!("show {game} | gomoku show -")));
        for key in ["rule", "size", "win", "black", "white", "to_move", "forbidden"] {
            assert_eq!(game[key], copy[key], "{game}");
        }
    }
}
