//! `gomoku match`.

mod archive;
mod entrant;
mod report;
mod spec;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use gomoku_arena::Openings;
use gomoku_elo::Sprt;
use gomoku_engine::{Limits, Rules};
use gomoku_records::{openings, read_text};
use indicatif::{ProgressBar, ProgressStyle};

use super::options::RulesOptions;
use super::output::Output;
use crate::{inputs::Inputs, say};
use archive::Archive;
use entrant::EntrantOptions;

const DEFAULT_TIME: Duration = Duration::from_millis(100);
const DEFAULT_GAMES: u64 = 100;
/// The SPRT stops by itself. This only bounds a test whose true Elo lies between the hypotheses.
const DEFAULT_SPRT_GAMES: u64 = 20_000;

const SIDES_HELP: &str = "\
A SIDE is `default`, a Gomocup engine's command, or settings parted by commas. Any option under
\"Either side\" is a setting, and so are name=TEXT and cmd=COMMAND, which must come last.

Examples:
  gomoku match level=expert level=club --nodes 20000
  gomoku match weights=run/best.weights default --sprt 0,10 --concurrency 2
  gomoku match default ./pbrain-other --games 200 --save games.sgf
  gomoku match threads=2 'time-ms=130,name=Other,cmd=wine other.exe'";

#[derive(Args)]
#[command(after_help = SIDES_HELP)]
pub struct Match {
    /// The side whose results are reported
    #[arg(value_name = "SIDE")]
    first: String,
    /// Its opponent
    #[arg(value_name = "SIDE")]
    second: String,
    /// Games, rounded up to pairs [default: 100, or at most 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// Openings, one a line, as offsets or positions [default: balanced ones from --seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Stop once the first side is shown to be ELO1 ahead rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games in progress at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Add each game to this SGF file as it ends
    #[arg(long, value_name = "FILE.sgf")]
    save: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    output: Output,
    #[command(flatten, next_help_heading = "Either side")]
    shared: EntrantOptions,
}

impl Match {
    pub fn run(self) -> Result<()> {
        let plan = self.plan()?;
        let mut saved = self.save.as_deref().map(|path| self.open_archive(path)).transpose()?;
        let style = "{bar:24} {pos}/{len} games, {eta} left  {msg}";
        let bar = ProgressBar::new(2 * plan.pairs).with_style(ProgressStyle::with_template(style)?);
        bar.tick();
        let standing = plan.run(|pair, standing| {
            for (game, number) in pair.iter().zip(standing.games() - 1..) {
                if let Some((side, fault)) = &game.forfeit {
                    let (name, detail) = (&plan.entrants[*side].name, &fault.detail);
                    bar.suspend(|| say(format_args!("game {number}: {name} forfeits: {detail}")));
                }
                if let Some(Err(error)) = saved.as_mut().map(|file| file.add(&game.record)) {
                    bar.suspend(|| say(format_args!("no more games are saved: {error}")));
                    saved = None;
                }
            }
            bar.set_message(report::progress_line(&plan, standing));
            bar.inc(2);
        });
        bar.finish_and_clear();
        let standing = standing?;
        self.output.print(&report::json(&plan, &standing), &report::text(&plan, &standing))
    }

    fn open_archive(&self, path: &Path) -> Result<Archive> {
        Inputs::default().with(self.openings.as_ref()).check_output(path)?;
        Archive::open(path).context(format!("cannot write {}", path.display()))
    }

    fn plan(&self) -> Result<gomoku_arena::Match> {
        let rules = self.rules.over(Rules::default())?;
        let default = Limits { time: Some(DEFAULT_TIME), ..Limits::default() };
        let entrant = |spec: &str| {
            self.shared.entrant(spec, rules, default).with_context(|| format!("side {spec:?}"))
        };
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let pairs = self.games.unwrap_or(default_games).div_ceil(2);
        Ok(gomoku_arena::Match {
            entrants: [entrant(&self.first)?, entrant(&self.second)?],
            rules,
            openings: match &self.openings {
                Some(path) => listed_openings(path, rules)?,
                None => Openings::Balanced,
            },
            pairs,
            concurrency: self.concurrency.into(),
            seed: self.shared.engine.seed.unwrap_or_else(|| fastrand::u32(..).into()),
            sprt: self.sprt,
        })
    }
}

fn listed_openings(path: &Path, rules: Rules) -> Result<Openings> {
    let games = read_text(path).and_then(|text| openings::parse(&text, rules));
    games
        .map(Openings::Listed)
        .with_context(|| format!("cannot read openings from {}", path.display()))
}

fn sprt(text: &str) -> Result<Sprt> {
    let numbers =
        text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<f64>, _>>();
    let sprt = match numbers?[..] {
        [elo0, elo1] => Sprt::new(elo0, elo1),
        [elo0, elo1, alpha, beta] => Sprt { elo0, elo1, alpha, beta },
        _ => bail!("expected two or four numbers, such as 0,10"),
    };
    ensure!(
        -1000.0 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000.0,
        "ELO0 must be less than ELO1, and both within 1000 of zero"
    );
    ensure!(
        [sprt.alpha, sprt.beta].iter().all(|&chance| 0.0 < chance && chance < 0.5),
        "ALPHA and BETA must lie between 0 and 0.5"
    );
    Ok(sprt)
}
