//! The register map of `gomoku_core` and the [`Bus`] that reaches it.
//!
//! One table feeds the hardware's decoders, the drivers and `docs/registers.md`.

pub mod accelerator;
mod bus;
pub mod scorer;
#[cfg(unix)]
pub mod socket;
pub mod system;
mod table;
pub mod video;

pub use bus::{Bus, BusError, SharedBus};
pub use table::{Access, Field, Page, Register};

/// The fabric clock.
pub const CLOCK_HZ: u32 = 50_000_000;

/// Fabric cycles that an access takes on the board if the page answers at once: 0.42 µs.
pub const ACCESS_CYCLES: u64 = 21;

/// Bytes in a page. Each block of the design decodes one page.
pub const PAGE_BYTES: u32 = 0x2_0000;

/// Where the accelerator's page starts.
pub const ACCELERATOR_BASE: u32 = 2 * PAGE_BYTES;

/// Where the spare page starts, which is for a user's own registers.
pub const SPARE_BASE: u32 = 3 * PAGE_BYTES;

/// Bytes of the bridge that a host must map to reach every page.
pub const SPAN_BYTES: u32 = SPARE_BASE + PAGE_BYTES;

/// Cycles that a page may take over one access before the bus slave answers in its place.
pub const PAGE_TIMEOUT_CYCLES: u32 = 63;

/// What a read returns when its page did not answer in time. Unmapped addresses read as 0.
pub const NO_ANSWER: u32 = 0xFFFF_FFFF;

/// Every page, in address order.
pub const PAGES: &[Page] = &[system::PAGE, video::PAGE, accelerator::PAGE];
