//! `gomoku train`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use gomoku_engine::{LargeNetwork, LargeWeights, Rules, Weights};
use gomoku_train::{AnyWeights, Fit, Fitted, Generation, Method, Plan, Run};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::options::{RulesOptions, ThreadOptions, any_weights_named, weights_named};
use super::output::{Output, games_bar};
use crate::say;

#[derive(Args)]
pub struct Train {
    /// The folder for best.weights, curve.csv and curve.svg; a run already there is resumed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Training games in all
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), required_unless_present = "shards")]
    games: Option<u32>,
    /// Play no games, but fit a network to these shards or folders from `selfplay`
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["games", "method", "nodes"])]
    shards: Vec<PathBuf>,
    /// Passes over the shards' positions
    #[arg(long, value_name = "N", default_value_t = Fit::DEFAULT_EPOCHS as u16, value_parser = value_parser!(u16).range(1..), conflicts_with = "games")]
    epochs: u16,
    /// The size of the fit's steps, in percent. Small ones keep what the starting network knows; 0 only measures it
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u8).range(..=100), conflicts_with = "games")]
    pace: u8,
    /// Fit the evaluation alone, and keep the starting weights' move scores
    #[arg(long, conflicts_with = "games")]
    keep_policy: bool,
    /// The weights to start from
    #[arg(long, value_name = "FILE|zero", default_value = "zero")]
    weights: String,
    /// Start from a random large network of this width, 1 to 8
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=LargeNetwork::MAX_GROUPS as i64), conflicts_with_all = ["games", "weights"])]
    groups: Option<u8>,
    /// Accept starting weights, and shards, that were made for another rule, size or win length
    #[arg(long)]
    adapt: bool,
    /// How new weights are made
    #[arg(long, value_enum, default_value = "descent")]
    method: MethodName,
    /// Nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Reproduce a run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Gradient descent on self-play
    Descent,
    /// Mutate a few threat coefficients and keep the winner
    Evolve,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.over(Rules::default())?;
        let start = if let Some(groups) = self.groups {
            AnyWeights::Large(LargeWeights::new(rules, |_| LargeNetwork::zero(groups.into())))
        } else if self.adapt {
            any_weights_named(&self.weights, rules)?.adapted(rules)
        } else {
            weights_named(&self.weights, rules)?
        };
        self.threads.start()?;
        match self.games {
            Some(games) => self.play_and_learn(start.small()?, games),
            None => self.fit(start),
        }
    }

    fn fit(self, start: AnyWeights) -> Result<()> {
        let (seed, epochs) = (self.seed.unwrap_or(0), self.epochs.into());
        let fit = Fit {
            start,
            shards: self.shards,
            any_rule: self.adapt,
            epochs,
            pace: f32::from(self.pace) / 100.0,
            keeps_policy: self.keep_policy,
            seed,
        };
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
        let bar = ProgressBar::new(1000).with_style(style);
        let Fitted { games, positions, value_loss, policy_loss, .. } =
            fit.run(&self.out, &|done| bar.set_position((1000.0 * done) as u64))?;
        bar.finish_and_clear();

        let weights = self.out.join("best.weights");
        let json = json!({
            "games": games,
            "positions": positions,
            "value_loss": value_loss,
            "policy_loss": policy_loss,
            "seed": seed,
            "weights": weights.to_string_lossy(),
        });
        let mut text =
            format!("{} learnt from {positions} positions of {games} games", weights.display());
        if let Some(value) = value_loss {
            text += &format!("\nloss on the games held out: value {value:.5}");
            text.extend(policy_loss.map(|policy| format!(", policy {policy:.4}")));
        }
        self.output.print(&json, &text)
    }

    fn play_and_learn(self, start: Weights, games: u32) -> Result<()> {
        let plan = Plan {
            start,
            games: games.into(),
            method: match self.method {
                MethodName::Descent => Method::Descent,
                MethodName::Evolve => Method::Evolve,
            },
            nodes: self.nodes,
            seed: self.seed,
        };
        let mut run = Run::open(&self.out, plan)?;
        let done = run.latest().games;
        if done > 0 {
            say(format_args!("resuming after {done} games"));
        }
        let bar = games_bar(games.into())?.with_position(done);
        bar.reset_eta();
        while let Some(row) =
            run.advance(&AtomicBool::new(false), &|games| bar.set_position(games))?
        {
            bar.suspend(|| say(describe(row)));
        }
        bar.finish_and_clear();

        let (latest, weights) = (run.latest(), self.out.join("best.weights"));
        let json = json!({
            "games": latest.games,
            "generations": latest.generation,
            "win_rate": latest.win_rate,
            "elo": latest.elo,
            "seed": run.seed(),
            "weights": weights.to_string_lossy(),
        });
        let (percent, seed) = (100.0 * latest.win_rate, run.seed());
        let text =
            format!("{} scores {percent:.1}% against the start (seed {seed})", weights.display());
        self.output.print(&json, &text)
    }
}

fn describe(row: Generation) -> String {
    format!(
        "generation {}, {} games: {:.1}% against the last, {}; {:.1}% ({:+.0} Elo) against the start",
        row.generation,
        row.games,
        100.0 * row.score_against_previous,
        if row.accepted { "kept" } else { "not kept" },
        100.0 * row.win_rate,
        row.elo,
    )
}
