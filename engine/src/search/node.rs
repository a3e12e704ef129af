//! A node of the search tree, and its result.

use crate::eval::Score;
use crate::game::{Spot, Stone};

/// Depths count quarter plies, so that a forcing move can cost less than a quiet one.
pub const PLY: i32 = 4;

/// A fail-soft result: exact inside the node's window, and a bound outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeResult {
    /// For the side to move.
    pub score: Score,
    /// The last move that raised alpha, if any did.
    pub best: Option<Spot>,
}

/// The arguments of an alpha-beta call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// Who is to move.
    pub side: Stone,
    /// Stones played since the root, up to [`MAX_PLY`](crate::MAX_PLY).
    pub ply: i32,
    /// The remaining depth in quarter plies, up to 255. At zero or less, this is a quiescence node.
    pub depth: i32,
    /// The lower end of the window.
    pub alpha: Score,
    /// The upper end of the window.
    pub beta: Score,
}

impl Node {
    /// The root, with an infinite window.
    pub fn root(side: Stone, plies: u32) -> Self {
        let (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
        Self { side, ply: 0, depth: plies as i32 * PLY, alpha, beta }
    }

    pub(crate) fn is_null_window(&self) -> bool {
        self.beta.0 - self.alpha.0 == 1
    }

    /// The child node. `alpha` and `beta` are given from this node's side.
    pub(crate) fn child(&self, depth: i32, alpha: Score, beta: Score) -> Self {
        Self { side: !self.side, ply: self.ply + 1, depth, alpha: -beta, beta: -alpha }
    }
}
