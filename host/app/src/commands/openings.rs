//! `gomoku openings`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gomoku_engine::Rules;
use gomoku_records::openings::to_offsets;

use super::options::RulesOptions;

#[derive(Args)]
pub struct Openings {
    /// How many; a match plays two games from each
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: u64,
    /// The same seed gives the same openings, here and in `gomoku match`
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Openings {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.over(Rules::default())?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        for index in 0..self.count {
            let opening = gomoku_arena::balanced_opening(rules, seed, index);
            writeln!(io::stdout(), "{}", to_offsets(&opening))?;
        }
        Ok(())
    }
}
