//! What the console asks of the world around it.

use gomoku_engine::{Outcome, Point, Stone};
use gomoku_tunes::Sound;

use crate::link::{LinkCommand, Series};
use crate::{GameState, Profiles, PuzzleProgress, RequestId, Rumble, Settings, Task};

/// Something for the front end to do, in order. The picture need not wait for a save, but later
/// events and messages to another console must, since their readers rely on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Run this task, after any that were started before it.
    Start(RequestId, Task),
    /// Stop this task, or never start it.
    Cancel(RequestId),
    /// Save something for the next run.
    Save(Save),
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

/// Something to save.
#[derive(Clone, Debug, PartialEq)]
pub enum Save {
    /// The settings.
    Settings(Settings),
    /// The game in progress, or that there is none.
    Unfinished(Option<GameState>),
    /// One more game for the list.
    Played(GameState),
    /// The solved puzzles.
    Progress(PuzzleProgress),
    /// An analysis as SGF, for a new file among the games.
    Analysis(String),
    /// The players.
    Profiles(Profiles),
    /// The series with another console.
    Series(Series),
    /// A game of that series, for the list. The unfinished game stays as it is.
    NetworkGame(GameState),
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
