//! The console's own designs under Verilator, compiled with the crate.
//!
//! A [`Model`](gomoku_bench::Model) is one of the [`designs`] with its pins. A [`SimulatedBus`]
//! makes a model into a [`Bus`](gomoku_registers::Bus).
//! To add a design, add a line to `build/main.rs`.

mod bus;
mod screen;
#[cfg(feature = "benches")]
mod shared_accelerator;

pub use bus::{Core, PageBus, SimulatedBus};
pub use screen::Screen;

/// The Verilated modules.
pub mod designs {
    use std::ffi::c_void;

    use gomoku_bench::{Design, EntryPoints, Port};

    include!(concat!(env!("OUT_DIR"), "/designs.rs"));
}
