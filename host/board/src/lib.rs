//! What the program touches on a real DE1-SoC: the bridge to the FPGA, the board's keys, and pads.

mod held;
mod pads;

pub use pads::Pads;
