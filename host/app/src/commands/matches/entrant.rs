//! Parses a SIDE argument into one entrant of a match.
//!
//! Settings go through the same parser as options, so every engine option is a setting too.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, error::ErrorKind};
use gomoku_arena::{Entrant, External, Internal, Player};
use gomoku_engine::{Limits, Rules};

use super::spec::settings;
use crate::commands::options::{EngineOptions, LimitOptions};

/// Room for a busy machine's scheduler.
const TIMED_TOLERANCE: Duration = Duration::from_millis(500);
/// With no clock, only a hung engine should lose on time.
const UNTIMED_TOLERANCE: Duration = Duration::from_secs(600);
/// The settings that the protocol can pass to an external engine.
const PROTOCOL_SETTINGS: [&str; 7] =
    ["cmd", "name", "depth", "nodes", "time-ms", "tolerance-ms", "threads"];

/// What may be set for both sides at once, or for one.
#[derive(Args)]
pub struct EntrantOptions {
    #[command(flatten)]
    limits: LimitOptions,
    /// A move this much over its time loses the game [default: 500, or 600000 with no time limit]
    #[arg(long, value_name = "N")]
    tolerance_ms: Option<u32>,
    #[command(flatten)]
    pub engine: EngineOptions,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct EntrantArgs {
    #[arg(long)]
    name: Option<String>,
    #[arg(long)]
    cmd: Option<String>,
    #[command(flatten)]
    options: EntrantOptions,
}

impl EntrantOptions {
    /// The entrant that `spec` describes. These options fill in what it leaves out.
    pub fn entrant(&self, spec: &str, rules: Rules, default: Limits) -> Result<Entrant> {
        let settings = settings(spec);
        let matches = parse(&settings)?;
        let EntrantArgs { name, cmd, options: own } = EntrantArgs::from_arg_matches(&matches)?;
        let mut engine = self.engine.clone();
        engine.update_from_arg_matches(&matches)?;
        let limits = own.limits.or(self.limits.or(default));
        let tolerance = match own.tolerance_ms.or(self.tolerance_ms) {
            Some(ms) => Duration::from_millis(ms.into()),
            None if limits.time.is_some() => TIMED_TOLERANCE,
            None => UNTIMED_TOLERANCE,
        };
        let Some(cmd) = cmd else {
            let make = move || -> Result<Box<dyn Player>> {
                Ok(Box::new(Internal::new(engine.engine(rules)?, limits)))
            };
            let name = name.unwrap_or_else(|| spec.to_owned());
            return Ok(Entrant { name, move_time: limits.time, tolerance, make: Box::new(make) });
        };
        for (key, _) in &settings {
            ensure!(PROTOCOL_SETTINGS.contains(&key.as_str()), "the protocol cannot set {key}");
        }
        ensure!(rules.win() == 5, "the protocol plays only five in a row");
        let command = split_command(&cmd)?;
        let name = name.unwrap_or_else(|| program_name(&command[0]));
        let make = move || -> Result<Box<dyn Player>> {
            Ok(Box::new(External::spawn(&command, limits, tolerance, engine.threads)?))
        };
        Ok(Entrant { name, move_time: limits.time, tolerance, make: Box::new(make) })
    }
}

fn parse(settings: &[(String, &str)]) -> Result<ArgMatches> {
    let arguments = settings.iter().map(|(key, value)| format!("--{key}={value}"));
    EntrantArgs::command().try_get_matches_from(arguments).map_err(|error| {
        let text = error.to_string();
        let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
        let cause = cause.replace("'--", "'");
        if error.kind() != ErrorKind::UnknownArgument {
            return anyhow!(cause);
        }
        let command = EntrantArgs::command();
        let keys: Vec<_> = command.get_arguments().filter_map(|key| key.get_long()).collect();
        anyhow!("{cause}; the settings are {}", keys.join(", "))
    })
}

/// The path of a file is taken whole, spaces and all; anything else is split as a shell would.
fn split_command(command: &str) -> Result<Vec<String>> {
    if command.contains(std::path::is_separator) && Path::new(command).is_file() {
        return Ok(vec![command.to_owned()]);
    }
    // On Windows a backslash separates folders and is not an escape.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    let words = shlex::split(&command).context("the command has an unclosed quote")?;
    ensure!(!words.is_empty(), "the command is empty");
    Ok(words)
}

fn program_name(program: &str) -> String {
    let stem = Path::new(program).file_stem().map_or(program.into(), |stem| stem.to_string_lossy());
    stem.trim_start_matches("pbrain-").to_owned()
}
