//! Plays the console's sounds on a PC. On the board, [`Sound::play`] has the fabric do it.

mod speaker;

pub use gomoku_tunes::*;
pub use speaker::Speaker;
