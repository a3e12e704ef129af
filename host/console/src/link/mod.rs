//! Play between two consoles, apart from the sockets.
//!
//! A series is a replicated log. The host appends each action, saves the log and only then sends
//! the entry, so after any drop the guest's log is a prefix of the host's. Both check every entry
//! by the same rules, and replay the log to get the game.

mod message;
mod shared_game;

pub(crate) use message::Message;
pub use message::{
    Endpoint, Entry, LinkCommand, LinkEvent, PlayerAction, Proposal, Role, SeriesHeader, Terms,
};
pub use shared_game::Series;
pub(crate) use shared_game::SharedGame;
