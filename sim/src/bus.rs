//! A model behind the [`Bus`] trait.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gomoku_bench::{AxiMaster, Design, Master, Model, PageMaster};
use gomoku_registers::{ACCESS_CYCLES, Bus, BusError, CLOCK_HZ};

/// A [`Bus`] that threads can share. The model runs only inside its calls.
pub struct SimulatedBus<M> {
    master: Mutex<M>,
    accesses: AtomicU64,
}

impl<M: Master> SimulatedBus<M> {
    /// Puts `master` behind the bus.
    pub fn new(master: M) -> Self {
        Self { master: Mutex::new(master), accesses: AtomicU64::new(0) }
    }

    /// The master, and through it the model's other pins.
    pub fn master(&self) -> MutexGuard<'_, M> {
        self.master.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads and writes so far.
    pub fn accesses(&self) -> u64 {
        self.accesses.load(Ordering::Relaxed)
    }

    /// Fabric cycles so far.
    pub fn cycles(&self) -> u64 {
        self.master().model().cycles()
    }

    fn access(&self, address: u32, value: Option<u32>) -> Result<u32, BusError> {
        if !address.is_multiple_of(4) {
            return Err(BusError::Address(address));
        }
        self.accesses.fetch_add(1, Ordering::Relaxed);
        self.master().access(address, value)
    }
}

impl<M: Master> Bus for SimulatedBus<M> {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        self.access(address, None)
    }

    fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        self.access(address, Some(value)).map(drop)
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        let cycles = (time.as_nanos() * u128::from(CLOCK_HZ)).div_ceil(1_000_000_000);
        self.master().model().run(cycles as u64);
        Ok(())
    }
}

/// One page on its own, as a bus.
pub type PageBus = SimulatedBus<PageMaster>;

impl PageBus {
    /// A design whose `PagePort` is named `bus`, at address `base`, with the board's timing.
    pub fn page(design: &'static Design, base: u32) -> Self {
        Self::new(PageMaster::new(Model::new(design), base, ACCESS_CYCLES))
    }

    /// A bus that follows one access with the next at once, which no real bridge can do.
    pub fn fast(model: Model, base: u32) -> Self {
        Self::new(PageMaster::new(model, base, 2))
    }
}

/// The whole design behind its AXI port.
pub type Core = SimulatedBus<AxiMaster>;

#[cfg(feature = "benches")]
impl Core {
    /// `gomoku_core` at power-on, with no key pressed.
    pub fn power_on() -> Self {
        let mut model = Model::new(&crate::designs::GOMOKU_CORE);
        model.drive("key_n", 0xf_u8);
        Self::new(AxiMaster::new(model))
    }
}
