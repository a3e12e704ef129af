//! Options that several commands share.

use anyhow::Result;
use clap::Args;
use gomoku_engine::{Game, Rule, Rules};

/// Which game is played.
#[derive(Args)]
pub struct RulesOptions {
    /// freestyle, standard, renju, caro or caro-exact [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Points along a side, 3 to 20 [default: 15]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// Stones in a winning line, 3 to 10 [default: 5]
    #[arg(long, value_name = "K")]
    win: Option<u8>,
}

impl RulesOptions {
    /// `base`, changed by the options that were given.
    pub fn over(&self, base: Rules) -> Result<Rules> {
        Ok(Rules::new(
            self.rule.unwrap_or(base.rule()),
            self.size.unwrap_or(base.size()),
            self.win.unwrap_or(base.win()),
        )?)
    }

    /// The game that a POSITION argument names.
    pub fn game(&self, position: &str) -> Result<Game> {
        Ok(Game::parse(self.over(Rules::default())?, position)?)
    }
}
