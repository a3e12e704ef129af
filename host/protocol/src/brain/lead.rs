//! The answers of another engine that hears the same manager.

use std::iter::Peekable;
use std::sync::mpsc::{self, IntoIter, Sender};

/// Waits for each answer, and ends when that engine has gone.
pub struct Lead(Peekable<IntoIter<String>>);

impl Lead {
    /// Also gives the way in for the other engine's lines. Dropping that ends the lead.
    pub fn new() -> (Sender<String>, Self) {
        let (sender, lines) = mpsc::channel();
        (sender, Self(lines.into_iter().peekable()))
    }

    /// For an engine that plays by itself.
    pub fn none() -> Self {
        Self::new().1
    }

    /// The answer to the command in hand.
    pub fn answer(&mut self) -> Option<&String> {
        while self.0.next_if(|line| is_remark(line)).is_some() {}
        self.0.peek()
    }

    /// Whether our own `line` is not needed, because the other engine has answered the command.
    pub fn covers(&mut self, line: &str) -> bool {
        self.answer().is_some() && (is_remark(line) || self.0.next().is_some())
    }
}

/// A command has at most one line of reply that is not one of these.
fn is_remark(line: &str) -> bool {
    line.starts_with("MESSAGE ")
}
