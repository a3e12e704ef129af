//! Board time: an estimate, made on a PC, of how long a search would take on the DE1-SoC board,
//! whose ARM processor drives the FPGA.
//!
//! It is the fabric's cycles at its clock, plus 0.42 µs a bus access, plus the ARM's instructions at
//! 0.8 a cycle and 800 MHz. Threads run in parallel, and nothing within a thread overlaps.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::request::MAX_THREADS;

/// The ARM build's mean instructions for a node in software, counted under QEMU.
/// `docs/search-unit.md` has the commands.
pub const ARM_NODE_INSTRUCTIONS: u64 = 5_300;
/// The same with the large network.
pub(crate) const ARM_LARGE_NODE_INSTRUCTIONS: u64 = 28_600;
/// 0.8 instructions a cycle at 800 MHz.
const ARM_INSTRUCTIONS_PER_MICROSECOND: u64 = 640;

/// The time that one ARM core takes to search so many nodes with the small network.
pub fn arm_time(nodes: u64) -> Duration {
    instruction_time(nodes * ARM_NODE_INSTRUCTIONS)
}

pub(crate) fn instruction_time(instructions: u64) -> Duration {
    Duration::from_nanos(instructions * 1000 / ARM_INSTRUCTIONS_PER_MICROSECOND)
}

/// How far a thread may get ahead of the slowest, in nanoseconds of board time. It bounds how early
/// one thread can see another's entries in the transposition table.
const MAX_SKEW: u64 = 500_000;

/// A simulated clock for each of an engine's threads. It advances only when the thread is charged
/// for work, and a thread that gets ahead sleeps, so a loaded PC gives the same estimate as an idle
/// one.
pub struct BoardClock {
    nanoseconds: [AtomicU64; MAX_THREADS],
    limit: AtomicU64,
    /// Each thread's time as it last published it, for the others to wait on. `None` once it has
    /// ended.
    published: Mutex<Vec<Option<u64>>>,
    progress_made: Condvar,
}

/// A guard for a running thread. The other threads wait for it until this is dropped.
pub(crate) struct ActiveThread<'a>(&'a BoardClock, usize);

impl Default for BoardClock {
    fn default() -> Self {
        Self {
            nanoseconds: std::array::from_fn(|_| AtomicU64::new(0)),
            limit: AtomicU64::new(u64::MAX),
            published: Mutex::default(),
            progress_made: Condvar::new(),
        }
    }
}

impl BoardClock {
    /// The time that `thread` has spent on this search. Thread 0 drives the search unit.
    pub fn now(&self, thread: usize) -> Duration {
        Duration::from_nanos(self.nanoseconds[thread].load(Relaxed))
    }

    /// What `thread` has left.
    pub fn left(&self, thread: usize) -> Duration {
        Duration::from_nanos(self.limit.load(Relaxed)).saturating_sub(self.now(thread))
    }

    /// Charges `thread` for some work.
    pub fn spend(&self, thread: usize, time: Duration) {
        self.nanoseconds[thread].fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// Resets the clocks for a new search.
    pub(crate) fn start(&self, threads: usize, limit: Option<Duration>) {
        self.nanoseconds.iter().for_each(|time| time.store(0, Relaxed));
        let limit = limit.and_then(|limit| limit.as_nanos().try_into().ok());
        self.limit.store(limit.unwrap_or(u64::MAX), Relaxed);
        *self.published() = vec![Some(0); threads.clamp(1, MAX_THREADS)];
    }

    /// Lets thread 0 do `work` with no limit, and does not charge it.
    pub(crate) fn unmetered<T>(&self, work: impl FnOnce() -> T) -> T {
        self.limit.store(u64::MAX, Relaxed);
        let (before, result) = (self.nanoseconds[0].load(Relaxed), work());
        self.nanoseconds[0].store(before, Relaxed);
        result
    }

    pub(crate) fn activate(&self, thread: usize) -> ActiveThread<'_> {
        ActiveThread(self, thread)
    }

    /// Waits for the other threads to catch up, and says whether `thread`'s time is up: at the
    /// limit, or when thread 0 has its answer.
    pub(crate) fn is_up(&self, thread: usize) -> bool {
        let now = self.nanoseconds[thread].load(Relaxed);
        let mut published = self.published();
        if published[thread].is_some_and(|last| now >= last + MAX_SKEW / 2) {
            published[thread] = Some(now);
            self.progress_made.notify_all();
            let ahead =
                |all: &mut Vec<Option<u64>>| all.iter().flatten().any(|t| t + MAX_SKEW < now);
            published = self
                .progress_made
                .wait_while(published, ahead)
                .unwrap_or_else(PoisonError::into_inner);
        }
        now >= self.limit.load(Relaxed) || thread != 0 && published[0].is_none()
    }

    fn published(&self) -> MutexGuard<'_, Vec<Option<u64>>> {
        self.published.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for ActiveThread<'_> {
    fn drop(&mut self) {
        self.0.published()[self.1] = None;
        self.0.progress_made.notify_all();
    }
}
