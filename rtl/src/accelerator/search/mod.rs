//! The search unit: the engine's node routine as a state machine that drives the scorer.

mod control;
mod frame;
mod memory;
mod planner;
mod stack;

pub use control::Search;
pub use frame::Job;
pub use memory::INDEX;
