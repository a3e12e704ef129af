//! Our engine's side of the protocol.

mod blocks;
mod commentary;
mod inbox;
mod info;
mod lead;
mod listing;
mod opening;
mod position;
mod searches;
mod session;
mod set_up;
mod voice;
mod yixin;

use std::{
    io::{self, Write},
    time::Duration,
};

use gomoku_engine::{Engine, Limits, Rules, Settings};

use inbox::Inbox;
pub(crate) use lead::Lead;
use session::Session;
use voice::Voice;

/// Time for a reply to cross a pipe and wake the manager.
const PIPE_LATENCY: Duration = Duration::from_millis(5);

/// An engine that takes its orders in the Gomocup protocol, with Yixin's published extensions.
pub struct Brain {
    engine: Engine,
    /// The engine's settings before any manager changed them.
    settings: Settings,
    rules: Rules,
    cap: Limits,
    pub(crate) latency: Duration,
}

impl Brain {
    /// `rules` gives the win length, and the rule until a manager names one. `cap` bounds every
    /// move, whatever the manager allows.
    pub fn new(engine: Engine, rules: Rules, cap: Limits) -> Self {
        Self { settings: engine.settings().clone(), engine, rules, cap, latency: PIPE_LATENCY }
    }

    /// Serves one manager until it sends `END` or its `input` ends. An empty line ends the input
    /// too, except that a later `END` still cuts the searches short.
    ///
    /// # Errors
    /// Only if `output` fails. A bad line gets `ERROR` or `UNKNOWN`, and the session goes on.
    pub fn serve(
        &mut self,
        input: impl Iterator<Item = String> + Send + 'static,
        mut output: impl Write,
    ) -> io::Result<()> {
        self.understudy(input, Lead::none(), |text| {
            output.write_all(format!("{text}\n").as_bytes())?;
            output.flush()
        })
    }

    /// The same, but it only follows the game for as long as another engine gives the answers.
    pub(crate) fn understudy(
        &mut self,
        input: impl Iterator<Item = String> + Send + 'static,
        lead: Lead,
        mut reply: impl FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        let inbox = Inbox::new(input);
        let mut session = Session::new(self, inbox.stop(), Voice::new(lead, &mut reply));
        while let Some(line) = inbox.next() {
            session.obey(&line)?;
        }
        Ok(())
    }
}
