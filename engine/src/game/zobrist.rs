//! Zobrist hashing.

use super::point::Stone;
use super::spot::Spot;

/// A pseudo-random key for each spot and colour, from SplitMix64.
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

/// The Zobrist key of one stone. A position's key is the exclusive or of its stones' keys. The
/// colours alternate, so the stones also determine the side to move.
#[inline]
pub fn zobrist_key(spot: Spot, stone: Stone) -> u64 {
    KEYS[2 * spot.index() + stone.index()]
}
