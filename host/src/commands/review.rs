//! `gomoku review`.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use clap::Args;
use gomoku_console::review::{Fault, Verdict, describe, review};
use gomoku_console::words;
use gomoku_engine::{Limits, Stone};
use indicatif::ProgressBar;
use serde_json::json;

use super::options::{EngineOptions, LimitOptions, RulesOptions};
use super::output::Output;

/// The width of the graph, in characters.
const GRAPH: usize = 20;

#[derive(Args)]
pub struct Review {
    /// Moves run together, black first (h8i9), or a game file
    position: String,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    output: Output,
}

impl Review {
    pub fn run(mut self) -> Result<()> {
        let record = self.rules.record(&self.position)?;
        let game = &record.game;
        self.engine.seed.get_or_insert(0);
        let mut engine = self.engine.engine(game.rules())?;
        let limits = self.limits.or(Limits { nodes: Some(Verdict::NODES), ..Limits::default() });
        let (bar, mut verdicts) = (ProgressBar::new(game.moves().len() as u64), Vec::new());
        review(&mut engine, game, limits, &AtomicBool::new(false), &mut |verdict| {
            verdicts.push(verdict);
            bar.inc(1);
        });
        bar.finish_and_clear();

        let mut lines =
            vec![game.rules().to_string(), format!("{:16}{:GRAPH$}", "", " black's chances")];
        let mut moves = Vec::new();
        for (index, (point, verdict)) in game.moves().iter().zip(&verdicts).enumerate() {
            let (number, stone, chance) =
                (index + 1, Stone::after(index), verdict.score.expectation());
            let bar = "#".repeat((chance * GRAPH as f32).round() as usize);
            let remark = verdict
                .fault
                .map(|fault| format!("{} {fault}: better {}", fault.sign(), verdict.best));
            let (score, remark) = (describe(verdict.score), remark.unwrap_or_default());
            lines.push(format!("{number:3}. {stone} {point:4} |{bar:GRAPH$}| {score:17} {remark}"));
            moves.push(json!({
                "colour": stone.to_string(),
                "point": point.to_string(),
                "score": verdict.score.0,
                "best": verdict.best.to_string(),
                "fault": verdict.fault.map(|fault| match fault {
                    Fault::Mistake => "mistake",
                    Fault::Blunder => "blunder",
                    Fault::MissedWin(_) => "missed-win",
                }),
            }));
        }
        for stone in Stone::BOTH {
            let own = verdicts.iter().skip(stone.index()).step_by(2);
            let count = |sign, noun| {
                let signs = own.clone().filter_map(|verdict| Some(verdict.fault?.sign()));
                words::count(signs.filter(|&found| found == sign).count(), noun)
            };
            let counts = [count('?', "mistake"), count('x', "blunder"), count('!', "missed win")];
            lines.push(format!("{stone}: {}", counts.join(", ")));
        }
        let result = record.outcome().map_or("ongoing".to_owned(), |outcome| outcome.to_string());
        lines.push(format!("result: {result}"));
        let text: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        self.output.print(&json!({ "result": result, "moves": moves }), &text.join("\n"))
    }
}
