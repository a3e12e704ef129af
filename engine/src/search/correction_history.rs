//! Correction history: the running error of the static evaluation, indexed by the last move.
//!
//! The network cannot see where on the board its shapes lie, so it misjudges a move in much the
//! same way all over the tree. Adding the error that earlier searches found after that move removes
//! some of this. Software and the fabric each keep such a table.

use super::transposition::{Bound, TtEntry};
use crate::eval::Score;
use crate::game::{Spot, Stone};

/// The width of an entry, with its sign.
pub const CORRECTION_BITS: u32 = 13;
/// The bits of an entry that are fractions of an evaluation point.
pub const CORRECTION_FRACTION_BITS: u32 = 4;
/// An entry moves by error times depth over 256 points, with the error saturated to this width...
pub const CORRECTION_ERROR_BITS: u32 = 9;
/// ...and the depth to this.
pub const CORRECTION_DEPTH_BITS: u32 = 5;

pub(crate) struct CorrectionHistory([i16; 2 * Spot::LIMIT]);

impl CorrectionHistory {
    pub const EMPTY: Self = Self([0; 2 * Spot::LIMIT]);

    /// The index for positions in which this stone was played last.
    #[inline(always)]
    pub fn index((spot, stone): (Spot, Stone)) -> usize {
        2 * spot.index() + stone.index()
    }

    /// Clears the first `count` entries.
    pub fn clear(&mut self, count: usize) {
        self.0[..count].fill(0);
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn correction(&self, index: usize) -> i32 {
        i32::from(self.0[index]) >> CORRECTION_FRACTION_BITS
    }

    /// Moves an entry towards a node's error: its result less its corrected `evaluation`. A bound
    /// that agrees with the evaluation is ignored, a deeper result has more weight, and a step that
    /// would overflow is dropped.
    #[inline(always)]
    pub fn update(&mut self, index: usize, evaluation: Score, result: TtEntry) {
        let error = result.score.0 - evaluation.0;
        if result.bound == if error > 0 { Bound::Upper } else { Bound::Lower } {
            return;
        }
        let capped = |number: i32, bits: u32| number.min((1 << bits) - 1);
        let weight = capped(result.depth, CORRECTION_DEPTH_BITS);
        let step =
            (capped(error.abs(), CORRECTION_ERROR_BITS) * weight) >> CORRECTION_FRACTION_BITS;
        let (next, half) =
            (i32::from(self.0[index]) + step * error.signum(), 1 << (CORRECTION_BITS - 1));
        if (-half..half).contains(&next) {
            self.0[index] = next as i16;
        }
    }
}
