//! Failover for the relay. The board's engine is the primary. The PC's engine is a standby that
//! gets the same commands and plays the primary's moves, so that it can take over at any time.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Instant;

/// The primary's replies, as the standby sees them. They end when the primary is lost.
pub struct Primary {
    lines: Receiver<String>,
    answer: Option<String>,
    /// Called when a reply is late. The relay then closes the channel, so that no command is
    /// answered twice.
    on_timeout: Box<dyn Fn() + Send>,
}

impl Primary {
    /// Also returns the sender for the primary's lines. Drop it to make the standby take over.
    pub fn new(on_timeout: impl Fn() + Send + 'static) -> (Sender<String>, Self) {
        let (sender, lines) = mpsc::channel();
        (sender, Self { lines, answer: None, on_timeout: Box::new(on_timeout) })
    }

    /// For an engine that is not a standby.
    pub fn none() -> Self {
        Self::new(|| ()).1
    }

    /// Waits for the reply to the current command, which is late after `due`.
    fn answer(&mut self, mut due: Option<Instant>) -> Option<&String> {
        while self.answer.is_none() {
            let line = match due {
                Some(due) => self.lines.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => self.lines.recv().map_err(RecvTimeoutError::from),
            };
            match line {
                Ok(line) => self.answer = Some(line).filter(|line| !is_informative(line)),
                Err(RecvTimeoutError::Timeout) => {
                    due = None;
                    (self.on_timeout)();
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.answer.as_ref()
    }

    /// Takes the next line of the reply to the current command.
    pub fn take(&mut self, due: Option<Instant>) -> Option<String> {
        self.answer(due)?;
        self.answer.take()
    }

    /// Whether the standby's `line` must be dropped, because the primary has answered the command.
    pub fn has_answered(&mut self, line: &str) -> bool {
        self.answer(None).is_some() && (is_informative(line) || self.answer.take().is_some())
    }
}

/// Whether `line` is only informative, so that two engines need not both send it. Yixin-Board's
/// opening stones and choices are messages in form, but count as replies.
fn is_informative(line: &str) -> bool {
    let message = line.strip_prefix("MESSAGE ");
    message.is_some_and(|text| !text.starts_with("SWAP2 ") && !text.starts_with("SOOSORV "))
}
