//! What a hash table remembers of a position.

use crate::{Score, Spot};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    /// Both.
    Exact = 3,
}

/// The result of an earlier search of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// With any distance to the end counted from this position.
    pub score: Score,
    /// What the score proves.
    pub bound: Bound,
    /// In quarter plies, 1 to 255.
    pub depth: i32,
    /// The best move, and whether it makes a four.
    pub best: Option<(Spot, bool)>,
}
