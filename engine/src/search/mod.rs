//! Alpha-beta, from the root down.
//!
//! [`root`] deepens iteratively, and [`ranking`] does so for several moves. Below them every node follows the rules of [`node`] and [`frame`]: by
//! [`descent`] in a [`worker`] thread on the shared [`table`], or in the fabric's search [`unit`].

mod chase;
mod corrections;
mod descent;
mod frame;
mod hash;
mod line;
mod node;
mod parrying;
pub(crate) mod ranking;
pub(crate) mod root;
pub(crate) mod table;
mod tuning;
mod unit;
pub(crate) mod worker;

pub use chase::Pursuit;
pub(crate) use descent::Search;
pub use hash::{Bound, Entry, stone_key};
pub use node::{Node, PLY};
pub use tuning::{Margins, Row, Tuning, TuningError};
pub use unit::{Event, ModelAccelerator, Observer, UNIT_CHECK_BITS, UNIT_INDEX_BITS, schedule};
