//! The protocol over a serial line that is also the board's console.
//!
//! Kernel messages, prompts and echoes may land anywhere, even inside a packet, so packets carry a
//! checksum and are repeated until acknowledged. An empty line, which the protocol never sends,
//! marks the end of a side's stream.

mod board;
mod channel;
mod packet;
mod port;
mod relay;

pub use board::serve;
pub use port::Port;
pub use relay::relay;

/// The speed of the DE1-SoC's console.
pub const DEFAULT_BAUD: u32 = 115_200;
