//! A clock for each search thread, kept level with the others.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::question::MAX_THREADS;

/// How far a thread may get ahead of the slowest, in nanoseconds of board time. It bounds how early
/// one thread can see what another puts in the hash table.
const LEAD: u64 = 500_000;

/// Board time for one engine. Each thread's time passes only as it is charged for its work, and a
/// thread that gets ahead sleeps, so a loaded PC gives the same estimate as an idle one.
pub struct BoardClock {
    nanoseconds: [AtomicU64; MAX_THREADS],
    limit: AtomicU64,
    /// The time at which each thread last looked at the others; `None` once it has ended.
    posted: Mutex<Vec<Option<u64>>>,
    moved: Condvar,
}

/// A thread that the others wait for, until this is dropped.
pub(crate) struct Runner<'a>(&'a BoardClock, usize);

impl Default for BoardClock {
    fn default() -> Self {
        Self {
            nanoseconds: std::array::from_fn(|_| AtomicU64::new(0)),
            limit: AtomicU64::new(u64::MAX),
            posted: Mutex::default(),
            moved: Condvar::new(),
        }
    }
}

impl BoardClock {
    /// How much `thread` has spent on this decision. Thread 0 has the accelerator.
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

    pub(crate) fn start(&self, threads: usize, limit: Option<Duration>) {
        self.nanoseconds.iter().for_each(|time| time.store(0, Relaxed));
        let limit = limit.and_then(|limit| limit.as_nanos().try_into().ok());
        self.limit.store(limit.unwrap_or(u64::MAX), Relaxed);
        *self.posted() = vec![Some(0); threads.clamp(1, MAX_THREADS)];
    }

    /// Lets thread 0 do `work` with no limit, and does not charge it.
    pub(crate) fn unmetered<T>(&self, work: impl FnOnce() -> T) -> T {
        self.limit.store(u64::MAX, Relaxed);
        let (before, result) = (self.nanoseconds[0].load(Relaxed), work());
        self.nanoseconds[0].store(before, Relaxed);
        result
    }

    pub(crate) fn runner(&self, thread: usize) -> Runner<'_> {
        Runner(self, thread)
    }

    /// Waits for the other threads to catch up, and says whether `thread`'s time is up: at the
    /// limit, or when thread 0 has its answer.
    pub(crate) fn is_up(&self, thread: usize) -> bool {
        let now = self.nanoseconds[thread].load(Relaxed);
        let mut posted = self.posted();
        if posted[thread].is_some_and(|last| now >= last + LEAD / 2) {
            posted[thread] = Some(now);
            self.moved.notify_all();
            let ahead = |all: &mut Vec<Option<u64>>| all.iter().flatten().any(|t| t + LEAD < now);
            posted = self.moved.wait_while(posted, ahead).unwrap_or_else(PoisonError::into_inner);
        }
        now >= self.limit.load(Relaxed) || thread != 0 && posted[0].is_none()
    }

    fn posted(&self) -> MutexGuard<'_, Vec<Option<u64>>> {
        self.posted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        self.0.posted()[self.1] = None;
        self.0.moved.notify_all();
    }
}
