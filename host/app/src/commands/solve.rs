//! `gomoku solve`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use gomoku_console::words;
use gomoku_engine::{Engine, Game, Limits, Point, Problem, Proof, Settings, SolveMode};
use serde_json::{Value, json};

use super::options::LimitOptions;
use super::output::{Output, games_bar, names};
use super::position::{POSITION_HELP, PositionOptions, note, note_variations, rule_note};
use crate::say;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// With no limit given, a shorter win is looked for only this long: about a second on a PC.
const DEFAULT_SHORTENING_NODES: u64 = 2_000_000;

const HELP: &str = "\
With --json it prints nodes, seconds, and:
  outcome    win, none or unknown
  line       for a win, both sides' points with the longest defence, up to the five or the foul
  moves      for a win, the winner's moves, the five included
  shortest   whether it is proved that no win is shorter
  ruled_out  for none, the wins that there are not: vcf (by continuous fours), vct (by fours, threes
             and threats of a VCF) or any
  games      with --all, each as above with game and position, or with game and error";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Solve {
    #[arg(help = POSITION_HELP)]
    position: String,
    /// Look only for a win by continuous fours
    #[arg(long)]
    vcf: bool,
    /// Solve every position or game in the file, each within the limit
    #[arg(long, conflicts_with = "game")]
    all: bool,
    #[command(flatten)]
    reader: PositionOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    output: Output,
}

struct Answer {
    line: Vec<Point>,
    json: Value,
    text: String,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        // The solver has a table of its own.
        let engine = &mut Engine::new(Settings { hash_bytes: 0, ..Settings::default() });
        if self.all {
            return self.solve_all(engine);
        }
        let opened = self.reader.one(&self.reader.collection(&self.position)?, &self.position)?;
        note_variations(&self.position, &opened);
        let game = &opened.record.game;
        let Answer { line, json, text } = self.solve(engine, game)?;
        rule_note(&self.position, &opened, &[(game.history().len(), &line)])
            .inspect(|it| note(&self.position, it));
        self.output.print(&json, &text)
    }

    fn solve_all(&self, engine: &mut Engine) -> Result<()> {
        let games = self.reader.collection(&self.position)?;
        let (bar, mut answers) = (games_bar(games.count() as u64)?, Vec::new());
        for number in 1..=games.count() {
            let mut solve = || -> Result<Answer> {
                let opened = games.open(number - 1, self.reader.rules.choice())?;
                let (game, mut answer) =
                    (&opened.record.game, self.solve(engine, &opened.record.game)?);
                let rule_note =
                    rule_note(&self.position, &opened, &[(game.history().len(), &answer.line)]);
                for text in opened.notes.iter().chain(&rule_note) {
                    bar.suspend(|| say(format_args!("game {number}: {text}")));
                }
                answer.json["position"] = json!(game.to_string());
                Ok(answer)
            };
            let Answer { mut json, text, .. } = solve().unwrap_or_else(|error| {
                let (line, text) = (Vec::new(), error.to_string());
                Answer { json: json!({ "outcome": "unknown", "line": [], "shortest": false, "error": text }), line, text }
            });
            bar.suspend(|| self.output.print_early(&format!("{number}: {text}")))?;
            bar.inc(1);
            json["game"] = json!(number);
            answers.push(json);
        }
        bar.finish_and_clear();
        let count = |outcome| answers.iter().filter(|it| it["outcome"] == outcome).count();
        let text = format!(
            "{}, {} none, {} unknown",
            words::count(count("win"), "win"),
            count("none"),
            count("unknown")
        );
        self.output.print(&json!({ "games": answers }), &text)
    }

    fn solve(&self, engine: &mut Engine, game: &Game) -> Result<Answer> {
        ensure!(game.outcome().is_none(), "the game is over: there is nothing to solve");
        let (side, given) = (game.to_move(), self.limits.or(Limits::default()));
        let is_budget_given = given.nodes.is_some() || given.time.is_some();
        let limits =
            if is_budget_given { given } else { Limits { time: Some(DEFAULT_TIME), ..given } };
        let problem = Problem {
            mode: if self.vcf { SolveMode::Vcf } else { SolveMode::Any },
            shortening_nodes: if is_budget_given { u64::MAX } else { DEFAULT_SHORTENING_NODES },
            is_patient: is_budget_given,
            ..Problem::any_win(side)
        };
        engine.prepare(game.rules());
        engine.clear_proofs();
        let start = Instant::now();
        let solution = engine.solve(game, &problem, limits, &false.into());
        let (moves, shortest, least) =
            (solution.moves(), solution.is_shortest(), solution.least_moves);
        let (by, mut line, mut ruled_out) =
            (if self.vcf { " by continuous fours" } else { "" }, Vec::new(), None);
        let (outcome, text) = match solution.proof {
            Proof::Win(win) => {
                line = win;
                let length = match shortest {
                    true => format!(
                        "in {}, and no win{by} is shorter",
                        words::count(least as usize, "move")
                    ),
                    false => format!(
                        "in {} moves; a shorter win is not ruled out, but takes at least {least}",
                        moves.unwrap_or(least)
                    ),
                };
                ("win", format!("{side} wins: {}\n{length}", names(&line).join(" ")))
            }
            Proof::None(mode) => {
                ruled_out = Some(format!("{mode:?}").to_lowercase());
                let rest = if mode < problem.mode {
                    "; a slower win was neither found nor ruled out"
                } else {
                    ""
                };
                ("none", format!("{side} has no win by {}{rest}", mode.means()))
            }
            Proof::Unknown if least > 1 => (
                "unknown",
                format!(
                    "{side} has no win{by} in {} or fewer",
                    words::count(least as usize - 1, "move")
                ),
            ),
            Proof::Unknown => ("unknown", format!("no win{by} found within the limits")),
        };
        let json = json!({
            "outcome": outcome,
            "line": names(&line),
            "moves": moves,
            "shortest": shortest,
            "ruled_out": ruled_out,
            "nodes": solution.nodes,
            "seconds": start.elapsed().as_secs_f64(),
        });
        Ok(Answer { line, json, text: if self.all { text.replace('\n', ", ") } else { text } })
    }
}
