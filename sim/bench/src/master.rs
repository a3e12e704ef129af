//! Reads and writes at a model's bus port.

use gomoku_registers::{BusError, NO_ANSWER, PAGE_BYTES, PAGE_TIMEOUT_CYCLES};

use crate::{Model, Pin};

/// Drives single accesses into a model's port.
pub trait Master: Send {
    /// Writes `value`, or reads if there is none.
    fn access(&mut self, address: u32, value: Option<u32>) -> Result<u32, BusError>;

    /// The model.
    fn model(&mut self) -> &mut Model;
}

/// Drives the bus port of one register page, as the AXI slave does in the whole design.
pub struct PageMaster {
    model: Model,
    base: u32,
    /// Idle cycles before the strobe, and again after the answer.
    idle_cycles: [u64; 2],
    pins: [Pin; 6],
}

impl PageMaster {
    /// Drives the port named `bus`. An access that is answered at once takes `access_cycles`, but
    /// at least 2.
    pub fn new(model: Model, base: u32, access_cycles: u64) -> Self {
        let names = ["address", "write_data", "read", "write", "read_data", "done"];
        let pins = names.map(|name| model.pin(&format!("bus_{name}")));
        let idle = access_cycles.saturating_sub(2);
        Self { model, base, idle_cycles: [idle.div_ceil(2), idle / 2], pins }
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
        model.run(self.idle_cycles[0]);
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
        model.run(self.idle_cycles[1]);
        Ok(answer.unwrap_or(NO_ANSWER))
    }

    fn model(&mut self) -> &mut Model {
        &mut self.model
    }
}
