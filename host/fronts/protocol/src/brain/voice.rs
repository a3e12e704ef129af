//! The way out for a session's lines.

use std::io;

use super::lead::Lead;

/// Says at once whatever the lead has not said already.
pub struct Voice<'a> {
    pub lead: Lead,
    reply: &'a mut dyn FnMut(&str) -> io::Result<()>,
    /// A search cannot stop to hear of it, so it waits for the end of the command.
    failure: Option<io::Error>,
}

impl<'a> Voice<'a> {
    pub fn new(lead: Lead, reply: &'a mut dyn FnMut(&str) -> io::Result<()>) -> Self {
        Self { lead, reply, failure: None }
    }

    /// The lines of `text` go out together.
    pub fn say(&mut self, text: impl AsRef<str>) {
        let lines: Vec<_> = text.as_ref().lines().filter(|line| !self.lead.covers(line)).collect();
        if !lines.is_empty() && self.failure.is_none() {
            self.failure = (self.reply)(&lines.join("\n")).err();
        }
    }

    pub fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
