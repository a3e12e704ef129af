//! A model behind the [`Bus`] trait.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gomoku_registers::{
    ACCESS_CYCLES, Bus, BusError, CLOCK_HZ, NO_ANSWER, PAGE_BYTES, PAGE_TIMEOUT_CYCLES,
};

use crate::{Design, Model, Pin};

/// Drives single accesses into a model's port.
pub trait Master: Send {
    /// Writes `value`, or reads if there is none.
    fn access(&mut self, address: u32, value: Option<u32>) -> Result<u32, BusError>;

    /// The model.
    fn model(&mut self) -> &mut Model;
}

/// A [`Bus`] that threads can share. The model runs only inside its calls.
pub struct Bridge<M> {
    master: Mutex<M>,
    accesses: AtomicU64,
}

impl<M: Master> Bridge<M> {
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

impl<M: Master> Bus for Bridge<M> {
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
pub type PageBus = Bridge<PageMaster>;

impl PageBus {
    /// A design whose `PagePort` is named `bus`, at address `base`, with the board's timing.
    pub fn page(design: &'static Design, base: u32) -> Self {
        Self::new(PageMaster::new(Model::new(design), base, ACCESS_CYCLES))
    }
}

/// Stands in for the AXI slave in front of one page.
pub struct PageMaster {
    model: Model,
    base: u32,
    /// Idle cycles before the strobe, and again after the answer.
    travel: [u64; 2],
    pins: [Pin; 6],
}

impl PageMaster {
    /// Drives the port named `bus`. An access that is answered at once takes `access_cycles`, but
    /// at least 2.
    pub fn new(model: Model, base: u32, access_cycles: u64) -> Self {
        let names = ["address", "write_data", "read", "write", "read_data", "done"];
        let pins = names.map(|name| model.pin(&format!("bus_{name}")));
        let idle = access_cycles.saturating_sub(2);
        Self { model, base, travel: [idle.div_ceil(2), idle / 2], pins }
    }
}

impl Master for PageMaster {
    fn access(&mut self, address: u32, value: Option<u32>) -> Result<u32, BusError> {
        let offset = address.wrapping_sub(self.base);
        if offset >= PAGE_BYTES {
            return Err(BusError::Address(address));
        }
        let [word, write_data, read, write, read_data, done] = self.pins;
        let (model, strobe) = (&mut self.model, if value.is_some() { write } else { read });
        model.run(self.travel[0]);
        model.set(word, offset / 4);
        model.set(write_data, value.unwrap_or(0));
        model.set(strobe, true);
        model.tick();
        model.set(strobe, false);
        model.settle();
        let answer = (0..PAGE_TIMEOUT_CYCLES).find_map(|_| {
            let answer = model.is_high(done).then(|| model.get(read_data) as u32);
            model.tick();
            answer
        });
        model.run(self.travel[1]);
        Ok(answer.unwrap_or(NO_ANSWER))
    }

    fn model(&mut self) -> &mut Model {
        &mut self.model
    }
}
