//! What a search is asked, how far it may go, and what it answers.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Point, Score};

/// The most threads that a search starts.
pub(crate) const MAX_THREADS: usize = 64;

/// Which moves an analysis looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// So many of the best.
    Best(usize),
    /// Every legal move, so that those which lose are known from those which may hold.
    Defences,
    /// So many of those whose scores are nearest to this one. Zero balances an opening.
    Nearest(Score, usize),
}

/// What to find out about a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// Which moves are wanted.
    pub aim: Aim,
    /// Points that the side to move may not start with.
    pub excluded: Vec<Point>,
}

impl From<Aim> for Question {
    fn from(aim: Aim) -> Self {
        Self { aim, excluded: Vec::new() }
    }
}

/// When a search ends. The first limit reached counts; with none it runs until it is stopped or the
/// game is decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Plies of iterative deepening.
    pub depth: Option<u32>,
    /// Stones played and scored, over all threads.
    pub nodes: Option<u64>,
    /// Time from the call.
    pub time: Option<Duration>,
}

/// The engine's choice so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thought {
    /// The move.
    pub best: Point,
    /// For the side to move.
    pub score: Score,
    /// The iteration that chose the move.
    pub depth: u32,
    /// Stones played and scored.
    pub nodes: u64,
    /// The expected play, starting with `best`.
    pub pv: Vec<Point>,
}
