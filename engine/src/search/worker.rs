//! One search thread: its accelerator, its share of the limits, and the hand-off between them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use super::table::SharedTable;
use super::watch::Watch;
use crate::{
    Accelerator, Answer, BoardClock, Found, Job, Lead, MAX_PLY, Node, PLY, Spot, Stone, arm_time,
};

/// Nodes between looks at the clock: under a millisecond on the board's ARM.
const CHECK_PERIOD: u64 = 256;

/// The search ran out of nodes or time.
pub(crate) struct Stopped;

/// A job that the unit was given, and the stones from the root to it.
pub(crate) struct HandOff {
    pub path: Vec<(Spot, Stone)>,
    pub node: Node,
    pub lead: Lead,
    pub found: Option<Found>,
}

/// What the threads of one search have in common.
pub(crate) struct Team<'a> {
    pub table: &'a SharedTable,
    /// The caller's signal.
    pub stop: &'a AtomicBool,
    /// Set when any thread has ended, to end the others.
    pub done: AtomicBool,
    pub deadline: Option<Instant>,
    /// Keeps the time in place of `deadline`, for a search in board time.
    pub clock: Option<&'a BoardClock>,
    pub node_limit: u64,
    /// Lags each thread's own count by up to [`CHECK_PERIOD`].
    pub nodes: AtomicU64,
    /// The hand-off that took the most nodes.
    pub sample: &'a Mutex<Option<HandOff>>,
    pub watch: &'a Watch,
}

impl Team<'_> {
    fn must_stop(&self, thread: usize) -> bool {
        self.clock.is_some_and(|clock| clock.is_up(thread))
            || self.stop.load(Relaxed)
            || self.done.load(Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

pub(crate) struct Worker<'a, A: ?Sized> {
    pub accelerator: &'a mut A,
    team: &'a Team<'a>,
    thread: usize,
    /// Nodes of at most this depth go to the accelerator's search unit.
    handoff_depth: i32,
    /// Nodes not yet added to the team's count.
    unreported: u64,
    /// How many of those there may be before the limits are looked at again.
    allowance: u64,
    /// The stone that leads to each ply. The root has none.
    pub path: [(Spot, Stone); MAX_PLY as usize + 1],
    /// The most nodes that one hand-off has taken.
    largest_job: u32,
    /// The unit's move when this helper last looked. It stops when that changes.
    followed: Option<Spot>,
}

impl<'a, A: Accelerator + ?Sized> Worker<'a, A> {
    /// With a `handoff` of zero plies the search stays in software throughout.
    pub fn new(accelerator: &'a mut A, team: &'a Team<'a>, thread: usize, handoff: u32) -> Self {
        let handoff_depth = if handoff == 0 { i32::MIN } else { handoff.min(255) as i32 * PLY };
        let path = [(Spot(0), Stone::Black); MAX_PLY as usize + 1];
        Self {
            accelerator,
            team,
            thread,
            handoff_depth,
            unreported: 0,
            allowance: 0,
            path,
            largest_job: 0,
            followed: None,
        }
    }

    /// Adds this thread's nodes to the team's, and returns the total.
    pub fn report_nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.unreported);
        self.allowance = 0;
        if let Some(clock) = self.team.clock {
            clock.spend(self.thread, arm_time(own));
        }
        self.team.nodes.fetch_add(own, Relaxed) + own
    }

    /// How many more nodes the team may search.
    #[cold]
    fn check_limits(&mut self) -> Result<u64, Stopped> {
        let left = self.team.node_limit.saturating_sub(self.report_nodes());
        let is_stale = self.followed.is_some() && self.followed != self.team.watch.lead();
        let must_stop = self.team.must_stop(self.thread) || self.accelerator.fault().is_some();
        if left == 0 || must_stop || is_stale {
            return Err(Stopped);
        }
        self.allowance = left.min(CHECK_PERIOD);
        Ok(left)
    }

    pub fn table(&self) -> &'a SharedTable {
        self.team.table
    }

    /// Counts the stone about to be played, or refuses it.
    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.unreported >= self.allowance {
            self.check_limits()?;
        }
        self.unreported += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn hands_off(&self, node: &Node) -> bool {
        node.depth <= self.handoff_depth
    }

    pub fn has_unit(&self) -> bool {
        self.handoff_depth > 0
    }

    pub fn watch(&self) -> &'a Watch {
        self.team.watch
    }

    /// Tells the helpers of a new best move, if it is the unit's.
    pub fn announce(&self, spot: Spot) {
        if self.has_unit() {
            self.team.watch.announce(spot);
        }
    }

    /// The unit's best move. The search is stopped as soon as it has another.
    pub fn follow_lead(&mut self) -> Option<Spot> {
        self.followed = self.team.watch.lead();
        self.followed
    }

    /// The node's value, and whether its best move makes a four.
    pub fn search_in_unit(&mut self, node: Node, lead: Lead) -> Result<(Found, bool), Stopped> {
        let budget = self.check_limits()?.try_into().unwrap_or(u32::MAX);
        let (team, thread, job) = (self.team, self.thread, Job { node, budget });
        let Answer { verdict, best_is_four, .. } =
            self.accelerator.search_with(job, lead, &mut || team.must_stop(thread));
        team.nodes.fetch_add(verdict.nodes.into(), Relaxed);
        self.allowance = 0;
        if verdict.nodes > self.largest_job
            && let Ok(mut sample) = team.sample.lock()
        {
            self.largest_job = verdict.nodes;
            let path = self.path[1..=node.ply as usize].to_vec();
            *sample = Some(HandOff { path, node, lead, found: verdict.found });
        }
        Ok((verdict.found.ok_or(Stopped)?, best_is_four))
    }
}
