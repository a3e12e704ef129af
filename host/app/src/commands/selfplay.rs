//! `gomoku selfplay`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use gomoku_engine::{LargeWeights, Rules, Weights};
use gomoku_train::{AnyWeights, SelfPlay};
use serde_json::json;

use super::options::{RulesOptions, ThreadOptions, any_weights_named};
use super::output::{Output, games_bar};

#[derive(Args)]
pub struct Selfplay {
    /// The folder for the shards; those already there are not played again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games in all
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The player's weights, made for any rule or size [default: the strongest built-in ones]
    #[arg(long, value_name = "FILE|zero")]
    weights: Option<String>,
    /// Nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Fixes the games and names their shards; give each run in a folder its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    output: Output,
}

impl Selfplay {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.over(Rules::default())?;
        let weights = match &self.weights {
            Some(name) => any_weights_named(name, rules)?.adapted(rules),
            None => LargeWeights::shipped(rules).map_or_else(
                || AnyWeights::Small(Weights::shipped_network(rules)),
                AnyWeights::Large,
            ),
        };
        let Self { games, nodes, seed, .. } = self;
        self.threads.start()?;
        let bar = games_bar(games.into())?;
        let self_play = SelfPlay { weights, games: games.into(), nodes, seed };
        let positions = self_play.run(&self.out, &|games| bar.inc(games))?;
        bar.finish_and_clear();
        self.output.print(
            &json!({ "games": games, "positions": positions, "seed": seed }),
            &format!("{games} games with {positions} positions are in {}", self.out.display()),
        )
    }
}
