//! What the search has learnt of the evaluation's errors.
//!
//! The network cannot see where on the board its shapes lie, so it misjudges a move in much the same
//! way all over the tree. The last stone therefore shifts the evaluation by what the searches after
//! that stone have shown. Software and the fabric each keep such a table.

use super::hash::{Bound, Entry};
use crate::schedule::{
    CORRECTION_BITS, CORRECTION_DEPTH_BITS, CORRECTION_ERROR_BITS, CORRECTION_FRACTION_BITS,
};
use crate::{Score, Spot, Stone};

pub(crate) struct Corrections([i16; 2 * Spot::LIMIT]);

impl Corrections {
    pub const NONE: Self = Self([0; 2 * Spot::LIMIT]);

    /// The place of the correction for positions in which this stone came last.
    #[inline(always)]
    pub fn index((spot, stone): (Spot, Stone)) -> usize {
        2 * spot.index() + stone.index()
    }

    /// Forgets the first so many.
    pub fn clear(&mut self, count: usize) {
        self.0[..count].fill(0);
    }

    #[inline(always)]
    pub fn shift(&self, index: usize) -> i32 {
        i32::from(self.0[index]) >> CORRECTION_FRACTION_BITS
    }

    /// Takes in a node's result, unless that is a bound which its corrected `evaluation` obeys. A
    /// deep search counts for more, and a step that would overflow is not taken.
    #[inline(always)]
    pub fn learn(&mut self, index: usize, evaluation: Score, result: Entry) {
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
