//! What the console asks of the world around it.

use gomoku_engine::{Outcome, Point, Stone};
use gomoku_tunes::Sound;

use crate::link::{Order, Series};
use crate::{Assignment, Contest, Progress, Roster, Rumble, Settings, Ticket};

/// One request. Carry them out in order. The picture need not wait for a save, but later events and
/// lines to another console must: their readers rely on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Drop any assignment in hand and start this one.
    Start(Ticket, Assignment),
    /// Drop any assignment in hand.
    Cancel,
    /// Keep something for the next run.
    Keep(Keep),
    /// Shake a pad, or all of them if none is named.
    Rumble(Option<u8>, Rumble),
    /// Play a sound.
    Sound(Sound),
    /// Tell whoever is listening.
    Event(PlayEvent),
    /// Do something about the link to another console.
    Link(Order),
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

/// Something to remember between runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Keep {
    /// The settings.
    Settings(Settings),
    /// The game in progress, or that there is none.
    Unfinished(Option<Contest>),
    /// One more game for the list.
    Played(Contest),
    /// The solved puzzles.
    Progress(Progress),
    /// An analysis as SGF, for a new file among the games.
    Analysis(String),
    /// The players.
    Roster(Roster),
    /// The series with another console.
    Series(Series),
    /// One of its games for the list. The game in progress stays as it is.
    Shared(Contest),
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
