//! `gomoku analyse`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use gomoku_console::words;
use gomoku_engine::{
    Aim, Game, Limits, MAX_MOVES, MultiPv, NamedOpening, Score, SearchResult, parse_points,
};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::options::{SearchOptions, report_fault};
use super::output::{Output, names};
use super::position::PositionArgument;

const DEFAULT_LINES: u16 = 5;
/// The default limit when there is no terminal at which to press Enter.
const NON_INTERACTIVE_TIME: Duration = Duration::from_secs(2);
/// What a terminal of 80 by 24 has room for while the analysis runs.
const LIVE_ROWS: usize = 20;
const LIVE_COLUMNS: usize = 79;

const HELP: &str = "\
With no limit it runs until Enter is pressed, or for 2 s if the output is not a terminal.

With --json it prints:
  lines     move, score, chance (0 to 1), plies_to_end, depth and pv of each, best or most even first
  defences  with --defences, the points that are not proved to lose
  to_move, opening (its name among the 26), depth, nodes, seconds";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Analyse {
    /// How many moves to list [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_MOVES as i64))]
    lines: Option<u16>,
    /// Points that may not be the first move, as in h8,i9
    #[arg(long, value_name = "POINTS")]
    exclude: Vec<String>,
    /// List every move that is not proved to lose, and refute the others
    #[arg(long, visible_alias = "defenses", conflicts_with_all = ["balance", "lines"])]
    defences: bool,
    /// List the moves that leave the game most even
    #[arg(long)]
    balance: bool,
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: Output,
}

impl Analyse {
    pub fn run(self) -> Result<()> {
        let opened = self.position.opened()?.0;
        let game = opened.record.game.clone();
        ensure!(game.outcome().is_none(), "the game is over: there is no move");
        let multi_pv = self.multi_pv(&game)?;
        let time = (!self.output.is_interactive()).then_some(NON_INTERACTIVE_TIME);
        let limits = self.search.limits.or(Limits { time, ..Limits::default() });
        let mut engine = match limits == Limits::default() {
            true => self.search.engine.engine(game.rules())?,
            false => self.search.repeatable_engine(game.rules())?,
        };
        let (stop, start) = (Arc::new(AtomicBool::new(false)), Instant::now());
        let live = self.live_display(&stop)?;
        let lines = engine.analyse(&game, &multi_pv, limits, &stop, &mut |lines| {
            if !live.is_hidden() {
                let rows = self.table(&game, lines, start.elapsed()).into_iter().take(LIVE_ROWS);
                let rows = rows.map(|row| row.chars().take(LIVE_COLUMNS).collect::<String>());
                live.set_message(rows.collect::<Vec<_>>().join("\n"));
            }
        });
        live.finish_and_clear();
        report_fault(&mut engine);
        self.position.note_rule(&opened, lines.iter().map(|line| &line.pv[..]));
        ensure!(!lines.is_empty(), "there is no move: every empty point is excluded or forbidden");
        let text = self.table(&game, &lines, start.elapsed()).join("\n");
        self.output.print(&self.json(&game, &lines, start.elapsed()), &text)
    }

    fn multi_pv(&self, game: &Game) -> Result<MultiPv> {
        let mut excluded = Vec::new();
        for list in &self.exclude {
            excluded.extend(parse_points(list).context("cannot read --exclude")?);
        }
        for point in &excluded {
            let size = game.rules().size();
            ensure!(
                game.rules().contains(*point),
                "--exclude: {point} is off the {size}x{size} board"
            );
        }
        let lines = self.lines.unwrap_or(DEFAULT_LINES).into();
        let aim = match (self.defences, self.balance) {
            (true, _) => Aim::Defences,
            (_, true) => Aim::Nearest(Score(0), lines),
            _ => Aim::Best(lines),
        };
        Ok(MultiPv { aim, excluded })
    }

    /// The table that is redrawn during the search. Enter sets `stop`.
    fn live_display(&self, stop: &Arc<AtomicBool>) -> Result<ProgressBar> {
        if !self.output.is_interactive() {
            return Ok(ProgressBar::hidden());
        }
        let stop = stop.clone();
        thread::spawn(move || {
            if let Ok(1..) = io::stdin().read_line(&mut String::new()) {
                stop.store(true, Relaxed);
            }
        });
        let style = ProgressStyle::with_template("{msg}\n{spinner} Enter stops")?;
        let live = ProgressBar::new_spinner().with_style(style);
        live.enable_steady_tick(Duration::from_millis(50));
        Ok(live)
    }

    fn table(&self, game: &Game, lines: &[SearchResult], time: Duration) -> Vec<String> {
        let (depth, nodes) = depth_and_nodes(lines);
        let opening =
            NamedOpening::of(game).map(|name| format!(" after {name}")).unwrap_or_default();
        let mut rows = vec![format!(
            "{} to move{opening}; depth {depth}, {nodes} nodes, {:.1} s",
            game.to_move(),
            time.as_secs_f64()
        )];
        if self.defences {
            let unrefuted = lines.iter().filter(|line| !line.score.is_loss()).count();
            let (moves, lost) = (words::count(unrefuted, "move"), lines.len() - unrefuted);
            rows.push(format!("{moves} not proved to lose, and {lost} refuted"));
        }
        rows.push("move  chance  score       line".to_owned());
        for SearchResult { best, score, pv, .. } in lines {
            rows.push(format!(
                "{best:4}  {:5}%  {score:10}  {}",
                words::percent(*score),
                names(pv).join(" ")
            ));
        }
        rows
    }

    fn json(&self, game: &Game, lines: &[SearchResult], time: Duration) -> Value {
        let line = |line: &SearchResult| {
            json!({
                "move": line.best.to_string(),
                "score": line.score.0,
                "chance": line.score.expectation(),
                "plies_to_end": line.score.plies_to_end(),
                "depth": line.depth,
                "pv": names(&line.pv),
            })
        };
        let (depth, nodes) = depth_and_nodes(lines);
        let mut json = json!({
            "lines": lines.iter().map(line).collect::<Vec<_>>(),
            "to_move": game.to_move().to_string(),
            "opening": NamedOpening::of(game).map(|opening| opening.to_string()),
            "depth": depth,
            "nodes": nodes,
            "seconds": time.as_secs_f64(),
        });
        if self.defences {
            let unrefuted = lines.iter().filter(|line| !line.score.is_loss());
            json["defences"] = unrefuted.map(|line| line.best.to_string()).collect();
        }
        json
    }
}

/// The depth that every unproved line has reached, and the nodes of the whole analysis.
fn depth_and_nodes(lines: &[SearchResult]) -> (u32, u64) {
    let depths = lines.iter().filter(|line| line.score.plies_to_end().is_none()).map(|it| it.depth);
    let depth = depths.min().or(lines.iter().map(|line| line.depth).max());
    (depth.unwrap_or(0), lines.first().map_or(0, |line| line.nodes))
}
