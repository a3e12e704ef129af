//! The position that a search works on: its patterns, threats and moves, updated incrementally.

mod cache;
mod lazy;
mod move_list;
mod pattern_stack;
mod scorer;
mod shape_terms;
mod state;

pub(crate) use cache::EvalCache;
pub use lazy::Position;
pub(crate) use scorer::SearchMove;
pub use scorer::{MoveFilter, ScoredMove, Scorer, StaticEval};
