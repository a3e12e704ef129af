//! The answers of another engine that hears the same manager.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Instant;

/// Waits for each answer, and ends when that engine has gone.
pub struct Lead {
    lines: Receiver<String>,
    answer: Option<String>,
    /// Says that an answer is overdue. Whoever passes the lines on then ends the lead, so that no
    /// command is answered twice.
    complain: Box<dyn Fn() + Send>,
}

impl Lead {
    /// Also gives the way in for the other engine's lines. Dropping that ends the lead.
    pub fn new(complain: impl Fn() + Send + 'static) -> (Sender<String>, Self) {
        let (sender, lines) = mpsc::channel();
        (sender, Self { lines, answer: None, complain: Box::new(complain) })
    }

    /// For an engine that plays by itself.
    pub fn none() -> Self {
        Self::new(|| ()).1
    }

    /// The answer to the command in hand, which may be `due` at some time.
    fn answer(&mut self, mut due: Option<Instant>) -> Option<&String> {
        while self.answer.is_none() {
            let line = match due {
                Some(due) => self.lines.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => self.lines.recv().map_err(RecvTimeoutError::from),
            };
            match line {
                Ok(line) => self.answer = Some(line).filter(|line| !is_remark(line)),
                Err(RecvTimeoutError::Timeout) => {
                    due = None;
                    (self.complain)();
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.answer.as_ref()
    }

    /// Takes the next line of that answer.
    pub fn take(&mut self, due: Option<Instant>) -> Option<String> {
        self.answer(due)?;
        self.answer.take()
    }

    /// Whether our own `line` is not needed, because the other engine has answered the command.
    pub fn covers(&mut self, line: &str) -> bool {
        self.answer(None).is_some() && (is_remark(line) || self.answer.take().is_some())
    }
}

/// Whether two engines may differ in saying this. Yixin-Board takes the stones and choices of an
/// opening as messages, but they are answers.
fn is_remark(line: &str) -> bool {
    let message = line.strip_prefix("MESSAGE ");
    message.is_some_and(|text| !text.starts_with("SWAP2 ") && !text.starts_with("SOOSORV "))
}
