//! `relay` and `serve` on two pseudo-terminals, joined by a cable that a console also writes on.

use std::{
    io::{Cursor, ErrorKind, Read, Write},
    thread,
    time::Duration,
};

use gomoku_protocol::{
    link::{self, DEFAULT_BAUD, Port},
    wire::Lines,
};
use serialport::{SerialPort, TTYPort};

use crate::{QUICK, brain, stones, transcript};

const CONSOLE_TEXT: [&[u8]; 4] = [
    b"[   12.5] usb 1-1: new device\r\n",
    b"de1soc login: ",
    b"\r\n7,7\r\nEND\r\n",
    b"\xff\0\x1b[0m",
];

/// The cable's side of a pseudo-terminal, and the device, which is held so that it never hangs up.
fn terminal() -> (TTYPort, TTYPort) {
    let (mut cable, device) = TTYPort::pair().unwrap();
    cable.set_timeout(Duration::from_secs(600)).unwrap();
    (cable, device)
}

fn open(device: &TTYPort) -> Port {
    Port::open(&device.name().unwrap(), DEFAULT_BAUD).unwrap()
}

/// Copies in small pieces, with console text after one piece in eight.
fn carry(from: &TTYPort, to: &TTYPort, seed: u64) {
    let (mut from, mut to) = (from.try_clone_native().unwrap(), to.try_clone_native().unwrap());
    let (mut rng, mut piece) = (fastrand::Rng::with_seed(seed), [0; 48]);
    thread::spawn(move || {
        while let Ok(length @ 1..) = from.read(&mut piece) {
            let noise =
                CONSOLE_TEXT.get(rng.usize(..8 * CONSOLE_TEXT.len())).copied().unwrap_or_default();
            to.write_all(&[&piece[..length], noise].concat()).ok();
        }
    });
}

fn relayed(device: &TTYPort, script: &str) -> std::io::Result<Vec<String>> {
    let mut output = Vec::new();
    link::relay(open(device), Lines::new(Cursor::new(script.to_owned())), &mut output)?;
    Ok(Lines::new(&output[..]).collect())
}

#[test]
fn relay_after_relay_hears_what_a_pipe_would() {
    let ((pc_cable, pc), (board_cable, board)) = (terminal(), terminal());
    carry(&pc_cable, &board_cable, 1);
    carry(&board_cable, &pc_cable, 2);
    let port = open(&board);
    thread::spawn(move || link::serve(&mut brain(QUICK), port));
    let board = stones("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10");
    for script in [
        format!("ABOUT;START 15;INFO rule 1;BOARD;{board};RESTART;TURN 7,7;TURN 0,0;WHAT"),
        "BEGIN;START 20;BEGIN;END;ABOUT".to_owned(),
    ] {
        let script = script.replace(';', "\n");
        assert_eq!(relayed(&pc, &script).unwrap(), transcript(brain(QUICK), script));
    }
}

#[test]
fn a_console_that_only_echoes_is_reported() {
    let (cable, pc) = terminal();
    carry(&cable, &cable, 3);
    let error = relayed(&pc, "START 15").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimedOut);
    assert!(error.to_string().contains("gomoku brain --serial"), "{error}");
}

#[test]
fn a_pulled_cable_is_reported() {
    let (cable, board) = terminal();
    let port = open(&board);
    drop(cable);
    let error = link::serve(&mut brain(QUICK), port).unwrap_err();
    assert_eq!(error.to_string(), "the serial device has gone");
}
