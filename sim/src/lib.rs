//! The console's own designs under Verilator, compiled with the crate.
//!
//! A [`Model`] is one of the [`designs`] with its pins. A [`Bridge`] makes a model into a
//! [`Bus`](gomoku_registers::Bus). To add a design, add a line to `build/main.rs`.

mod bridge;
mod screen;

pub use bridge::{Bridge, Core, PageBus};
pub use gomoku_bench::{
    AxiMaster, Burst, BurstKind, Design, Master, Model, Monitor, PageMaster, Pin, Sample,
    UnsetBits, failure_path,
};
pub use gomoku_registers::ACCESS_CYCLES;
pub use screen::Screen;

/// The Verilated modules.
pub mod designs {
    use std::ffi::c_void;

    use gomoku_bench::{Design, Entries, Port};

    include!(concat!(env!("OUT_DIR"), "/designs.rs"));
}
