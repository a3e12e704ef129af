//! Options that several commands share.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use gomoku_engine::{
    Engine, LargeWeights, Level, Limits, PatternValues, Rule, Rules, Settings, Style, Tuning,
    Weights,
};
use gomoku_records::RuleChoice;
use gomoku_train::AnyWeights;

use crate::accelerators::{Accel, BoardTime, Connection};
use crate::say;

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
        Ok(self.choice().over(base)?)
    }

    /// The options that were given.
    pub fn choice(&self) -> RuleChoice {
        RuleChoice { rule: self.rule, size: self.size, win: self.win }
    }
}

/// When a search ends.
#[derive(Args)]
#[group(multiple = false)]
pub struct LimitOptions {
    /// Search this many plies deep, 1 to 63
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=63))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "N")]
    time_ms: Option<u32>,
}

impl LimitOptions {
    /// The limit that was given, or else `default`.
    pub fn or(&self, default: Limits) -> Limits {
        let time = self.time_ms.map(|ms| Duration::from_millis(ms.into()));
        let given = Limits { depth: self.depth, nodes: self.nodes, time };
        if given == Limits::default() { default } else { given }
    }
}

const TUNING_HELP: &str =
    "Change the search's pruning, as in `razor=200,gap=30`; `plain` turns it off";

fn tuning_help() -> String {
    format!("{TUNING_HELP}. The defaults are {}", Tuning::default().to_string().replace(',', ", "))
}

/// How the computer plays.
#[derive(Args, Clone)]
pub struct EngineOptions {
    /// Where the board's engine runs [default: fpga on the board; a PC has a stronger engine]
    #[arg(long, value_enum)]
    pub accel: Option<Accel>,
    /// Search threads, 1 to 64 [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    pub threads: Option<u16>,
    /// A weights file from `gomoku train`, the built-in `large`, `network` (the small one) or `table`, `zero` for the untrained start, or `guess` for plain threat values
    #[arg(long, value_name = "FILE|zero")]
    pub weights: Option<String>,
    /// Fix the computer's random choices
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// 1 to 15, or beginner, casual, club, strong, expert or master
    #[arg(long)]
    pub level: Option<Level>,
    /// balanced, attacking or defending
    #[arg(long)]
    pub style: Option<Style>,
    /// Hand subtrees of up to N plies to the accelerator's search unit; 0 for none
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=63))]
    pub handoff: Option<u32>,
    /// Run on the model, but measure time as the DE1-SoC would spend it (an estimate)
    #[arg(long, value_enum, value_name = "ON", conflicts_with = "accel")]
    pub board_time: Option<BoardTime>,
    /// The accelerator's clock in board time, 50 to 70 [default: 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(50..=70))]
    pub mhz: Option<u8>,
    #[arg(long, value_name = "SETTINGS", help = TUNING_HELP, long_help = tuning_help())]
    pub tuning: Option<Tuning>,
}

impl EngineOptions {
    /// The engine's settings for games under `rules`.
    pub fn settings(&self, rules: Rules) -> Result<Settings> {
        let weights = self.weights.as_deref().map(|name| weights_named(name, rules)).transpose()?;
        let has_unit = self.accel.is_some()
            || self.handoff.is_some()
            || self.board_time == Some(BoardTime::Fabric);
        ensure!(
            !(has_unit && matches!(weights, Some(AnyWeights::Large(_)))),
            "the FPGA cannot run a large network: leave out --accel, --handoff and --board-time fabric"
        );
        ensure!(
            self.mhz.is_none() || self.board_time.is_some(),
            "--mhz is the accelerator's clock in board time, so it needs --board-time fabric"
        );
        let base = weights.as_ref().map(AnyWeights::settings).unwrap_or_default();
        Ok(Settings {
            threads: self.threads.map_or(1, usize::from),
            level: self.level.unwrap_or_default(),
            style: self.style.unwrap_or_default(),
            seed: self.seed,
            handoff: self.handoff,
            tuning: self.tuning.unwrap_or_default(),
            ..base
        })
    }

    /// The accelerator that was asked for, or else `default`. Board time is kept on the model.
    pub fn accel_or(&self, default: fn() -> Accel) -> Accel {
        if self.board_time.is_some() { Accel::Model } else { self.accel.unwrap_or_else(default) }
    }

    /// An engine on `connection`, or else in software.
    pub fn engine_on(&self, connection: Option<&Connection>, settings: Settings) -> Engine {
        match (connection, self.board_time) {
            (Some(connection), _) => connection.engine(settings),
            (None, Some(board_time)) => board_time.engine(self.mhz, settings),
            (None, None) if self.accel.is_some() => Engine::with_model(settings),
            (None, None) => Engine::new(settings),
        }
    }

    /// An engine on the chosen accelerator, ready for games under `rules`. Says on standard error
    /// if the model has to stand in.
    pub fn engine(&self, rules: Rules) -> Result<Engine> {
        self.engine_with(self.settings(rules)?, rules)
    }

    /// The same with other `settings`.
    pub fn engine_with(&self, settings: Settings, rules: Rules) -> Result<Engine> {
        let connection = self.accel_or(Accel::available).connect()?;
        let mut engine = self.engine_on(connection.as_ref(), settings);
        if connection.is_some() && !engine.accelerated(rules) {
            say(format_args!("the accelerator does not serve {rules}, so the model takes over"));
        }
        engine.prepare(rules);
        Ok(engine)
    }
}

/// The options of a command that searches.
#[derive(Args)]
pub struct SearchOptions {
    #[command(flatten)]
    pub limits: LimitOptions,
    #[command(flatten)]
    pub engine: EngineOptions,
}

impl SearchOptions {
    /// An engine whose search gives the same answer on every run, as its seed is fixed.
    pub fn repeatable_engine(&self, rules: Rules) -> Result<Engine> {
        let mut options = self.engine.clone();
        options.seed.get_or_insert(0);
        options.engine(rules)
    }
}

/// Reports on standard error if the accelerator has failed since the last call.
pub fn report_fault(engine: &mut Engine) {
    if let Some(fault) = engine.take_fault() {
        say(format_args!("{fault}; the model took over"));
    }
}

/// How many games self-play has in progress.
#[derive(Args)]
pub struct ThreadOptions {
    /// Games played at once, 1 to 64; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl ThreadOptions {
    /// Starts the threads.
    pub fn start(&self) -> Result<()> {
        gomoku_train::use_threads(self.threads.map_or(0, usize::from))
    }
}

/// The weights that a `--weights` value names. A file may have been made for any game.
pub fn any_weights_named(name: &str, rules: Rules) -> Result<AnyWeights> {
    Ok(AnyWeights::Small(match name {
        "zero" => Weights::zero(rules),
        "table" => Weights::shipped_table(rules),
        "network" => Weights::shipped_network(rules),
        "guess" => PatternValues::GUESS.weights(rules),
        "large" => {
            let weights = LargeWeights::shipped(rules).map(AnyWeights::Large);
            return weights.with_context(|| format!("no large network is built in for {rules}"));
        }
        path => return AnyWeights::read(path.as_ref()),
    }))
}

/// Like [`any_weights_named`], but the weights must be for `rules`.
pub fn weights_named(name: &str, rules: Rules) -> Result<AnyWeights> {
    let weights = any_weights_named(name, rules)?;
    let made_for = weights.rules();
    ensure!(made_for == rules, "{name} holds weights for {made_for}, not for {rules}");
    Ok(weights)
}
