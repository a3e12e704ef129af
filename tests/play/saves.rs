//! Nothing is lost.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::{fs, thread, time::Duration};

use serde_json::Value;

use crate::{Home, values};

#[test]
fn killed_200_times_it_resumes_with_every_move_that_was_reported() {
    let mut random = fastrand::Rng::with_seed(1);
    // Twenty columns and ten in a row leave room for a long game that nobody wins by chance.
    let mut points: Vec<_> =
        ('a'..='t').flat_map(|column| (1..=20).map(move |row| format!("{column}{row}"))).collect();
    let (mut home, mut shown) = (Home::new(), String::new());
    let (mut cut_short, mut resumed) = (0, 0);
    for kill in 0..=200 {
        let arguments =
            "play --resume --mode pvp --size 20 --win 10 --video model --script - --events -";
        let mut command = home.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        random.shuffle(&mut points);
        writeln!(child.stdin.as_ref().unwrap(), "{}", points[..100].join(" ")).unwrap();
        // The first event shows that it is up; the kill then falls somewhere among the saves.
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        thread::sleep(Duration::from_micros(random.u64(..4000)));
        child.kill().unwrap();
        child.wait().unwrap();
        output.read_to_string(&mut text).unwrap();

        let events: Vec<Value> =
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let (before, moves) =
            (values(&events, "resume", "position").concat(), values(&events, "move", "point"));
        assert!(before.starts_with(&shown), "kill {kill}: {shown} became {before}");
        resumed += usize::from(!shown.is_empty());
        cut_short += usize::from(moves.len() < 30);
        shown = before + &moves.concat();
        if shown.len() > 500 || !values(&events, "over", "result").is_empty() {
            (home, shown) = (Home::new(), String::new());
        }
    }
    assert!(resumed >= 60 && cut_short >= 20, "only {resumed} resumed and {cut_short} cut short");
}

#[test]
fn resume_goes_on_with_the_same_rules_and_the_computers_reply() {
    let home = Home::new();
    let (first, _) = home.play("--mode ai --size 9 --rule standard", "a");
    let (second, _) = home.play("--resume", "left left left left left a");
    assert_eq!(values(&second, "resume", "position"), [values(&first, "move", "point").concat()]);
    assert_eq!(values(&second, "move", "point")[0], "a5");
    assert_eq!(values(&second, "move", "colour"), ["black", "white"]);
}

#[test]
fn a_damaged_file_is_set_aside_with_a_message() {
    let home = Home::new();
    home.play("--mode pvp", "a up a");
    let good = fs::read_to_string(home.path("games/0001.json")).unwrap();
    let damaged = [
        good[..good.len() / 2].to_owned(),
        String::new(),
        good.replace("h8h9", "h8h8"),
        good.replace("\"size\": 15", "\"size\": 99"),
        "[".repeat(2_000_000),
    ];
    for (text, number) in damaged.iter().zip(1..) {
        fs::write(home.path("games/0001.json"), text).unwrap();
        let (events, said) = home.play("--resume", "");
        assert!(said.contains("0001.json is damaged") && events.is_empty(), "{said}");
        let aside = home.path(format!("games/0001.damaged-{number}"));
        assert!(&fs::read_to_string(aside).unwrap() == text);
    }
    fs::write(home.path("games/0001.json"), format!("\u{feff}{}", good.replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(values(&home.play("--resume", "").0, "resume", "position"), ["h8h9"]);
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_warning_and_play_goes_on() {
    let home = Home::new();
    fs::write(home.path("file"), "").unwrap();
    fs::write(home.path("script"), "a up a up a").unwrap();
    let mut command = home.command("play --mode pvp --script script --events -");
    let output = command.env("GOMOKU_HOME", home.path("file/home")).output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("\"move\"").count(), 3);
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("Cannot save").count(), 1);
}

#[test]
fn settings_are_remembered_but_a_named_mode_plays_the_default_rules() {
    let home = Home::new();
    home.play("", "down a row Board left left");
    assert_eq!(values(&home.play("", "down a a a").0, "move", "point"), ["g7"]);
    assert_eq!(values(&home.play("--mode pvp", "a").0, "move", "point"), ["h8"]);
}
