//! `relay` and `serve` on two pseudo-terminals, joined by a cable that a console also writes on.

use std::{
    io::{self, Cursor, ErrorKind, Read, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use gomoku_engine::Limits;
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

static NEVER: AtomicBool = AtomicBool::new(false);

/// The cable's side of a pseudo-terminal, and the device, which is held so that it never hangs up.
fn terminal() -> (TTYPort, TTYPort) {
    let (mut cable, device) = TTYPort::pair().unwrap();
    cable.set_timeout(Duration::from_secs(600)).unwrap();
    (cable, device)
}

fn open(device: &TTYPort) -> Port {
    Port::open(&device.name().unwrap(), DEFAULT_BAUD).unwrap()
}

/// Copies in small pieces until the cable is `pulled`, with console text after one piece in eight.
fn forward(from: &TTYPort, to: &TTYPort, seed: u64, pulled: &'static AtomicBool) {
    let (mut from, mut to) = (from.try_clone_native().unwrap(), to.try_clone_native().unwrap());
    let (mut rng, mut piece) = (fastrand::Rng::with_seed(seed), [0; 48]);
    thread::spawn(move || {
        while let Ok(length @ 1..) = from.read(&mut piece)
            && !pulled.load(Relaxed)
        {
            let noise =
                CONSOLE_TEXT.get(rng.usize(..8 * CONSOLE_TEXT.len())).copied().unwrap_or_default();
            to.write_all(&[&piece[..length], noise].concat()).ok();
        }
    });
}

fn relayed(device: &TTYPort, script: &str) -> io::Result<Vec<String>> {
    let mut output = Vec::new();
    // At one node a move the standby plays differently, so a stray reply from it would show.
    let standby = brain(Limits { nodes: Some(1), ..QUICK });
    link::relay(open(device), standby, Lines::new(Cursor::new(script.to_owned())), &mut output)?;
    Ok(Lines::new(&output[..]).collect())
}

/// Starts a board, and returns the PC's device. Hold the other terminals for as long as it is used.
fn connected_board(seed: u64, pulled: &'static AtomicBool) -> (TTYPort, [TTYPort; 3]) {
    let ((pc_cable, pc), (board_cable, board)) = (terminal(), terminal());
    forward(&pc_cable, &board_cable, seed, pulled);
    forward(&board_cable, &pc_cable, seed + 1, pulled);
    let port = open(&board);
    thread::spawn(move || link::serve(&mut brain(QUICK), port));
    (pc, [pc_cable, board_cable, board])
}

#[test]
fn successive_relays_get_the_same_replies_as_a_pipe() {
    let (pc, _held) = connected_board(1, &NEVER);
    let board = stones("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10");
    for script in [
        format!("ABOUT;START 15;INFO rule 1;BOARD;{board};RESTART;TURN 7,7;TURN 0,0;WHAT"),
        "BEGIN;START 20;BEGIN;END;ABOUT".to_owned(),
        format!(
            "info show_detail 1;yxshowinfo;start 15 15;yxswap2step1;turn 0,0;start 15 15;\
             yxsoosorvstep5 3;7,7;7,6;8,6;0,0;done;yxboard;{board};yxnbest 3;yxbalancetwo 0;ABOUT"
        ),
    ] {
        let script = script.replace(';', "\n");
        assert_eq!(relayed(&pc, &script).unwrap(), transcript(brain(QUICK), script));
    }
}

#[test]
fn a_console_that_only_echoes_is_reported() {
    let (cable, pc) = terminal();
    forward(&cable, &cable, 3, &NEVER);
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

#[test]
fn the_pc_finishes_a_game_that_the_board_began() {
    static PULLED: AtomicBool = AtomicBool::new(false);
    let (pc, _held) = connected_board(4, &PULLED);
    let pc_port = open(&pc);
    let ((input, mut commands), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let relay = thread::spawn(|| link::relay(pc_port, brain(QUICK), Lines::new(input), output));

    let (mut replies, mut messages) = (Lines::new(replies), Vec::new());
    let mut ask = |command: &str| {
        writeln!(commands, "{command}").unwrap();
        let mut lines = replies.by_ref().inspect(|line| messages.push(line.clone()));
        lines.find(|line| !line.starts_with("MESSAGE")).unwrap()
    };
    assert_eq!(ask("START 15"), "OK");
    let mut stones = vec![ask("TURN 0,0"), ask("TURN 14,0")];
    PULLED.store(true, Relaxed);
    stones.push(ask("TURN 0,14"));
    // The PC has the two stones that the board chose.
    for stone in &stones[..2] {
        assert!(ask(&format!("TURN {stone}")).contains("taken"), "{stones:?}");
    }
    let scattered = ["14,14", "0,7", "14,7", "7,0", "7,14", "0,11", "14,11", "11,0"];
    let over = |point: &&str| ask(&format!("TURN {point}")) == "ERROR the game is over";
    assert!(scattered.iter().any(over), "{stones:?}");
    assert_eq!(messages.iter().filter(|line| line.contains("the board is lost")).count(), 1);
    drop(commands);
    relay.join().unwrap().unwrap();
}

#[test]
fn a_silent_board_is_given_up_before_the_turn_ends() {
    static PULLED: AtomicBool = AtomicBool::new(false);
    let (pc, _held) = connected_board(6, &PULLED);
    let pc_port = open(&pc);
    let ((input, mut commands), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let standby = brain(Limits::default());
    thread::spawn(|| link::relay(pc_port, standby, Lines::new(input), output));
    let mut replies = Lines::new(replies);
    writeln!(commands, "INFO timeout_turn 1000\nSTART 15").unwrap();
    assert_eq!(replies.next().unwrap(), "OK");
    PULLED.store(true, Relaxed);
    writeln!(commands, "TURN 7,7").unwrap();
    assert!(replies.next().unwrap().ends_with("no move within the turn"));
    assert!(replies.next().unwrap().starts_with("MESSAGE depth"));
    assert!(gomoku_protocol::wire::numbers::<2>(&replies.next().unwrap()).is_some());
}
