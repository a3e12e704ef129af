//! `gomoku bench` in a browser.

use std::time::Duration;

use gomoku_engine::{BOARD_HANDOFF, Engine, Game, Rules, Settings, Signature};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::weights;

/// What `gomoku bench` prints for the `large` engine, or with `--handoff 0` for `software`, or with
/// `--accel model` for the `unit`.
#[wasm_bindgen]
pub fn bench(engine: &str) -> Result<String, JsError> {
    weights::allow_fetching();
    let handoff = match engine {
        "unit" => Some(BOARD_HANDOFF),
        "software" => Some(0),
        _ => None,
    };
    let mut engine = Engine::new(Settings { seed: Some(0), handoff, ..Settings::default() });
    let (mut signature, mut nodes, mut time) = (Signature::default(), 0, Duration::ZERO);
    for position in Signature::POSITIONS {
        let game = Game::parse(Rules::default(), position)?;
        engine.prepare(game.rules());
        engine.clear();
        let start = Instant::now();
        let thought = engine.best(&game, Signature::LIMITS).expect("no bench position is won");
        (nodes, time) = (nodes + thought.nodes, time + start.elapsed());
        signature.add(&thought);
    }
    let seconds = time.as_secs_f64();
    let rate = nodes as f64 / seconds;
    Ok(format!("signature {signature}\n{nodes} nodes in {seconds:.3} s, {rate:.0} a second"))
}
