//! How the engine is to play, and what it sees in a move.

use serde::{Deserialize, Serialize};

use super::{Level, Style};
use crate::{Point, Threat, Tuning, Weights};

/// How an [`Engine`](super::Engine) plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Search threads, from 1 to [`Settings::MAX_THREADS`]. Only one is reproducible.
    pub threads: usize,
    /// The size of the shared hash table.
    pub hash_bytes: usize,
    /// Used for games under their rules; other games, or `None`, take [`Weights::strongest`].
    pub weights: Option<Weights>,
    /// Playing strength.
    pub level: Level,
    /// Playing manner.
    pub style: Style,
    /// Fixes every random choice. With `None` the engine varies its play.
    pub seed: Option<u64>,
    /// Subtrees of at most this many plies go to the accelerator's search unit; zero keeps them in
    /// software. `None` is [`BOARD_HANDOFF`](crate::BOARD_HANDOFF) on hardware and zero on the model.
    pub handoff: Option<u32>,
    /// Pruning and reductions.
    pub tuning: Tuning,
}

impl Settings {
    /// The most threads that a search starts.
    pub const MAX_THREADS: usize = crate::question::MAX_THREADS;
    /// The most memory that each takes besides the hash table, under any rules.
    pub const BYTES_PER_THREAD: usize = 8 << 20;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_bytes: 16 << 20,
            weights: None,
            level: Level::default(),
            style: Style::default(),
            seed: None,
            handoff: None,
            tuning: Tuning::default(),
        }
    }
}

/// What a move offers before any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prospect {
    /// The move.
    pub point: Point,
    /// The accelerator's move score, 1 to 126.
    pub score: u8,
    /// What the side to move would threaten there.
    pub own: Threat,
    /// What the other side would.
    pub foe: Threat,
}
