//! The interface to a search unit: the FPGA's hardware, or its model, which searches whole subtrees
//! by itself. The *host* is the software that gives it those jobs.

use super::node::{Node, NodeResult};
use super::pruning::PruningTables;
use crate::eval::Weights;
use crate::game::{Rules, Spot, Stone};
use crate::position::Scorer;

/// With hardware, subtrees of at most this many plies are handed to the search unit.
pub const BOARD_HANDOFF: u32 = 63;

/// Whether a unit's wins, losses and lists of moves are true. In renju it takes a double three for a
/// foul even if one of the threes could never be opened.
#[inline(always)]
pub(crate) fn unit_knows_fouls(rules: Rules) -> bool {
    !rules.rule().has_fouls(Stone::Black)
}

/// A subtree to search, rooted at the position that the unit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    /// The side, window and depth.
    pub node: Node,
    /// The most nodes to search.
    pub budget: u32,
}

/// What the host knows about the first move of a [`Job`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstMove {
    /// Nothing: the unit chooses.
    Any,
    /// The host's hash move, which overrides that of the unit's own table.
    Hash {
        /// Where.
        spot: Spot,
        /// Whether it makes a four.
        four: bool,
    },
    /// The job's node is the root, and the host has searched this move. The unit searches the
    /// others as the root would, with no cutoff by evaluation or by transposition table.
    Searched {
        /// Where.
        spot: Spot,
    },
}

/// The result of a [`Job`]. The default is that of a job which never ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JobResult {
    /// The score and the best move, unless the search was cut short.
    pub found: Option<NodeResult>,
    /// Nodes searched.
    pub nodes: u32,
    /// Whether the best move makes a four.
    pub best_is_four: bool,
    /// A checksum of every evaluation in order, by which even unfinished searches can be compared.
    /// The driver reads it only in a self-check.
    pub digest: u32,
}

/// A [`Scorer`] that also searches. It always evaluates with the small network, has its own
/// transposition table, and in renju knows only [plain fouls](crate::Position::with_plain_fouls).
///
/// Its methods never fail. After a fault they return harmless answers at once, and
/// [`SearchUnit::fault`] tells the caller to discard the result.
pub trait SearchUnit: Scorer + Send {
    /// Loads `weights` and their rules, and empties the board and the transposition table.
    fn load(&mut self, weights: &Weights);

    /// Replaces the pruning tables, which start as those of the default tuning.
    fn set_pruning(&mut self, tables: &PruningTables);

    /// Empties the transposition table.
    fn clear(&mut self);

    /// Starts a new generation of the transposition table, so that older entries are replaced
    /// first.
    fn new_generation(&mut self);

    /// Runs `job` and leaves the position as it was. `abort` is polled from time to time.
    fn search(&mut self, job: Job, first: FirstMove, abort: &mut dyn FnMut() -> bool) -> JobResult;

    /// Runs `job` with a small, emptied part of the transposition table, so that the result
    /// depends on no earlier search and can be compared with the model's. It gives `None` after a
    /// fault.
    fn self_check(&mut self, job: Job, first: FirstMove) -> Option<JobResult>;

    /// The transposition table's move for the position. After a key collision it may be illegal.
    fn hash_move(&mut self) -> Option<Spot>;

    /// What has gone wrong with the hardware, if anything.
    fn fault(&self) -> Option<String>;
}
