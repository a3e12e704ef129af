//! Scripts, events and the command line.

use std::{collections::HashSet, fs};

use serde_json::Value;

use crate::{Home, values};

/// A person who scatters stones along the edge, and so loses.
const AIMLESS: &str = "a1 a4 a7 a10 a13 o1 o4 o7 o10 o13 d1 g1 j1 shot end.png";

#[test]
fn the_events_are_the_documented_lines() {
    let home = Home::new();
    home.play("--mode pvp --position h8a1i8a2j8a3k8", "up a down left a");
    let expected = r#"{"event":"move","colour":"white","point":"h9"}
{"event":"rumble","reason":"turn"}
{"event":"move","colour":"black","point":"g8"}
{"event":"over","result":"black"}
{"event":"rumble","reason":"end"}
{"event":"screen","name":"winner"}
"#;
    assert_eq!(fs::read_to_string(home.path("events.jsonl")).unwrap(), expected);
}

#[test]
fn the_computer_beats_an_aimless_player_with_a_rumble_for_each_turn() {
    let (events, _) = Home::new().play("--mode ai --depth 2 --video model", AIMLESS);
    assert_eq!(values(&events, "over", "result"), ["white"]);
    let turns = values(&events, "move", "point").len() / 2 - 1;
    assert_eq!(values(&events, "rumble", "reason"), [vec!["turn"; turns], vec!["end"]].concat());
}

#[cfg(feature = "rtl")]
#[test]
fn a_game_on_the_simulated_hardware_is_the_game_on_the_models() {
    let [on_rtl, on_model] = ["rtl", "model"].map(|kind| {
        let home = Home::new();
        let (events, _) = home
            .play(&format!("--mode ai --depth 2 --seed 1 --video {kind} --accel {kind}"), AIMLESS);
        (events, fs::read(home.path("end.png")).unwrap())
    });
    assert_eq!(values(&on_rtl.0, "screen", "name"), ["winner"]);
    assert!(on_rtl == on_model);
}

#[cfg(feature = "rtl")]
#[test]
fn the_player_is_told_when_the_model_takes_over() {
    let output = Home::new().run("play --mode ai --accel rtl --rule caro --depth 1", "h8\n");
    assert!(String::from_utf8(output.stdout).unwrap().contains("the model takes over"));
}

#[test]
fn the_computer_varies_its_play_unless_it_is_seeded() {
    let games = |arguments: &str, runs| {
        let game = |_| values(&Home::new().play(arguments, "").0, "move", "point").concat();
        (0..runs).map(game).collect::<HashSet<_>>().len()
    };
    assert_eq!(games("--mode demo --nodes 200 --seed 3", 2), 1);
    assert!(games("--mode demo --nodes 200", 5) > 1);
}

#[test]
fn every_rule_and_the_extreme_boards_play_to_an_end() {
    for rules in [
        "--rule standard",
        "--rule renju",
        "--rule caro",
        "--size 20 --win 4",
        "--size 10 --win 10",
    ] {
        let (events, _) = Home::new()
            .play(&format!("--mode demo --nodes 100 --video model {rules}"), "shot end.png");
        assert_eq!(values(&events, "over", "result").len(), 1, "{rules}");
    }
    let (events, _) = Home::new().play("--mode demo --size 3 --win 3 --depth 9", "");
    assert_eq!(values(&events, "over", "result"), ["draw"]);
}

#[test]
fn a_script_reads_as_people_type_it() {
    let home = Home::new();
    let (events, _) = home.play(
        "--mode pvp --video model",
        "\u{feff}A\r\n\r\n# up a\r\nUp, a;\tshot \"my shot.png\"",
    );
    assert_eq!(values(&events, "move", "point"), ["h8", "h9"]);
    assert!(home.path("my shot.png").exists());
}

#[test]
fn bad_input_is_named() {
    let cases = [
        ("--script -", "a\n\njump", "line 3: unknown word \"jump\""),
        ("--script -", "shot", "shot needs a file name"),
        ("--script -", "peek", "peek needs a file name"),
        ("--script -", "wait soon", "wait needs milliseconds"),
        ("--script - --video model", "shot no/such.png", "cannot write no/such.png"),
        ("--script missing.txt", "", "cannot read missing.txt"),
        ("--script - --events no/such", "", "cannot write no/such"),
        ("--script - --position h8h8", "", "h8 is already taken"),
        ("--script - --size 21", "", "board size 21"),
    ];
    for (arguments, script, cause) in cases {
        let output = Home::new().run(&format!("play {arguments}"), script);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && said.contains(cause) && said.lines().count() == 1,
            "{said}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_plays_on_a_text_board() {
    let output = Home::new().run("", "down a a h8 nonsense i9\n");
    assert!(
        output.status.success() && String::from_utf8(output.stderr).unwrap().contains("no display")
    );
    let screen = String::from_utf8(output.stdout).unwrap();
    assert!(
        screen.contains("  9  . . . . . . . .[O]. .")
            && screen.contains("  8  . . . . . . . X . ."),
        "{screen}"
    );
}

#[test]
fn a_finished_game_is_kept_as_a_file_that_review_reads() {
    let home = Home::new();
    home.play("--mode pvp --position h8a1i8a2j8a3k8a4", "o15 a5");
    let output = home.run("review games/0001.sgf --json --nodes 2000", "");
    let review: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&review["result"], &review["moves"][8]["fault"]),
        (&"white".into(), &"missed-win".into())
    );
    assert!(["g8", "l8"].contains(&review["moves"][8]["best"].as_str().unwrap()));
    assert!(review["moves"][9]["fault"].is_null());
}

#[test]
fn quit_ends_the_program_and_switching_off_runs_the_boards_command() {
    let home = Home::new();
    let (events, _) = home.play("--video model", "row Quit a row Quit a b a a a");
    assert!(values(&events, "move", "point").is_empty());
    for (program, complains) in [("true", false), ("false", true)] {
        let mut command = home.command("play --video model --script -");
        command.env("GOMOKU_POWER_OFF", program);
        let output = assert_cmd::Command::from_std(command)
            .write_stdin("row Switch a row Switch a")
            .unwrap();
        assert_eq!(
            String::from_utf8(output.stderr).unwrap().contains("did not shut down"),
            complains
        );
    }
}
