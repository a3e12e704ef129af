//! From the bridge's AXI3 port, or an Avalon one, to the register pages.

mod avalon;
mod axi;
mod crossing;
mod decoder;
#[expect(missing_docs, reason = "the derived `join` methods have none")]
mod port;

pub(crate) use avalon::AvalonMaster;
pub use avalon::{AvalonMasterPort, AvalonPort, AvalonSlave};
pub use axi::{AxiPort, AxiSlave};
pub use crossing::ClockCrossing;
pub(crate) use decoder::AddressDecoder;
pub use port::*;
