//! What a colour would get by playing on a point: a [`Pattern`] on each of its four lines, and
//! the [`Shape`] they make together.
//!
//! The words assume five in a row. With another win length a "four" is one stone short of a win,
//! a "three" two short, and so on.

mod bitboards;
mod bits;
mod features;
mod line;
mod segment;
mod shape;
pub(crate) mod side;
mod threats;
mod vicinity;

pub(crate) use bitboards::{Bitboards, PatternCache, PatternWord};
pub(crate) use bits::Bits;
pub use features::Features;
pub(crate) use features::{PackedPatterns, SHAPES, TAKEN, unpack};
pub use line::Pattern;
pub use shape::{Force, Shape, Threat};
pub use threats::Threats;
pub use vicinity::{Occupant, Vicinity};
pub(crate) use vicinity::{VICINITIES, WINDOW, window_index};
