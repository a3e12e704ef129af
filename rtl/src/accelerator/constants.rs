//! The constants that many of the accelerator's blocks need.

use gomoku_engine::Score;
use gomoku_registers::accelerator::{DEPTH_OFFSET, NO_SPOT, SCORE_OFFSET};

use super::schedule::NO_CONTEXT;
use crate::constant::Const;

/// A score, with its offset.
pub type Level<const SCORE: u64> = Const<14, SCORE>;
/// The highest evaluation. Scores above it are wins.
pub type Highest = Level<{ level(Score::EVALUATION_LIMIT.0) }>;
/// The lowest. Scores below it are losses.
pub type Lowest = Level<{ level(-Score::EVALUATION_LIMIT.0) }>;
/// A depth of zero, with its offset.
pub type Horizon = Const<10, { DEPTH_OFFSET as u64 }>;
/// The spot that stands for none.
pub type NoSpot = Const<8, { NO_SPOT as u64 }>;
/// The context that stands for none.
pub type Nobody = Const<3, NO_CONTEXT>;

/// The parameter of a [`Level`].
pub const fn level(score: i32) -> u64 {
    (score + SCORE_OFFSET) as u64
}
