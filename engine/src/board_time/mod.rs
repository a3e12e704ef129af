//! Board time: an estimate of how long a search would take on the DE1-SoC, made with no board.
//!
//! It is the fabric's cycles at 50 MHz, plus 0.42 µs a bus access, plus the ARM's instructions at
//! 0.8 a cycle and 800 MHz. Threads run side by side; nothing within a thread overlaps.

mod clock;
mod cycles;

use std::time::Duration;

pub use clock::BoardClock;
pub use cycles::CycleCount;

/// What the ARM build takes to search one node in software, counted under QEMU;
/// `docs/search-unit.md` has the commands.
pub const ARM_NODE_INSTRUCTIONS: u64 = 5_100;

/// 0.8 instructions a cycle at 800 MHz.
const ARM_INSTRUCTIONS_PER_MICROSECOND: u64 = 640;

/// The time that one ARM core takes over so many nodes.
pub fn arm_time(nodes: u64) -> Duration {
    Duration::from_nanos(nodes * ARM_NODE_INSTRUCTIONS * 1000 / ARM_INSTRUCTIONS_PER_MICROSECOND)
}
