//! `gomoku analyse`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, iter, thread};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use gomoku_console::{store::BookFile, words};
use gomoku_engine::{
    Aim, Game, Limits, MAX_MOVES, MultiPv, NamedOpening, Point, Score, SearchResult, parse_points,
};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::book::BookWriter;
use super::options::{SearchOptions, report_fault};
use super::output::{Output, names};
use super::position::PositionArgument;
use super::show::diagram;

const DEFAULT_LINES: u16 = 5;
/// The default limit when there is no terminal at which to press Enter.
const NON_INTERACTIVE_TIME: Duration = Duration::from_secs(2);
/// What a terminal of 80 by 24 has room for while the analysis runs.
const LIVE_ROWS: usize = 20;
const LIVE_COLUMNS: usize = 79;

const HELP: &str = "\
With no limit it runs until Enter is pressed, or for 2 s if the output is not a terminal.

With --json it prints:
  lines     move, score, chance (0 to 1), plies_to_end, depth and pv of each, best or most even first,
            and twins, the points that are the same move by symmetry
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
    /// Keep the lines and their scores in your book
    #[arg(long)]
    keep: bool,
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
        let book = self.keep.then(BookWriter::open).transpose()?;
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
                let rows = self
                    .table(&game, &multi_pv, lines, start.elapsed())
                    .into_iter()
                    .take(LIVE_ROWS);
                let rows = rows.map(|row| row.chars().take(LIVE_COLUMNS).collect::<String>());
                live.set_message(rows.collect::<Vec<_>>().join("\n"));
            }
        });
        live.finish_and_clear();
        report_fault(&mut engine);
        self.position.note_rule(&opened, lines.iter().map(|line| &line.pv[..]));
        ensure!(!lines.is_empty(), "there is no move: every empty point is excluded or forbidden");
        let mut rows = self.table(&game, &multi_pv, &lines, start.elapsed());
        if self.defences {
            rows.splice(..0, defences_board(&game, &lines));
        }
        self.output
            .print(&self.json(&game, &multi_pv, &lines, start.elapsed()), &rows.join("\n"))?;
        book.map_or(Ok(()), |book| {
            book.add(BookFile::Notes, |it| {
                lines.iter().try_for_each(|line| it.add_result(&game, line)).map(Ok)
            })
        })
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

    fn table(
        &self,
        game: &Game,
        request: &MultiPv,
        lines: &[SearchResult],
        time: Duration,
    ) -> Vec<String> {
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
        let mut listed = Vec::new();
        for SearchResult { best, score, pv, .. } in lines {
            if self.defences && score.is_loss() || listed.contains(best) {
                continue;
            }
            let (twins, percent) = (twins(game, request, *best), words::percent(*score));
            let same = if twins.is_empty() {
                "".into()
            } else {
                format!("(= {}) ", names(&twins).join(" "))
            };
            rows.push(format!("{best:4}  {percent:5}%  {score:10}  {same}{}", names(pv).join(" ")));
            listed.extend(twins);
        }
        if self.defences {
            rows.extend(
                refutations(lines).into_iter().map(|(sign, group)| refutation_row(sign, &group)),
            );
        }
        rows
    }

    fn json(
        &self,
        game: &Game,
        request: &MultiPv,
        lines: &[SearchResult],
        time: Duration,
    ) -> Value {
        let line = |line: &SearchResult| {
            json!({
                "move": line.best.to_string(),
                "twins": names(&twins(game, request, line.best)),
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

/// The mirror images of a move, but for those that are excluded.
fn twins(game: &Game, request: &MultiPv, point: Point) -> Vec<Point> {
    game.twins(point).into_iter().filter(|twin| !request.excluded.contains(twin)).collect()
}

/// The losing moves by the reply that refutes them, the largest group first, each with its sign on the
/// board.
fn refutations(lines: &[SearchResult]) -> Vec<(char, Vec<&SearchResult>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for line in lines.iter().filter(|line| line.score.is_loss()) {
        groups.entry(line.pv.get(1)).or_default().push(line);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|group| Reverse(group.len()));
    // `o` and `x` would look like stones.
    let letters = ('a'..='z').filter(|letter| !"ox".contains(*letter));
    ['.'].into_iter().chain(letters).chain(iter::repeat(':')).zip(groups).collect()
}

/// A group's moves or their number, and the line of the one that lasts longest, which is its first.
fn refutation_row(sign: char, group: &[&SearchResult]) -> String {
    const MAX_NAMED: usize = 8;
    let moves = match group.len() {
        ..=MAX_NAMED => names(&Vec::from_iter(group.iter().map(|line| line.best))).join(" "),
        count => words::count(count, "move"),
    };
    let SearchResult { score, pv, .. } = group[0];
    let reply = pv.get(1).map_or("the board".into(), Point::to_string);
    format!("{sign}  {reply} refutes {moves}; at best a {score}: {}", names(pv).join(" "))
}

fn defences_board(game: &Game, lines: &[SearchResult]) -> Vec<String> {
    let (groups, forbidden) = (refutations(lines), game.forbidden());
    let sign = |point| match groups.iter().find(|it| it.1.iter().any(|line| line.best == point)) {
        Some(&(sign, _)) => sign,
        None if forbidden.contains(&point) => '!',
        None if lines.iter().any(|line| line.best == point) => '+',
        None => '-',
    };
    let key =
        "+ may hold, ! is forbidden, - is excluded; the other signs are those of the refutations";
    [diagram(game, sign), vec![key.to_owned()]].concat()
}

/// The depth that every unproved line has reached, and the nodes of the whole analysis.
fn depth_and_nodes(lines: &[SearchResult]) -> (u32, u64) {
    let depths = lines.iter().filter(|line| line.score.plies_to_end().is_none()).map(|it| it.depth);
    let depth = depths.min().or(lines.iter().map(|line| line.depth).max());
    (depth.unwrap_or(0), lines.first().map_or(0, |line| line.nodes))
}
