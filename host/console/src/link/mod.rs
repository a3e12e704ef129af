//! Play between two consoles, short of the sockets.
//!
//! A series is a list of entries. The host puts every deed in it, saves it and only then tells the
//! guest, so after any drop the guest's list is the start of the host's. Each checks every entry by the
//! same rules, and works the game out from them.

mod message;
mod table;

pub(crate) use message::Message;
pub use message::{Charter, Deed, Entry, Meeting, News, Order, Proposal, Role, Terms};
pub use table::Series;
pub(crate) use table::Table;
