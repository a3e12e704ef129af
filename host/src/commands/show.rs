//! `gomoku show`.

use anyhow::Result;
use clap::Args;
use gomoku_engine::{Game, Outcome, Point, Stone};
use serde_json::json;

use super::options::RulesOptions;
use super::output::{Output, names};

#[derive(Args)]
pub struct Show {
    /// Moves run together, black first (h8i9), or a game file
    position: String,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let game = self.rules.game(&self.position)?;
        let forbidden = game.forbidden();
        let json = json!({
            "rule": game.rules().rule().name(),
            "size": game.rules().size(),
            "win": game.rules().win(),
            "moves": names(game.moves()),
            "result": game.outcome().map_or("ongoing".to_owned(), |outcome| outcome.to_string()),
            "forbidden": names(&forbidden),
        });
        let mut lines = diagram(&game, &forbidden);
        lines.push(format!("{}; {}", game.rules(), standing(&game)));
        if !forbidden.is_empty() {
            lines.push(format!("forbidden (!): {}", names(&forbidden).join(" ")));
        }
        self.output.print(&json, &lines.join("\n"))
    }
}

/// Black is `X` and white is `O`; the last move is in brackets.
fn diagram(game: &Game, forbidden: &[Point]) -> Vec<String> {
    let size = game.rules().size();
    let cell = |point: Point| {
        let sign = match game.board().get(point) {
            Some(Stone::Black) => 'X',
            Some(Stone::White) => 'O',
            None if forbidden.contains(&point) => '!',
            None => '.',
        };
        if game.moves().last() == Some(&point) { format!("[{sign}]") } else { format!(" {sign} ") }
    };
    let row = |row: u8| {
        let cells: String = (0..size).map(|column| cell(Point::new(column, row))).collect();
        format!("{:>2} {}", row + 1, cells.trim_end())
    };
    let letters: String = ('a'..).take(size.into()).flat_map(|letter| [' ', ' ', letter]).collect();
    (0..size).rev().map(row).chain([format!("  {letters}")]).collect()
}

fn standing(game: &Game) -> String {
    let moves = game.moves().len();
    match game.outcome() {
        None => format!("{} to play move {}", game.to_move(), moves + 1),
        Some(Outcome::Draw) => "drawn".to_owned(),
        Some(Outcome::Win(winner)) if game.winning_line().is_none() => {
            format!("{winner} wins, as move {moves} is forbidden")
        }
        Some(Outcome::Win(winner)) => format!("{winner} wins with move {moves}"),
    }
}
