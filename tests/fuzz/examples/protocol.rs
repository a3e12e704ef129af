//! A manager's side of the Gomocup protocol, and the serial link's packets.

#![no_main]

use std::io::Cursor;
use std::sync::{LazyLock, Mutex};

use gomoku_engine::{Engine, Limits, Rules, Settings};
use gomoku_protocol::{Brain, wire::Lines};
use libfuzzer_sys::fuzz_target;

/// Packets are private to their crate.
#[allow(dead_code)]
#[path = "../../../host/fronts/protocol/src/link/packet.rs"]
mod packet;

static BRAIN: LazyLock<Mutex<Brain>> = LazyLock::new(|| {
    let engine =
        Engine::new(Settings { seed: Some(1), hash_bytes: 1 << 12, ..Settings::default() });
    Mutex::new(Brain::new(engine, Rules::default(), Limits { nodes: Some(1), ..Limits::default() }))
});

/// These are honoured, and spend the run on clearing memory and starting threads.
const COSTLY: [&str; 4] = ["HASH_SIZE", "THREAD_NUM", "TIMEOUT_TURN", "END"];

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    packet::Packet::decode(&text);
    packet::Packet::decode(&format!("#GMK1 {:08x} {text}", crc32fast::hash(text.as_bytes())));

    // Whatever went before, the session must still answer. The first line may be taken for a path.
    let lines = Lines::new(Cursor::new([bytes, b"\nABOUT\nABOUT"].concat()));
    let lines = lines.filter(|line| !COSTLY.iter().any(|word| line.to_uppercase().contains(word)));
    let mut output = Vec::new();
    BRAIN.lock().unwrap().serve(lines, &mut output).unwrap();
    assert!(Lines::new(&output[..]).last().unwrap().starts_with("name="));
    assert!(!output.contains(&0x1b));
});
