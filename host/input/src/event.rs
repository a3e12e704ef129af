//! Buttons, and the events that devices report.

use gomoku_engine::Point;
use serde::{Deserialize, Serialize};

/// Where a press came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A keyboard, a script or the board's own keys. It may play for either person.
    Keys,
    /// A mouse or a finger. It too may play for either person.
    Pointer,
    /// The pad in this slot, from 0. A new pad takes the lowest free slot.
    Pad(u8),
}

/// A button, named as on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names are those on the pad")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    Start,
}

impl Button {
    /// Every button, the four directions first.
    pub const ALL: [Self; 9] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, X, Y, Start]
    };

    /// The word for it in scripts.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "a", "b", "x", "y", "start"][self as usize]
    }

    /// The button with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name() == name)
    }

    /// For a direction, one step as columns to the right and rows up.
    pub const fn step(self) -> Option<(i8, i8)> {
        match self {
            Self::Up => Some((0, 1)),
            Self::Down => Some((0, -1)),
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }
}

/// A jump or a step through a game's moves or, on a screen that has none, through a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Seek {
    /// Home.
    Start,
    /// End.
    End,
    /// The wheel, turned up.
    Back,
    /// The wheel, turned down.
    Forward,
    /// To where this many moves are on the board.
    To(usize),
}

impl Seek {
    /// Where it leads from `at`, on a line that runs from 0 to `last`.
    pub fn from(self, at: usize, last: usize) -> usize {
        match self {
            Self::Start => 0,
            Self::End => last,
            Self::Back => at.saturating_sub(1),
            Self::Forward => last.min(at + 1),
            Self::To(index) => last.min(index),
        }
    }
}

/// One thing that a person did. Devices report changes only: the console repeats held directions
/// and applies the stick's dead zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A button went down.
    Pressed(Source, Button),
    /// A button came up.
    Released(Source, Button),
    /// A pad's left stick moved.
    Stick {
        /// The pad's slot.
        pad: u8,
        /// From -32768 at the left to 32767 at the right.
        x: i16,
        /// From -32768 at the top to 32767 at the bottom, as evdev counts.
        y: i16,
    },
    /// A pad took this slot.
    PadConnected(u8),
    /// The pad in this slot went away. Whatever it held counts as released.
    PadLost(u8),
    /// The key with this name went down, or repeats; see [`Keyboard`](crate::Keyboard).
    KeyDown(&'static str),
    /// It came up.
    KeyUp(&'static str),
    /// A point was typed, to be played at once.
    Typed(Point),
    /// A character was typed, for a screen with a text field.
    Character(char),
    /// Home, End or the wheel.
    Seek(Seek),
}

impl Input {
    /// A press and a release, for a device that reports no releases of its own.
    pub const fn tap(button: Button) -> [Self; 2] {
        [Self::Pressed(Source::Keys, button), Self::Released(Source::Keys, button)]
    }
}

/// What a driver reports. Pixels are those of the 640x480 picture, from the left and from the top,
/// and must be hit-tested before the console can use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceEvent {
    /// Something that the console takes as it is.
    Input(Input),
    /// The pointer moved to this pixel.
    Hover(u16, u16),
    /// It was clicked on this pixel.
    Click(u16, u16),
}

impl From<Input> for DeviceEvent {
    fn from(input: Input) -> Self {
        Self::Input(input)
    }
}
