//! The constants that many of the accelerator's blocks need.

use gomoku_engine::Score;
use gomoku_registers::accelerator::{DEPTH_OFFSET, NO_SPOT, SCORE_OFFSET};

use super::schedule::NO_CONTEXT;
use super::widths::*;
use crate::constant::Const;

/// A score, with its offset.
pub type ScoreConst<const SCORE: u64> = Const<SCORE_W, SCORE>;
/// The highest evaluation. Scores above it are wins.
pub type MaxEvaluation = ScoreConst<{ biased(Score::EVALUATION_LIMIT.0) }>;
/// The lowest. Scores below it are losses.
pub type MinEvaluation = ScoreConst<{ biased(-Score::EVALUATION_LIMIT.0) }>;
/// A depth of zero, with its offset.
pub type Horizon = Const<DEPTH_W, { DEPTH_OFFSET as u64 }>;
/// The spot that stands for none.
pub type NoSpot = Const<SPOT_W, { NO_SPOT as u64 }>;
/// The context that stands for none.
pub type NoContext = Const<CONTEXT_W, NO_CONTEXT>;

/// The parameter of a [`ScoreConst`].
pub const fn biased(score: i32) -> u64 {
    (score + SCORE_OFFSET) as u64
}
