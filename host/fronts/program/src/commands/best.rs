//! `gomoku best`.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use gomoku_engine::Limits;
use serde_json::json;

use super::options::{EngineOptions, LimitOptions};
use super::output::{Output, names};
use super::position::{POSITION_HELP, PositionOptions};
use crate::say;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Best {
    #[arg(help = POSITION_HELP)]
    position: String,
    #[command(flatten)]
    rules: PositionOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    output: Output,
}

impl Best {
    pub fn run(self) -> Result<()> {
        let game = self.rules.game(&self.position)?;
        let limits = self.limits.or(Limits { time: Some(DEFAULT_TIME), ..Limits::default() });
        let mut engine = self.engine.repeatable_engine(game.rules(), limits)?;
        let start = Instant::now();
        let thought = engine.study(&game, limits, &AtomicBool::new(false), &mut |_| ());
        let thought = thought.context("the game is over: there is no move")?;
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
            "board_seconds": engine.board_time().map(|time| time.as_secs_f64()),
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
