//! From the bridge's AXI3 port to the register pages.

mod axi;
#[expect(missing_docs, reason = "the derived `join` methods have none")]
mod port;
mod router;

pub use axi::{AxiPort, AxiSlave};
pub use port::{PageMaster, PagePort};
pub(crate) use router::Router;
