//! The accelerator's clock rate, which the Quartus build chooses.

use std::time::Duration;

use gomoku_registers::system::*;
use gomoku_registers::{Bus, BusError, CLOCK_HZ};

/// The accelerator's clock to the nearest MHz, as the design counts it against the board's; 0 if it
/// has stopped. It takes 160 µs.
pub fn clock_mhz(bus: &dyn Bus) -> Result<u32, BusError> {
    // Two gate times hold one whole measurement, even just after power-on.
    bus.wait(Duration::from_secs(2) * CLOCK_GATE_CYCLES / CLOCK_HZ)?;
    let units = ACCELERATOR_CLOCK_RATE.get(bus.read(ACCELERATOR_CLOCK.address)?);
    Ok((units * CLOCK_UNIT_HZ + 500_000) / 1_000_000)
}
