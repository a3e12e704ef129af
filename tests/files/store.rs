//! The player's folder loses nothing, whatever else is in it or using it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::{thread, time::Duration};

use crate::Sandbox;

const CONSOLE: &str = "exec \"$0\" play --video model --mode pvp --script - --events -";
const ALL_BUT_WON: &str = "h8 a1 i8 a2 j8 a3 k8 a4";

#[test]
fn a_second_console_says_that_the_folder_is_in_use() {
    let sandbox = Sandbox::new();
    let mut first =
        sandbox.command(CONSOLE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut events = BufReader::new(first.stdout.take().unwrap());
    writeln!(first.stdin.as_ref().unwrap(), "h8").unwrap();
    events.read_line(&mut String::new()).unwrap();
    assert!(sandbox.fail(&format!("echo a1 a2 | ({CONSOLE})")).contains("is in use"));
    writeln!(first.stdin.take().unwrap(), "i9").unwrap();
    assert!(first.wait().unwrap().success());
    assert_eq!(sandbox.resumed().unwrap(), "h8i9");
}

#[test]
fn an_analysis_that_cannot_be_written_is_not_called_saved() {
    let sandbox = Sandbox::new();
    let words = "h8 start row Save a start row Leave a row Just a row Quit a";
    let line =
        format!("ulimit -f 0; echo {words} | gomoku play --video model --mode analysis --nodes 99");
    let (screens, said) = sandbox.run(&line);
    assert!(screens.contains("Leave?") && screens.contains("not saved"), "{screens}");
    assert!(!screens.contains("Saved in") && !screens.contains("are saved"), "{screens}");
    assert!(said.contains("some changes were not saved: file too large"), "{said}");
}

#[cfg(unix)]
#[test]
fn an_analysis_survives_a_signal_and_a_kill() {
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGKILL] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&CONSOLE.replace("pvp", "analysis --nodes 99"));
        let mut console = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(console.stdin.as_ref().unwrap(), "h8 i9 start").unwrap();
        BufReader::new(console.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        // SAFETY: the process is this test's own child.
        unsafe { libc::kill(console.id() as i32, signal) };
        console.wait().unwrap();
        sandbox.play("--resume --nodes 99", "j10");
        assert_eq!(sandbox.json("gomoku show home/games/analysis-1.sgf")["position"], "h8i9j10");
    }
}

#[test]
fn the_options_of_a_run_are_not_stored() {
    let sandbox = Sandbox::new();
    sandbox.play("", "row Players a x type Ann start");
    sandbox.play("--mode pvp --nodes 500", &format!("{ALL_BUT_WON} l8"));
    sandbox.play("--clock 1 --serious --size 9", "row Options a row Theme a");
    let (screens, _) = sandbox.run("echo row Players a | gomoku play --video model");
    assert!(screens.contains("Level 2,") && screens.contains("Won 1,"), "{screens}");
    let settings: serde_json::Value = sandbox.read("home/settings.json").parse().unwrap();
    let found = ["theme", "clock", "serious"].map(|key| settings[key].to_string());
    assert_eq!(
        (found, &settings["rules"]["size"]),
        (["\"wood\"", "null", "false"].map(String::from), &15.into())
    );
}

#[test]
fn a_save_of_a_newer_version_is_left_in_place_and_new_games_are_still_kept() {
    let sandbox = Sandbox::new();
    let newer = r#"{"version": 7, "in": "a later form"}"#;
    let names =
        ["home/game.json", "home/settings.json", "home/puzzles.json", "home/games/0001.json"];
    names.iter().for_each(|name| sandbox.write(name, newer));
    let (_, said) = sandbox.play("--mode pvp", &format!("{ALL_BUT_WON} l8 a m13"));
    assert_eq!(said.matches("from a newer version").count(), 4, "{said}");
    assert!(said.contains("format version 7") && !said.contains("damaged"), "{said}");
    sandbox.play("", "row Play a row Board left");
    assert_eq!(sandbox.resumed().unwrap(), "m13");
    assert_eq!(sandbox.list("home/games"), ["0001.json", "0002.json", "0002.sgf", "0003.json"]);
    assert_eq!(names.map(|name| sandbox.read(name)), [newer; 4]);
}

#[test]
fn a_save_that_cannot_be_read_is_left_in_place_with_the_cause() {
    let sandbox = Sandbox::new();
    // Permissions would not stop root.
    sandbox.write("home/game.json/inside", "");
    let (_, said) = sandbox.play("--mode pvp", "h8");
    assert!(said.contains("cannot be read") && said.contains("not an ordinary file"), "{said}");
    assert!(sandbox.path("home/game.json/inside").exists());
    assert_eq!(sandbox.resumed().unwrap(), "h8");
}

#[test]
fn killed_around_the_last_move_a_game_is_either_finished_with_its_sgf_or_unfinished() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let sandbox = Sandbox::new();
        let mut console =
            sandbox.command(CONSOLE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(console.stdin.as_ref().unwrap(), "{ALL_BUT_WON}").unwrap();
        let mut events = BufReader::new(console.stdout.take().unwrap()).lines();
        events.find(|line| line.as_ref().unwrap().contains("a4")).unwrap().unwrap();
        writeln!(console.stdin.as_ref().unwrap(), "l8").unwrap();
        thread::sleep(Duration::from_micros(random.u64(..5000)));
        console.kill().unwrap();
        console.wait().unwrap();
        assert_ne!(sandbox.resumed().is_some(), sandbox.path("home/games/0001.sgf").exists());
        assert!(!sandbox.path("home/games/0002.json").exists());
    }
}

#[test]
fn a_finished_game_that_version_2_left_in_its_slot_joins_the_list_once() {
    let sandbox = Sandbox::new();
    sandbox.write("home/game.json", include_str!("format-2/home/games/0001.json"));
    assert_eq!([sandbox.resumed(), sandbox.resumed()], [None, None]);
    assert_eq!(sandbox.list("home/games"), ["0001.json", "0001.sgf"]);
}

#[test]
fn a_game_from_a_diagram_is_saved_resumed_and_listed_as_one() {
    let sandbox = Sandbox::new();
    let (events, _) = sandbox.play("--mode pvp --position h8i8j8k8/a1/b/pass", "b b c3 b c2");
    assert_eq!(events.matches(r#""colour":"white""#).count(), 2, "{events}");
    assert_eq!(sandbox.resumed().unwrap(), "h8i8j8k8/a1/b/pass,c2");
    sandbox.play("--resume", "l8");
    let listed = sandbox.json("gomoku show home/games/0001.sgf");
    assert_eq!(listed["position"], "h8i8j8k8/a1/b/pass,c2l8");
    assert_eq!(listed["result"], "black");
}
