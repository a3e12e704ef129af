//! Writes a session's replies.

use std::io;

use super::primary::Primary;

/// Sends each line at once, unless the primary engine has answered in our place.
pub struct ReplyWriter<'a> {
    pub primary: Primary,
    reply: &'a mut dyn FnMut(&str) -> io::Result<()>,
    /// The first write error. A search cannot return it, so it is kept until the command ends.
    failure: Option<io::Error>,
}

impl<'a> ReplyWriter<'a> {
    pub fn new(primary: Primary, reply: &'a mut dyn FnMut(&str) -> io::Result<()>) -> Self {
        Self { primary, reply, failure: None }
    }

    /// Sends the lines of `text` in one write.
    pub fn send(&mut self, text: impl AsRef<str>) {
        let lines: Vec<_> =
            text.as_ref().lines().filter(|line| !self.primary.has_answered(line)).collect();
        if !lines.is_empty() && self.failure.is_none() {
            self.failure = (self.reply)(&lines.join("\n")).err();
        }
    }

    pub fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
