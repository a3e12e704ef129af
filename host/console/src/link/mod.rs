//! Play between two consoles, apart from the sockets.
//!
//! A series is a replicated log. The host appends each action, saves the log and only then sends
//! the entry, so after any drop the guest's log is a prefix of the host's. Both check every entry
//! by the same rules, and replay the log to get the game. Each console times its own player, so
//! the link's delay is charged to nobody.

mod message;
mod shared_game;

use std::time::Duration;

pub(crate) use message::Message;
pub use message::{
    ConsoleId, Endpoint, Entry, LinkCommand, LinkEvent, PlayerAction, Proposal, Role, SeriesHeader,
    Terms,
};
pub use shared_game::Series;
pub(crate) use shared_game::SharedGame;

/// The TCP port of an address that names none.
pub const DEFAULT_PORT: u16 = 7755;
/// The sockets send a heartbeat each second, and report the link down after this long a silence.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// What a host is told of [`LinkEvent::OtherVersion`].
pub const OTHER_VERSION_NOTICE: &str =
    "A console of another release tried to join. Update the older one.";
