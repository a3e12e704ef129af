//! `gomoku best`.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use gomoku_engine::{Goal, Limits};
use serde_json::json;

use super::options::{SearchOptions, report_fault};
use super::output::{Output, names};
use super::position::PositionArgument;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: Output,
}

impl Best {
    pub fn run(self) -> Result<()> {
        let opened = self.position.opened()?.0;
        let game = opened.record.game.clone();
        let limits =
            self.search.limits.or(Limits { time: Some(DEFAULT_TIME), ..Limits::default() });
        let mut engine = self.search.repeatable_engine(game.rules())?;
        let start = Instant::now();
        let result = engine.think(&game, Goal::Proof, limits, &AtomicBool::new(false), &mut |_| ());
        let result = result.context("the game is over: there is no move")?;
        let seconds = start.elapsed().as_secs_f64();
        report_fault(&mut engine);
        self.position.note_rule(&opened, [&result.pv[..]]);
        let (best, score, pv) = (result.best, result.score, names(&result.pv));
        let json = json!({
            "move": best.to_string(),
            "score": score.0,
            "plies_to_end": score.plies_to_end(),
            "depth": result.depth,
            "nodes": result.nodes,
            "seconds": seconds,
            "board_seconds": engine.board_time().map(|time| time.as_secs_f64()),
            "pv": pv,
        });
        let text = format!(
            "{best} ({score} for {})\ndepth {}, {} nodes, {seconds:.3} s\nline: {}",
            game.to_move(),
            result.depth,
            result.nodes,
            pv.join(" "),
        );
        self.output.print(&json, &text)
    }
}
