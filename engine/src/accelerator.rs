//! The fabric as the search sees it: a [`Scorer`] that can also search the last plies by itself.

use crate::{Node, Rule, Rules, Score, Scorer, Spot, Weights};

/// Subtrees of at most this many plies go to the fabric's search unit.
pub const BOARD_HANDOFF: u32 = 16;

/// Whether the fabric knows these rules.
pub fn fabric_serves(rules: Rules) -> bool {
    matches!(rules.rule(), Rule::Freestyle | Rule::Standard)
        && rules.win() == 5
        && rules.size() <= Spot::NARROW_SIZE
}

/// A subtree to search, rooted at the position that the accelerator holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    /// The side, window and depth.
    pub node: Node,
    /// The most stones to play.
    pub budget: u32,
}

/// What came of a [`Job`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The score and the move that gave it, unless the search was cut short.
    pub found: Option<Found>,
    /// Stones played.
    pub nodes: u32,
}

/// The value of a node: exact inside its window, a bound outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// For the side to move.
    pub score: Score,
    /// The last move that raised alpha, if any did.
    pub best: Option<Spot>,
}

/// A scorer with a search unit. Its methods never fail: after a fault they return harmless answers
/// at once, and [`Accelerator::fault`] tells the caller to discard the result.
pub trait Accelerator: Scorer + Send {
    /// Empties the board and the hash table, and takes up `weights` and their rules.
    fn load(&mut self, weights: &Weights);

    /// Empties the hash table.
    fn forget(&mut self);

    /// Runs `job` and leaves the position as it was. `abort` is asked from time to time.
    fn search(&mut self, job: Job, abort: &mut dyn FnMut() -> bool) -> Verdict;

    /// What has gone wrong with the hardware, if anything.
    fn fault(&self) -> Option<String> {
        None
    }
}
