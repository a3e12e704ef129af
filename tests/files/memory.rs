//! The real peak memory of `gomoku brain`, as the kernel counts it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::PROGRAM;

/// The peak in MiB after a move in each game, whose size and rule are given.
fn peak(limit_mib: u64, threads: u8, games: &[(u8, u8)]) -> f64 {
    let mut command = Command::new(PROGRAM);
    command.args(["brain", "--nodes", "30000"]).env_remove("GOMOKU_BRIDGE");
    let mut brain = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = brain.stdin.take().unwrap();
    let mut replies = BufReader::new(brain.stdout.take().unwrap()).lines().map(Result::unwrap);
    for (size, rule) in games {
        let info = format!("INFO max_memory {}\nINFO thread_num {threads}", limit_mib << 20);
        let board = "BOARD\n4,4,1\n5,5,2\n3,6,1\n6,3,2\nDONE";
        writeln!(input, "START {size}\n{info}\nINFO timeout_turn 60000\nINFO rule {rule}\n{board}")
            .unwrap();
        assert!(replies.any(|line| gomoku_protocol::wire::numbers::<2>(&line).is_some()));
    }
    let status = fs::read_to_string(format!("/proc/{}/status", brain.id())).unwrap();
    drop(input);
    brain.wait().unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

#[test]
fn the_peak_is_within_max_memory_and_most_of_that_is_used() {
    for (limit_mib, threads, games) in [
        (80, 1, &[(20, 0)][..]),
        (80, 1, &[(9, 1), (15, 4), (20, 8), (15, 0)]),
        (80, 16, &[(20, 0), (15, 4)]),
        (128, 64, &[(15, 0)]),
        (48, 2, &[(20, 1)]),
    ] {
        let (peak, limit) = (peak(limit_mib, threads, games), limit_mib as f64);
        println!("{peak} of {limit} MiB with {threads} threads and {games:?}");
        assert!(limit / 2.0 < peak && peak <= limit);
    }
}

#[test]
fn no_table_is_set_up_before_the_limit_is_known() {
    let least = peak(1, 1, &[(15, 0)]);
    let limit_mib = least as u64 + 8;
    let peak = peak(limit_mib, 1, &[(15, 0)]);
    assert!(least + 1.0 < peak && peak <= limit_mib as f64, "{peak} after {least}");
}
