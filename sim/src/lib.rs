//! The exported Verilog under Verilator.
//!
//! A [`Model`] is one of the [`designs`] with its pins. A [`Bridge`] makes a model into a
//! [`Bus`](gomoku_registers::Bus). To add a design, add a line to `build/main.rs`.

mod axi;
mod bridge;
mod model;
mod monitor;
mod screen;
mod waveform;

pub use axi::{AxiMaster, Burst, BurstKind, Core};
pub use bridge::{Bridge, Master, PageBus, PageMaster};
pub use gomoku_registers::ACCESS_CYCLES;
pub use model::{Design, Model, Pin};
pub use monitor::{Monitor, Sample};
pub use screen::Screen;
pub use waveform::failure_path;

/// The Verilated modules.
pub mod designs {
    use std::ffi::c_void;

    use crate::Design;

    include!(concat!(env!("OUT_DIR"), "/designs.rs"));
}
