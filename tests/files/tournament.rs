//! The commands that deal with other programs: `brain`, `match`, `openings` and `convert`.

use std::{fs, io::BufReader};

use assert_cmd::Command;
use gomoku_scene::{HEIGHT, WIDTH};

use crate::{PROGRAM, Sandbox};

const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-gomoku");

/// Each side's nodes in a match, which tell one set of games from another.
fn nodes(sandbox: &Sandbox, arguments: &str) -> [u64; 2] {
    let result = sandbox.json(&format!("gomoku match {arguments}"));
    [0, 1].map(|side| result["sides"][side]["nodes"].as_u64().unwrap())
}

#[test]
fn an_option_caps_the_brain_under_either_name() {
    let script = "START 15\r\nINFO timeout_turn 3600000\r\nTURN 7,7\r\n";
    for (program, arguments) in
        [(PROGRAM, &["brain", "--depth", "2"][..]), (PBRAIN, &["--depth", "2"])]
    {
        let output = Command::new(program).args(arguments).write_stdin(script).unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        assert!(
            stdout.starts_with("OK\nMESSAGE depth 2,") && stdout.lines().count() == 3,
            "{stdout}"
        );
    }
}

#[test]
fn the_brain_becomes_a_relay_when_the_environment_names_a_port() {
    let output = Command::new(PBRAIN).env("GOMOKU_RELAY", "no/such/port").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains("cannot open the serial port no/such/port"), "{stderr}");
}

#[test]
fn a_match_against_the_brain_is_played_counted_and_saved_under_each_rule() {
    for rule in ["freestyle", "standard", "renju", "caro", "caro-exact"] {
        let sandbox = Sandbox::new();
        sandbox.write("openings.txt", "0,0, 1,1\r\nh8a1b2\r\n");
        let options = "--nodes 400 --games 3 --openings openings.txt --save games.sgf";
        let result = sandbox
            .json(&format!("gomoku match level=beginner '{PBRAIN}' --rule {rule} {options}"));
        assert!(result["games"] == 4 && result["sides"][1]["name"] == "gomoku", "{result}");
        for fault in ["time_losses", "crashes", "illegal_moves"] {
            assert_eq!([&result["sides"][0][fault], &result["sides"][1][fault]], [0, 0], "{rule}");
        }
        let saved = sandbox.read("games.sgf");
        assert_eq!(result["black_wins"], saved.matches("RE[B+]").count());
        let first = sandbox.json("gomoku show games.sgf");
        assert!(first["rule"] == rule && first["result"] != "ongoing", "{first}");
    }
}

#[test]
fn a_sides_settings_outrank_the_shared_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", "h8");
    let nodes = |sides| nodes(&sandbox, &format!("{sides} --games 2 --seed 1 --openings one.txt"));
    assert_eq!(
        nodes("Depth=2 level=master --level club --style attacking --nodes 300"),
        nodes("level=club,style=attacking,depth=2 level=master,style=attacking,nodes=300"),
    );
}

#[test]
fn saved_openings_are_the_ones_that_the_seed_generates() {
    let sandbox = Sandbox::new();
    sandbox.write("two.txt", sandbox.run("gomoku openings --count 2 --seed 5").0);
    let generated = "depth=1 depth=2 --games 4 --seed 5";
    assert_eq!(
        nodes(&sandbox, &format!("{generated} --openings two.txt")),
        nodes(&sandbox, generated)
    );
}

#[test]
fn a_game_survives_a_trip_through_every_text_format() {
    let sandbox = Sandbox::new();
    sandbox.run("gomoku convert h8a1i9t20 a.psq --rule renju --size 20");
    sandbox.run("gomoku convert a.psq b.SGF");
    assert_eq!(
        sandbox.json("gomoku show b.SGF"),
        sandbox.json("gomoku show h8a1i9t20 --rule renju --size 20")
    );
    let (stdout, stderr) = sandbox.run("gomoku convert b.SGF - --to txt --moves 3");
    assert_eq!(stdout, "h8a1i9\n");
    assert!(stderr.contains("--rule renju --size 20"));
}

#[test]
fn an_animation_has_a_frame_a_move_and_ends_on_the_still_picture() {
    let sandbox = Sandbox::new();
    sandbox.run("gomoku convert a1a2b1b2c1 game.gif --size 5 --win 3");
    sandbox.run("gomoku convert a1a2b1b2c1 game.png --size 5 --win 3");
    let open = |name| BufReader::new(fs::File::open(sandbox.path(name)).unwrap());
    let mut still = vec![0; 3 * WIDTH * HEIGHT];
    png::Decoder::new(open("game.png")).read_info().unwrap().next_frame(&mut still).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(open("game.gif")).unwrap().into_iter().flatten().collect();
    let mut canvas = vec![0; still.len()];
    for frame in &frames {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let place = (top + at / width) * WIDTH + left + at % width;
            canvas[3 * place..][..3].copy_from_slice(&pixel[..3]);
        }
    }
    let far_off =
        canvas.iter().zip(&still).filter(|(shown, true_value)| shown.abs_diff(**true_value) > 48);
    assert_eq!(frames.len(), 6);
    assert!(far_off.count() < 300, "more is wrong than a palette explains");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "0,0\n9,9");
    sandbox.write("good.txt", "h8");
    for (arguments, cause) in [
        ("match speed=9 default", "the settings are name, cmd,"),
        ("match level=god default", "invalid value 'god'"),
        ("match nodes=5,depth=2 default", "cannot be used with"),
        ("match default level=club,cmd=x", "the protocol cannot set level"),
        ("match default ./absent", "cannot run ./absent"),
        ("match default ''", "the command is empty"),
        ("match default x --win 4", "only five in a row"),
        ("match default default --sprt 5,0", "ELO0 must be less than ELO1"),
        ("match default default --openings bad.txt", "line 2: 9,9 is off the 15x15 board"),
        ("match default default --save games.psq", "saved to a .sgf file"),
        ("convert h8 game.doc", "cannot tell the format of game.doc"),
        ("convert h8 absent/game.sgf", "cannot write absent/game.sgf"),
        ("convert good.txt ./good.txt", "is the input"),
        ("show absent.psq", "cannot read absent.psq"),
    ] {
        let stderr = sandbox.fail(&format!("gomoku {arguments}"));
        assert!(stderr.contains(cause), "{arguments}: {stderr}");
    }
}
