//! Everything around the console's state machine: the loop that feeds it, the thread that thinks
//! for it, its files, and the window, terminal, fabric or script that it is played on.

mod calendar;
mod events;
mod fabric;
mod library;
mod network;
mod saver;
mod script;
mod session;
mod signals;
mod store;
mod terminal;
mod video;
#[cfg(feature = "window")]
mod window;
mod worker;

use std::time::Duration;

use anyhow::Result;
pub use events::Events;
pub use fabric::Fabric;
use gomoku_console::{Input, view::Showing};
use gomoku_sound::Sound;
pub use script::Script;
pub use session::Session;
pub use store::Store;
pub use terminal::Terminal;
pub use video::{Video, VideoKind};
#[cfg(feature = "window")]
pub use window::window;

/// The time between looks at a front's keys.
const POLL: Duration = Duration::from_millis(12);

/// Somewhere that the console is seen and played.
pub trait Front {
    /// Sends what a person has done since the last call. False once they have quit.
    fn poll(&mut self, send: &mut dyn FnMut(Input)) -> Result<bool>;

    /// Shows a new picture.
    fn show(&mut self, showing: &Showing) -> Result<()>;

    /// Plays a sound, if it can.
    fn sound(&mut self, _sound: Sound) -> Result<()> {
        Ok(())
    }

    /// Whether the painted hints are to name a window's keys. A terminal draws its own.
    fn has_keyboard(&self) -> bool;
}

/// Stands in for the window in a build that has none.
#[cfg(not(feature = "window"))]
pub fn window(_title: &str, _video: Video, _full_screen: bool) -> Result<Box<dyn Front>> {
    anyhow::bail!("this build has no window")
}
