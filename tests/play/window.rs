//! Plays a game in the window under Xvfb, and prints the latencies that it measures on the way.
//! It needs `Xvfb` and `xdotool`, so `scripts/test` leaves it to `.ci/run`:
//!
//! `scripts/cargo test --features rtl --test play window -- --ignored --nocapture`

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Home;

/// Ends a process that the test started, however the test ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// How long it takes for `done` to hold.
fn until(what: &str, mut done: impl FnMut() -> bool) -> Duration {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(30), "still waiting for {what}");
        sleep(Duration::from_millis(1));
    }
    start.elapsed()
}

/// The CPU time of a process's threads so far.
fn cpu_time(process: &Child) -> Duration {
    let threads = fs::read_dir(format!("/proc/{}/task", process.id())).unwrap();
    let stats =
        threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    Duration::from_nanos(
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
    )
}

/// Prints the wall and CPU times of some presses.
fn report(what: &str, presses: Vec<[Duration; 2]>) {
    let [wall, cpu] = [0, 1].map(|clock| {
        let mut times: Vec<_> = presses.iter().map(|press| press[clock]).collect();
        times.sort();
        format!("median {:.0?}, worst {:.0?}", times[times.len() / 2], times[times.len() - 1])
    });
    println!("key to picture, {what}: {wall}; CPU {cpu}; {} presses", presses.len());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_and_the_mouse_play_a_game_in_the_window() {
    let home = Home::new();
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "640x480x24", "-fbdir"]).arg(home.path(""));
    let mut server = Running(server.stdout(Stdio::piped()).spawn().unwrap());
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let xdotool = || {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &display);
        command
    };
    let input = Running(xdotool().arg("-").stdin(Stdio::piped()).spawn().unwrap());
    let act = |line: &str| writeln!(input.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    // The screen's file ends with its pixels; these lines cross the cursor and the pause menu.
    let screen = File::open(home.path("Xvfb_screen0")).unwrap();
    let band = || {
        let (line, mut pixels) = (640 * 4, vec![0; 640 * 4 * 40]);
        screen.read_exact_at(&mut pixels, screen.metadata().unwrap().len() - 280 * line).unwrap();
        pixels
    };

    let blank = band();
    let mut game = home.command("play --mode pvp --events events");
    let game = Running(game.env("DISPLAY", &display).spawn().unwrap());
    until("the first picture", || band() != blank);
    let title = xdotool().args(["search", "--name", "Gomoku", "getwindowname"]).output().unwrap();
    let video = if cfg!(feature = "rtl") { "rtl" } else { "model" };
    assert_eq!(String::from_utf8_lossy(&title.stdout).trim(), format!("Gomoku (video: {video})"));

    let press = |key: &str| {
        sleep(Duration::from_millis(400));
        let (before, used) = (band(), cpu_time(&game.0));
        act(&format!("key {key}"));
        [until(key, || band() != before), cpu_time(&game.0).saturating_sub(used)]
    };
    report("cursor", ["Right", "Left"].repeat(10).into_iter().map(press).collect());
    report("stone", ["Return", "BackSpace"].repeat(5).into_iter().map(press).collect());
    report("pause menu", ["Escape"].repeat(10).into_iter().map(press).collect());

    let options = ["Return", "BackSpace"].repeat(5);
    act("key Escape Up Up Up");
    report("a whole new screen", options.into_iter().map(press).collect());
    act("key Escape");

    act("mousemove 234 26 click 1");
    let events = || fs::read_to_string(home.path("events")).unwrap();
    until("the click", || events().contains("a15"));
    sleep(Duration::from_secs(1));
    let (before, idle) = (cpu_time(&game.0), Duration::from_secs(10));
    sleep(idle);
    let share = (cpu_time(&game.0) - before).div_duration_f64(idle);
    println!("waiting for a move: {:.2}% of a core", 100.0 * share);

    // White plays along row 14, and black completes row 15.
    for (white, black) in [("a14", "b15"), ("b14", "c15"), ("c14", "d15"), ("d14", "e15")] {
        act("key Down Return");
        until(white, || events().contains(white));
        act("key Up Right Return");
        until(black, || events().contains(black));
    }
    until("the result", || events().contains(r#""over","result":"black""#));
    until("the saved game", || home.path("games/0001.sgf").exists());
}
