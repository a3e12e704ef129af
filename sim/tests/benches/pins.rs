//! The other pins of a design that is behind a bus.

use gomoku_bench::Master;
use gomoku_sim::SimulatedBus;

/// Drives an input, and runs for so many cycles. The input keeps its value afterwards.
pub fn drive(bus: &SimulatedBus<impl Master>, name: &str, value: u32, cycles: u64) {
    let mut master = bus.master();
    master.model().drive(name, value);
    master.model().run(cycles);
}

pub fn get(bus: &SimulatedBus<impl Master>, name: &str) -> u64 {
    bus.master().model().read(name)
}
