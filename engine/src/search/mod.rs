//! Alpha-beta, from the root down.
//!
//! [`root`] deepens iteratively, and [`ranking`] does so for several moves. Below them every node
//! follows the rules of [`judge`], [`first_look`] and [`frame`]: by [`descent`] in a [`worker`]
//! thread on the shared [`table`], or in the fabric's search [`mod@unit`].

mod chase;
mod corrections;
mod descent;
mod first_look;
mod frame;
mod hash;
mod judge;
mod line;
mod parrying;
pub(crate) mod ranking;
pub(crate) mod root;
pub(crate) mod table;
mod unit;
pub(crate) mod watch;
pub(crate) mod worker;

pub use chase::Pursuit;
pub(crate) use descent::Search;
pub use hash::{Bound, Entry};
pub use unit::{ModelAccelerator, UNIT_CHECK_BITS, UNIT_INDEX_BITS};
