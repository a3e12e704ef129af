//! `gomoku show`.

use anyhow::Result;
use clap::Args;
use gomoku_engine::{Game, Move, Outcome, Point, Stone};
use gomoku_records::Ruling;
use serde_json::json;

use super::output::{Output, names, result_name};
use super::position::PositionArgument;

const JSON_HELP: &str = "\
With --json it prints:
  rule, size, win         the rules
  position                the game as it would be typed
  moves                   the moves after any diagram, with `pass` for a pass
  black, white, to_move   each side's points, and whose turn it is
  result                  black, white, draw or ongoing: the board's, or else the recorded one
  forbidden               the points forbidden to the side to move
  players, games          black's and white's names, and how many games the file holds";

#[derive(Args)]
#[command(after_help = JSON_HELP)]
pub struct Show {
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let (opened, games) = self.position.opened()?;
        let (record, game) = (&opened.record, &opened.record.game);
        let moves: Vec<_> = game.board().empty_points().map(|point| [point]).collect();
        self.position.note_rule(&opened, moves.iter().map(|it| &it[..]));
        let forbidden = game.forbidden();
        let points_of = |stone| names(&game.board().points_of(stone).collect::<Vec<_>>());
        let json = json!({
            "rule": game.rules().rule().name(),
            "size": game.rules().size(),
            "win": game.rules().win(),
            "position": game.to_string(),
            "moves": names(game.history()),
            "black": points_of(Stone::Black),
            "white": points_of(Stone::White),
            "to_move": game.to_move().to_string(),
            "result": result_name(record),
            "forbidden": names(&forbidden),
            "players": record.players,
            "games": games,
        });
        let mut lines = diagram(game, |point| if forbidden.contains(&point) { '!' } else { '.' });
        if record.players.iter().any(|name| !name.is_empty()) {
            let [black, white] = record.players.each_ref().map(|name| name.replace('\n', " "));
            lines.push(format!("black (X): {black}; white (O): {white}"));
        }
        lines.push(format!("{}; {}", game.rules(), status(game)));
        lines.extend(record.ruling.as_ref().map(recorded));
        if !forbidden.is_empty() {
            lines.push(format!("forbidden (!): {}", names(&forbidden).join(" ")));
        }
        self.output.print(&json, &lines.join("\n"))
    }
}

/// Black is `X` and white is `O`; the last move is in brackets. `empty` gives the other points' signs.
pub fn diagram(game: &Game, empty: impl Fn(Point) -> char) -> Vec<String> {
    let size = game.rules().size();
    let cell = |point: Point| {
        let sign = match game.board().get(point) {
            Some(Stone::Black) => 'X',
            Some(Stone::White) => 'O',
            None => empty(point),
        };
        if game.history().last() == Some(&Move::At(point)) {
            format!("[{sign}]")
        } else {
            format!(" {sign} ")
        }
    };
    let row = |row: u8| {
        let cells: String = (0..size).map(|column| cell(Point::new(column, row))).collect();
        format!("{:>2} {}", row + 1, cells.trim_end())
    };
    let letters: String = ('a'..).take(size.into()).flat_map(|letter| [' ', ' ', letter]).collect();
    (0..size).rev().map(row).chain([format!("  {letters}")]).collect()
}

fn recorded(Ruling { outcome, reason }: &Ruling) -> String {
    let wins = if *outcome == Outcome::Draw { "" } else { " wins" };
    let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
    format!("recorded result: {outcome}{wins}{reason}")
}

fn status(game: &Game) -> String {
    let moves = game.history().len();
    match game.outcome() {
        None => format!("{} to play move {}", game.to_move(), moves + 1),
        Some(Outcome::Draw) => "drawn".to_owned(),
        Some(Outcome::Win(winner)) if moves == 0 => format!("{winner} has won"),
        Some(Outcome::Win(winner)) if game.winning_line().is_none() => {
            format!("{winner} wins, as move {moves} is forbidden")
        }
        Some(Outcome::Win(winner)) => format!("{winner} wins with move {moves}"),
    }
}
