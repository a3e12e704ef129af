//! A search's inputs and its result.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::eval::Score;
use crate::game::Point;

/// The most threads that a search starts.
pub(crate) const MAX_THREADS: usize = 64;

/// Which moves an analysis looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// This many of the best moves.
    Best(usize),
    /// Every legal move, to tell those that lose from those that may hold.
    Defences,
    /// This many of the moves whose scores are nearest to a target. Zero balances an opening.
    Nearest(Score, usize),
}

/// A request for several principal variations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MultiPv {
    /// Which moves are wanted.
    pub aim: Aim,
    /// Points that the side to move may not start with.
    pub excluded: Vec<Point>,
}

impl From<Aim> for MultiPv {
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

impl Limits {
    /// A limit on depth alone.
    pub const fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), nodes: None, time: None }
    }

    /// A limit on nodes alone.
    pub const fn nodes(count: u64) -> Self {
        Self { depth: None, nodes: Some(count), time: None }
    }

    /// One of `parts` equal shares of the nodes and the time.
    pub(crate) fn share(self, parts: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes.div_ceil(parts.into()));
        Self { nodes, time: self.time.map(|time| time / parts), ..self }
    }
}

/// A move with its score and principal variation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchResult {
    /// The move.
    pub best: Point,
    /// For the side to move.
    pub score: Score,
    /// The iteration that chose the move.
    pub depth: u32,
    /// Stones played and scored.
    pub nodes: u64,
    /// The principal variation, starting with `best`.
    pub pv: Vec<Point>,
}
