//! The console as a pure state machine: inputs and time in, a picture and effects out.
//!
//! [`Console`] takes [`Input`]s, the time and [`Answer`]s. It gives back [`Effect`]s and a
//! [`Showing`](view::Showing), which [`Painter`] turns into a scene for the video hardware.
//! [`Thinker`] does the [`Assignment`]s among the effects, on whichever thread its owner likes.

mod assignment;
pub mod coach;
mod console;
mod contest;
mod context;
mod controls;
mod effect;
mod held;
mod input;
mod keyboard;
mod lesson;
mod library;
pub mod link;
mod paint;
mod puzzle;
mod readout;
pub mod review;
mod roster;
mod screens;
mod settings;
pub mod stored;
mod thinker;
pub mod view;
pub mod words;

pub use assignment::{Answer, Assignment, Ticket};
pub use console::Console;
pub use contest::{Computer, Contest, Opening, PlayerKind, Seat, Stoppage};
pub use context::Memory;
pub use effect::{Effect, Exit, Keep, PlayEvent};
use gomoku_tunes::Sound;
pub use held::Held;
pub use input::{Button, Input, Motors, Rumble, Source};
pub use keyboard::Keyboard;
pub use lesson::Lesson;
pub use library::Filed;
pub use paint::{Painter, parts, still};
pub use puzzle::Puzzle;
pub use readout::{Hardware, SearchReport, Unused};
pub use roster::{Profile, Progress, Roster};
pub use settings::{Opponent, Settings, Side, Theme, TimeControl};
pub use thinker::{Thinker, Trainee};

// These are no type aliases, as variants cannot be imported through one.
#[deprecated(note = "use `Assignment`")]
pub use Assignment as Job;
#[deprecated(note = "use `PlayEvent`")]
pub use PlayEvent as Event;
#[deprecated(note = "use `PlayerKind`")]
pub use PlayerKind as Player;
