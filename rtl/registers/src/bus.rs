//! The way to the registers, whether they are in the fabric or in a simulation.

use std::sync::Arc;
use std::time::Duration;

/// Why the hardware could not be used.
#[derive(Debug, thiserror::Error)]
pub enum BusError {
    /// The address is not a word that this bus reaches.
    #[error("the bus has no word at address {0:#x}")]
    Address(u32),
    /// A poll gave up.
    #[error("the hardware did not finish {0} in time")]
    Timeout(&'static str),
    /// The transport failed, or the hardware is not what it should be.
    #[error("{0}")]
    Fault(String),
}

/// Aligned 32-bit accesses, at byte offsets from the start of the bridge.
///
/// Simulated time passes only inside these calls, so a driver pays in simulation for exactly what
/// it would pay for on the board.
pub trait Bus: Send + Sync {
    /// Reads one word.
    fn read(&self, address: u32) -> Result<u32, BusError>;

    /// Writes one word.
    fn write(&self, address: u32, value: u32) -> Result<(), BusError>;

    /// Lets the fabric run for `time` with no access.
    fn wait(&self, time: Duration) -> Result<(), BusError>;
}

/// A cheap handle on a bus. The display and each search thread hold one and keep to their own page.
pub type SharedBus = Arc<dyn Bus>;
