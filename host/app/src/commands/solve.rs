//! `gomoku solve`.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use gomoku_engine::{Limits, Proof, SolveMode, solve};
use serde_json::json;

use super::options::LimitOptions;
use super::output::{Output, names};
use super::position::PositionArgument;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Solve {
    /// Look only for a win by continuous fours
    #[arg(long)]
    vcf: bool,
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    output: Output,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let opened = self.position.opened()?.0;
        let game = opened.record.game.clone();
        ensure!(game.outcome().is_none(), "the game is over: there is nothing to solve");
        let limits = self.limits.or(Limits { time: Some(DEFAULT_TIME), ..Limits::default() });
        let (mode, by) = match self.vcf {
            true => (SolveMode::Vcf, "continuous fours"),
            false => (SolveMode::Vct, "threes and fours"),
        };
        let (side, start) = (game.to_move(), Instant::now());
        let solution = solve(&game, side, mode, limits, &AtomicBool::new(false));
        let (outcome, line, text) = match &solution.proof {
            Proof::Win(line) => {
                self.position.note_rule(&opened, [&line[..]]);
                ("win", names(line), format!("{side} wins: {}", names(line).join(" ")))
            }
            Proof::None => ("none", vec![], format!("{side} has no win by {by}")),
            Proof::Unknown => {
                ("unknown", vec![], format!("no win by {by} found within the limits"))
            }
        };
        let seconds = start.elapsed().as_secs_f64();
        let json = json!({ "outcome": outcome, "line": line, "nodes": solution.nodes, "seconds": seconds });
        self.output.print(&json, &text)
    }
}
