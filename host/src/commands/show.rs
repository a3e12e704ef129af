//! `gomoku show`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gomoku_engine::Point;
use serde_json::json;

use super::options::RulesOptions;

#[derive(Args)]
pub struct Show {
    /// Moves run together, black first (h8i9)
    position: String,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let game = self.rules.game(&self.position)?;
        let names = |points: &[Point]| points.iter().map(Point::to_string).collect::<Vec<_>>();
        let report = json!({
            "size": game.rules().size(),
            "moves": names(game.moves()),
            "result": game.outcome().map_or("ongoing".to_owned(), |outcome| outcome.to_string()),
            "forbidden": names(&game.forbidden()),
        });
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}
