//! Plays the console's sounds on a PC. On the board, [`Sound::play`] has the fabric do it.

mod speaker;

use gomoku_tunes::{SAMPLE_HZ, Sound};
pub use speaker::Speaker;
