//! Position keys, and what a hash table remembers under one.

use crate::{Score, Spot, Stone};

/// SplitMix64's outputs, which are plenty random for this.
static KEYS: [u64; 2 * Spot::LIMIT] = {
    let (mut keys, mut index) = ([0; 2 * Spot::LIMIT], 0);
    while index < keys.len() {
        let mut key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[index] = key ^ key >> 31;
        index += 1;
    }
    keys
};

/// A position's key is the exclusive or of this over its stones. The colours alternate, so the
/// stones also say who is to move.
#[inline]
pub fn stone_key(spot: Spot, stone: Stone) -> u64 {
    KEYS[2 * spot.index() + stone.index()]
}

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    /// Both.
    Exact = 3,
}

/// The result of an earlier search of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// With any distance to the end counted from this position.
    pub score: Score,
    /// What the score proves.
    pub bound: Bound,
    /// In quarter plies, 1 to 255.
    pub depth: i32,
    /// The best move, and whether it makes a four.
    pub best: Option<(Spot, bool)>,
}
