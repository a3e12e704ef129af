//! `gomoku brain` and `gomoku relay`.

use std::io;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use gomoku_engine::{Engine, Limits, Rules, Settings};
use gomoku_protocol::{
    link::{self, Port},
    wire::Lines,
};

use super::options::{RulesOptions, SearchOptions};

#[derive(Args)]
#[command(after_help = "A limit caps every move. The manager's size and rule outrank the options.")]
pub struct Brain {
    /// Serve `gomoku relay` on this serial port, not standard input and output
    #[arg(long, value_name = "PORT")]
    serial: Option<String>,
    #[command(flatten)]
    line: SerialOptions,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Brain {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.over(Rules::default())?;
        let cap = self.search.limits.or(Limits::default());
        let settings = Settings { hash_bytes: 0, ..self.search.engine.settings(rules)? };
        let engine = self.search.engine.engine_with(settings, rules)?;
        let mut brain = gomoku_protocol::Brain::new(engine, rules, cap);
        match self.serial {
            Some(path) => link::serve(&mut brain, self.line.open(&path)?).context(path),
            None => Ok(brain.serve(Lines::new(io::stdin()), io::stdout())?),
        }
    }
}

#[derive(Args)]
pub struct Relay {
    /// The serial port that leads to the board, such as /dev/ttyUSB0
    port: String,
    #[command(flatten)]
    line: SerialOptions,
}

impl Relay {
    pub fn run(self) -> Result<()> {
        let port = self.line.open(&self.port)?;
        let engine = Engine::new(Settings { hash_bytes: 0, ..Settings::default() });
        let standby = gomoku_protocol::Brain::new(engine, Rules::default(), Limits::default());
        link::relay(port, standby, Lines::new(io::stdin()), io::stdout()).context(self.port)
    }
}

#[derive(Args)]
struct SerialOptions {
    /// The serial line's speed
    #[arg(long, value_name = "N", default_value_t = link::DEFAULT_BAUD)]
    #[arg(value_parser = value_parser!(u32).range(57_600..))]
    baud: u32,
}

impl SerialOptions {
    fn open(&self, path: &str) -> Result<Port> {
        Port::open(path, self.baud).with_context(|| format!("cannot open the serial port {path}"))
    }
}
