//! VCF search: a depth-first search for a victory by continuous fours, each of which forces its
//! reply. It runs on bitboards of its own, with no evaluation.
//!
//! Such a win is often twenty stones long and made of moves that the policy ranks low, so
//! alpha-beta finds it late or never. A step here costs a few percent of a node.

mod board;
mod line_search;
mod spot_set;

pub(crate) use board::VcfBoard;
pub use line_search::VcfStatus;
pub(crate) use line_search::{VcfDefences, VcfSearch, VcfWin};
pub(crate) use spot_set::SpotSet;

#[cfg(test)]
mod tests;
