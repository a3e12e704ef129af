//! The engine's side of the protocol. A [`CommandQueue`] reads the manager's lines, a
//! [`BrainSession`] runs them, and a [`ReplyWriter`] sends the replies.

mod blocked_points;
mod board_state;
mod command_queue;
mod configure;
mod info;
mod memory;
mod opening;
mod point_list;
mod primary;
mod reporter;
mod search;
mod session;
mod writer;
mod yixin;

use std::{
    io::{self, Write},
    time::Duration,
};

use gomoku_engine::{Engine, Limits, Rules, Settings};

use command_queue::CommandQueue;
pub(crate) use primary::Primary;
use session::BrainSession;
use writer::ReplyWriter;

/// Time for a reply to cross a pipe and wake the manager.
const PIPE_LATENCY: Duration = Duration::from_millis(5);

/// An engine that speaks the Gomocup protocol, with Yixin's published extensions.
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
    /// move, whatever the manager allows. An `engine` with no transposition table gets the default
    /// one once the manager has had its chance to limit the memory.
    pub fn new(engine: Engine, rules: Rules, cap: Limits) -> Self {
        let mut settings = engine.settings().clone();
        if settings.hash_bytes == 0 {
            settings.hash_bytes = Settings::default().hash_bytes;
        }
        Self { settings, engine, rules, cap, latency: PIPE_LATENCY }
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
        self.serve_with_primary(input, Primary::none(), |text| {
            output.write_all(format!("{text}\n").as_bytes())?;
            output.flush()
        })
    }

    /// Like [`Brain::serve`], but it stays silent for as long as `primary` answers.
    pub(crate) fn serve_with_primary(
        &mut self,
        input: impl Iterator<Item = String> + Send + 'static,
        primary: Primary,
        mut reply: impl FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        let command_queue = CommandQueue::new(input);
        let mut session =
            BrainSession::new(self, command_queue.stop(), ReplyWriter::new(primary, &mut reply));
        while let Some(line) = command_queue.next() {
            session.execute(&line)?;
        }
        Ok(())
    }
}
