//! Input that comes while the engine thinks. No search here would end by itself in an hour.

use std::{
    io::{self, Write},
    thread,
};

use gomoku_engine::Limits;
use gomoku_protocol::wire::{Lines, numbers};

use crate::{at, brain, stones, transcript, without_messages};

const AN_HOUR_A_MOVE: &str = "START 15\nINFO timeout_turn 3600000\nINFO hash_size 64";

fn unlimited(script: &str) -> Vec<String> {
    let script = format!("{AN_HOUR_A_MOVE}\n{}", script.replace(';', "\n"));
    without_messages(transcript(brain(Limits::default()), script))
}

#[test]
fn yxstop_and_end_bring_the_move_at_once() {
    for interruption in ["yxstop", "INFO time_left 5;STOP", "END;ABOUT"] {
        let output = unlimited(&format!("TURN 7,7;{interruption}"));
        assert!(
            output.len() == 2 && numbers::<2>(&output[1]).is_some(),
            "{interruption}: {output:?}"
        );
    }
}

#[test]
fn a_forced_reply_takes_no_time() {
    assert_eq!(unlimited(&format!("BOARD;{}", stones("h8g8i8a1j8a3k8"))), ["OK", &at("l8")]);
}

#[test]
fn a_stop_does_not_reach_a_later_search() {
    let script = "START 15\nINFO max_depth 4\nyxstop\nyxstop\nTURN 7,7";
    assert!(transcript(brain(Limits::default()), script)[1].starts_with("MESSAGE depth 4,"));
}

#[test]
fn a_command_sent_the_instant_a_move_arrives_is_read() {
    let ((input, mut to_brain), (from_brain, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let cap = Limits { nodes: Some(50), ..Limits::default() };
    let server = thread::spawn(move || brain(cap).serve(Lines::new(input), output));
    let mut output = Lines::new(from_brain).filter(|line| !line.starts_with("MESSAGE"));
    let mut ask = |line: &str| {
        writeln!(to_brain, "{line}").unwrap();
        output.next().unwrap()
    };
    assert_eq!(ask("START 15"), "OK");
    for _ in 0..200 {
        let reply = ask("TURN 7,7");
        assert_eq!([ask(&format!("TAKEBACK {reply}")), ask("TAKEBACK 7,7")], ["OK", "OK"]);
    }
    drop(to_brain);
    server.join().unwrap().unwrap();
}
