//! What a window is worth to a move on its empty point.

/// A window in which the move blocks a five. It is above any 20 windows that hold fewer stones.
pub const BLOCK: u32 = 0x2000;
/// A window in which the move makes five. It is above any 20 others.
pub const FIVE: u32 = 0x4_0000;

/// By the mover's stones in a window that holds none of the opponent's.
pub const ATTACK: [u32; 5] = [1, 0x6, 0x28, 0x100, FIVE];
/// By the opponent's stones, from 1 to 4, in a window that holds none of the mover's.
pub const DEFENCE: [u32; 4] = [0x4, 0x18, 0xc0, BLOCK];

const _: () = assert!(20 * ATTACK[3] + 1 < BLOCK && DEFENCE[2] <= ATTACK[3]);
const _: () = assert!(20 * BLOCK + 1 < FIVE && 20 * FIVE < 1 << super::SCORE_BITS);
