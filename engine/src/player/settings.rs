//! The engine's settings, and its summary of a move.

use serde::{Deserialize, Serialize};

use super::level::Level;
use super::style::Style;
use crate::eval::{LargeWeights, Weights};
use crate::game::Point;
use crate::pattern::Threat;
use crate::search::Tuning;

/// Which network the search in software uses. A search unit always has the small one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum NetworkChoice {
    /// [`LargeWeights::shipped`] for the strongest level. Other levels take the small one, and so
    /// does an engine with hardware or its model, a handoff, board time, or [`Settings::weights`] for
    /// the game.
    #[default]
    Strongest,
    /// The small one.
    Small,
    /// This one, for games under its rules and at any level.
    Large(LargeWeights),
}

/// How an [`Engine`](crate::Engine) plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Search threads, from 1 to [`Settings::MAX_THREADS`]. Only one is reproducible.
    pub threads: usize,
    /// The size of the transposition table.
    pub hash_bytes: usize,
    /// The small network or table for games under its rules. Other games take
    /// [`Weights::shipped_network`].
    pub weights: Option<Weights>,
    /// Whether a large network takes their place.
    pub network: NetworkChoice,
    /// Playing strength.
    pub level: Level,
    /// Playing style.
    pub style: Style,
    /// Fixes every random choice. With `None` the engine varies its play.
    pub seed: Option<u64>,
    /// Subtrees of at most this many plies go to the search unit, or with no hardware to its model.
    /// Zero keeps them in software. `None` is [`BOARD_HANDOFF`](crate::BOARD_HANDOFF) with hardware
    /// and zero without.
    pub handoff: Option<u32>,
    /// Pruning and reductions.
    pub tuning: Tuning,
}

impl Settings {
    /// The most threads that a search starts.
    pub const MAX_THREADS: usize = crate::search::MAX_THREADS;

    /// Unless it is told otherwise, the board's ARM plays with the small network, which fits its caches.
    pub(super) fn for_board(self) -> Self {
        match self.network {
            NetworkChoice::Strongest => Self { network: NetworkChoice::Small, ..self },
            _ => self,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_bytes: 16 << 20,
            weights: None,
            network: NetworkChoice::default(),
            level: Level::default(),
            style: Style::default(),
            seed: None,
            handoff: None,
            tuning: Tuning::default(),
        }
    }
}

/// A move as the policy and the patterns see it, before any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveInfo {
    /// The move.
    pub point: Point,
    /// The policy score, 1 to 126.
    pub score: u8,
    /// What the side to move would threaten there.
    pub own: Threat,
    /// What the other side would.
    pub foe: Threat,
}
