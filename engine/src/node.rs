//! A position to search, with its window and depth.

use crate::{Score, Stone};

/// Depths count quarter plies, so that a forcing move can cost less than a quiet one.
pub const PLY: i32 = 4;

/// A position to search: the one the scorer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// Who is to move.
    pub side: Stone,
    /// Stones played since the root, up to [`MAX_PLY`](crate::MAX_PLY).
    pub ply: i32,
    /// In quarter plies, up to 255. From zero down only fours are played.
    pub depth: i32,
    /// Scores up to this are all the same to the caller.
    pub alpha: Score,
    /// Scores from this up are too.
    pub beta: Score,
}

impl Node {
    /// With the widest window.
    pub(crate) fn root(side: Stone, plies: u32) -> Self {
        let (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
        Self { side, ply: 0, depth: plies as i32 * PLY, alpha, beta }
    }

    pub(crate) fn is_scout(&self) -> bool {
        self.beta.0 - self.alpha.0 == 1
    }

    pub(crate) fn child(&self, depth: i32, alpha: Score, beta: Score) -> Self {
        Self { side: !self.side, ply: self.ply + 1, depth, alpha: -beta, beta: -alpha }
    }
}
