//! What the threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use web_time::Instant;

use super::board_clock::BoardClock;
use super::node::Node;
use super::pruning::PruningTables;
use super::search_unit::{FirstMove, JobResult};
use super::transposition::TranspositionTable;
use crate::eval::Score;
use crate::game::{Spot, Stone};

/// A job that the search unit has run, kept so that the self-check can repeat it.
pub(crate) struct JobRecord {
    /// The stones from the root to the job's node.
    pub path: Vec<(Spot, Stone)>,
    pub node: Node,
    pub first: FirstMove,
    pub result: JobResult,
}

/// What the thread that drives the search unit and the verifier thread tell each other.
#[derive(Default)]
pub(crate) struct Mailbox {
    /// The unit's best root move so far.
    pub unit_move: Option<Spot>,
    /// The root moves that the verifier has proved to lose, each with an upper bound on its score.
    pub losses: Vec<(Spot, Score)>,
}

impl Mailbox {
    pub fn loss(&self, spot: Spot) -> Option<Score> {
        self.losses.iter().find(|&&(lost, _)| lost == spot).map(|&(_, score)| score)
    }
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
    mailbox: Mutex<Mailbox>,
}

impl<'a> SharedState<'a> {
    /// With no limit on time.
    pub fn new(
        tt: &'a TranspositionTable,
        pruning: &'a PruningTables,
        stop: &'a AtomicBool,
        node_limit: u64,
    ) -> Self {
        let (nodes, done, mailbox) = Default::default();
        Self { tt, pruning, stop, deadline: None, clock: None, node_limit, nodes, done, mailbox }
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

    pub fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
