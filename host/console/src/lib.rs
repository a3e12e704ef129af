//! The console as a pure state machine: inputs and time in, a view and effects out.
//!
//! [`Console`] takes inputs, the time and the [`Reply`]s to its [`Task`]s. It gives back [`Effect`]s
//! and a [`View`](view::View), which a front end draws. A [`TaskRunner`] does the tasks, on any
//! thread. The [`Store`] holds all that outlasts a run, in the front end's [`Storage`](store::Storage).

mod address;
pub mod coach;
mod console;
mod context;
mod controls;
mod effect;
mod game_state;
mod lesson;
pub mod link;
mod profiles;
mod puzzle;
mod readout;
pub mod review;
pub mod save_format;
mod screens;
mod serde_as;
mod settings;
pub mod store;
mod task;
mod task_runner;
pub mod view;
pub mod words;

pub use address::Address;
pub use console::{Click, Console, Intent};
pub use effect::{Effect, Exit, PlayEvent};
pub use game_state::{Clock, Computer, GameState, OpeningState, PlayerKind, Seat, Termination};
use gomoku_input::{Button, Input, Keyboard, Rumble, Seek, Source};
use gomoku_tunes::Sound;
pub use lesson::Lesson;
pub use profiles::{PlayerId, Profile, Profiles, PuzzleProgress};
pub use puzzle::Puzzle;
pub use readout::{HardwareInfo, IdleReason, SearchReport};
pub use settings::{Opponent, Settings, Side, Theme, TimeControl};
pub use store::Store;
pub use task::{Reply, RequestId, Task};
pub use task_runner::{NoFiles, THINKING_TIME, TaskRunner, UserFiles};
