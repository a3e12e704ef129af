//! Counts the fabric's nodes from the traffic on its page.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gomoku_registers::accelerator::{NODES, START, STEP, STEP_LIFT};
use gomoku_registers::{Bus, BusError, SharedBus};

/// A bus that counts the stones which the fabric plays: the host's, and the search unit's by its
/// own counter. The search's count is a little less, as it leaves out setting up and self-checks.
pub struct NodeCounter {
    bus: SharedBus,
    settled: AtomicU64,
    /// `NODES` as last read. It is final only when the next search starts.
    in_latest_search: AtomicU64,
}

impl NodeCounter {
    /// Counts from now on `bus`.
    pub fn new(bus: SharedBus) -> Self {
        Self { bus, settled: 0.into(), in_latest_search: 0.into() }
    }

    /// The stones so far.
    pub fn nodes(&self) -> u64 {
        self.settled.load(Relaxed) + self.in_latest_search.load(Relaxed)
    }
}

impl Bus for NodeCounter {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        let word = self.bus.read(address)?;
        if address == NODES.address {
            self.in_latest_search.store(word.into(), Relaxed);
        }
        Ok(word)
    }

    fn write(&self, address: u32, word: u32) -> Result<(), BusError> {
        if address == START.address {
            self.settled.fetch_add(self.in_latest_search.swap(0, Relaxed), Relaxed);
        } else if address == STEP.address && STEP_LIFT.get(word) == 0 {
            self.settled.fetch_add(1, Relaxed);
        }
        self.bus.write(address, word)
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        self.bus.wait(time)
    }
}
