//! What the threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use super::board_clock::BoardClock;
use super::node::Node;
use super::pruning::PruningTables;
use super::search_unit::{FirstMove, JobResult};
use super::transposition::TranspositionTable;
use crate::game::{Spot, Stone};

/// A job that the search unit has run, kept so that the self-check can repeat it.
pub(crate) struct JobRecord {
    /// The stones from the root to the job's node.
    pub path: Vec<(Spot, Stone)>,
    pub node: Node,
    pub first: FirstMove,
    pub result: JobResult,
}

/// The tables and limits of one search, and its progress.
pub(crate) struct SharedState<'a> {
    pub tt: &'a TranspositionTable,
    pub pruning: &'a PruningTables,
    /// The caller's request to stop.
    pub stop: &'a AtomicBool,
    pub deadline: Option<Instant>,
    /// Replaces `deadline` in a search in board time.
    pub clock: Option<&'a BoardClock>,
    pub node_limit: u64,
    /// The nodes of all threads. Each adds its own only when it checks the limits.
    pub nodes: AtomicU64,
    /// Set when the main thread has finished, to stop the helpers.
    pub done: AtomicBool,
}

impl<'a> SharedState<'a> {
    /// With no limit on time.
    pub fn new(
        tt: &'a TranspositionTable,
        pruning: &'a PruningTables,
        stop: &'a AtomicBool,
        node_limit: u64,
    ) -> Self {
        let (nodes, done) = Default::default();
        Self { tt, pruning, stop, deadline: None, clock: None, node_limit, nodes, done }
    }

    /// The same, to end at `deadline` or by `clock`.
    pub fn timed(self, deadline: Option<Instant>, clock: Option<&'a BoardClock>) -> Self {
        Self { deadline, clock, ..self }
    }

    pub fn must_stop(&self, thread: usize) -> bool {
        self.clock.is_some_and(|clock| clock.is_up(thread))
            || self.stop.load(Relaxed)
            || self.done.load(Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
