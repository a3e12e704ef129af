//! `gomoku best`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use gomoku_engine::{BOARD_HANDOFF, Limits, fabric_serves};
use serde_json::json;

use super::options::{EngineOptions, LimitOptions, RulesOptions};
use super::output::{Output, names};
use crate::say;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Best {
    /// Moves run together, black first (h8i9), or a game file
    position: String,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    output: Output,
}

impl Best {
    pub fn run(mut self) -> Result<()> {
        let game = self.rules.game(&self.position)?;
        let limits = self.limits.or(Limits { time: Some(DEFAULT_TIME), ..Limits::default() });
        // A fixed search is to give the same answer every time and on every accelerator.
        self.engine.seed.get_or_insert(0);
        if limits.time.is_none() && fabric_serves(game.rules()) {
            self.engine.handoff.get_or_insert(BOARD_HANDOFF);
        }
        let mut engine = self.engine.engine(game.rules())?;
        let start = Instant::now();
        let thought = engine.best(&game, limits).context("the game is over: there is no move")?;
        let seconds = start.elapsed().as_secs_f64();
        if let Some(fault) = engine.take_fault() {
            say(format_args!("{fault}; the model took over"));
        }
        let (best, score, pv) = (thought.best, thought.score, names(&thought.pv));
        let json = json!({
            "move": best.to_string(),
            "score": score.0,
            "plies_to_end": score.plies_to_end(),
            "depth": thought.depth,
            "nodes": thought.nodes,
            "seconds": seconds,
            "pv": pv,
        });
        let text = format!(
            "{best} ({score} for {})\ndepth {}, {} nodes, {seconds:.3} s\nline: {}",
            game.to_move(),
            thought.depth,
            thought.nodes,
            pv.join(" "),
        );
        self.output.print(&json, &text)
    }
}
