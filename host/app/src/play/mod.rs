//! Everything around the console's state machine: the event loop, the engine's thread, the files,
//! and the front ends (window, terminal, board and script).

mod board;
mod calendar;
mod events;
mod network;
mod saver;
mod script;
mod session;
mod signals;
mod terminal;
mod user_folder;
mod video;
#[cfg(feature = "window")]
mod window;
mod worker;

use std::time::Duration;

use anyhow::Result;
pub use board::BoardFrontend;
pub use events::Events;
use gomoku_console::view::View;
use gomoku_input::DeviceEvent;
use gomoku_paint::Pixel;
use gomoku_tunes::Sound;
pub use saver::Saver;
pub use script::Script;
pub use session::Session;
pub use terminal::Terminal;
pub use user_folder::UserFolder;
pub use video::{Video, VideoKind};
#[cfg(feature = "window")]
pub use window::window;

/// The time between polls of a front end.
const POLL: Duration = Duration::from_millis(12);

/// A display and its input devices.
pub trait Frontend {
    /// Sends what a person has done since the last call. False once they have quit.
    fn poll(&mut self, send: &mut dyn FnMut(DeviceEvent)) -> Result<bool>;

    /// Shows a new picture. Only a display with no pointer of its own is given one to draw.
    fn show(&mut self, view: &View, pointer: Option<Pixel>) -> Result<()>;

    /// Plays a sound, if it can.
    fn sound(&mut self, _sound: Sound) -> Result<()> {
        Ok(())
    }

    /// Whether the painted hints are to name a window's keys. A terminal draws its own.
    fn has_keyboard(&self) -> bool;
}

/// Stands in for the window in a build that has none.
#[cfg(not(feature = "window"))]
pub fn window(_title: &str, _video: Video, _full_screen: bool) -> Result<Box<dyn Frontend>> {
    anyhow::bail!("this build has no window")
}
