//! What the console asks of the world around it.

use gomoku_engine::{Outcome, Point, Stone};
use gomoku_tunes::Sound;

use crate::{RequestId, Rumble, Task, link::LinkCommand, store::Put};

/// Something for the front end to do, in order. The picture need not wait for a put, but later
/// events and messages to another console must, since their readers rely on it.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "few are ever queued")]
pub enum Effect {
    /// Run this task, after any that were started before it.
    Start(RequestId, Task),
    /// Stop this task, or never start it.
    Cancel(RequestId),
    /// Store a value, and answer.
    Put(Put),
    /// Log this, if there is a log. The player has been told in fewer words.
    Warning(String),
    /// Rumble a pad, or all of them if none is named.
    Rumble(Option<u8>, Rumble),
    /// Play a sound.
    Sound(Sound),
    /// Report an event, as for `--events`.
    Event(PlayEvent),
    /// Command the sockets.
    Link(LinkCommand),
    /// Leave, once the picture has been shown.
    Exit(Exit),
}

/// A way out that the title screen offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The program ends.
    Quit,
    /// The machine shuts down.
    PowerOff,
}

impl Exit {
    pub(crate) const fn label(self) -> &'static str {
        ["Quit", "Switch off"][self as usize]
    }
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayEvent {
    /// A stone was played.
    Move(Stone, Point),
    /// A stone was taken back.
    Undo(Point),
    /// The game ended.
    Over(Outcome),
    /// A saved game went on from these moves.
    Resume(Vec<Point>),
    /// The screen with this name came up.
    Screen(&'static str),
    /// The pad in this slot came (true) or went.
    Pad(u8, bool),
    /// The console hosts at this address, with this code.
    Hosting(String, String),
    /// The other console came (true) or went.
    Link(bool),
}
