//! Cycles a node in board time, which no clock on the PC affects. `page` holds the emulator to the
//! Verilog's cycles.

use std::sync::Arc;
use std::time::Duration;

use gomoku_accelerator::Emulator;
use gomoku_engine::{Game, Goal, Limits, Rules, Settings};
use gomoku_registers::CLOCK_HZ;

/// From the engine's games against itself.
const MIDDLE_GAMES: [&str; 12] = [
    "d10b9a12e8f9f7d9d8c8e10e11f12d12e9e7h8g8f6g7g9",
    "b2e4c4a2e2c3d3b5e7f7f9f6f5e8g6g7e5g5h8i7",
    "d14g15a15f15d12g13c14e11d11d13e14f14f12e10g11h10i11g12e9f10",
    "d15a14a12c12e12e11d11c10f10g10c9f8e9g11h11g12g9d9g14i9",
    "g15d14d12e11e10f9g11h10f8d10h9i11g8i8i10j11e7e8d6g9",
    "m7n6m6l4n4k7k8j9l5j7m5m4k4n7k5j5n5o5l7o4",
    "i3k4g1f3j6i5h5k6k3j3l5i7l7l6j8k8h7f6g8h6",
    "m5m3n2j5j4k6l7l6j6i7k7i5h5g6i8g8g7f6e6e7",
    "b3d4c4e2b5a4b2b4e6d5d6f6g5g4h5e4f3i5g7g9",
    "g5h5d8i6g4h4h7g7h3g6i4k6j6k8j7j8g3f3k5h8",
    "m11o11l8n9o14l13o12k10l10l9k9j8j11i11j7m7k5i8h8g9",
    "c14d12f12f11e10e9g9h10h11c9g10f9d9d8g11g12e7g7f8d6",
];

#[test]
fn a_node_of_a_middle_game_takes_at_most_ten_cycles() {
    let limits = Limits { time: Some(Duration::from_millis(100)), ..Limits::default() };
    let (mut time, mut nodes) = (Duration::ZERO, 0);
    for position in MIDDLE_GAMES {
        let game = Game::parse(Rules::default(), position).unwrap();
        let settings = Settings { seed: Some(0), ..Settings::default() };
        let mut engine = Arc::new(Emulator::default()).engine(settings);
        engine.prepare(game.rules());
        nodes += engine.best(&game, limits).unwrap().nodes;
        time += engine.board_time().unwrap();
    }
    let cycles = time.as_secs_f64() * f64::from(CLOCK_HZ) / nodes as f64;
    assert!((4.0..=10.0).contains(&cycles), "{cycles} cycles a node");
}

#[test]
fn spelling_out_a_win_adds_to_neither_the_nodes_nor_the_board_time() {
    let game = Game::parse(Rules::default(), "h8a1i9a15j8o1").unwrap();
    let limits = Limits { depth: Some(12), ..Limits::default() };
    let engine =
        || Arc::new(Emulator::default()).engine(Settings { seed: Some(0), ..Settings::default() });
    let (mut brief, mut whole) = (engine(), engine());
    let scored = brief.think(&game, Goal::Score, limits, &false.into(), &mut |_| ()).unwrap();
    let proved = whole.think(&game, Goal::Proof, limits, &false.into(), &mut |_| ()).unwrap();
    assert!(proved.score.is_win());
    assert_eq!((proved.nodes, whole.board_time()), (scored.nodes, brief.board_time()));
}
