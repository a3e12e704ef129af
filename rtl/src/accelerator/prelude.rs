//! What the accelerator's blocks share, as a package is shared in SystemVerilog.

pub use super::constants::*;
pub use super::schedule::*;
pub use super::slot_delay::SlotDelay;
pub use super::types::*;
pub use super::widths::*;
pub use crate::prelude::*;
