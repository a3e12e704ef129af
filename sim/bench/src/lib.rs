//! Exported Verilog under Verilator.
//!
//! A [`Model`] is a compiled [`Design`] with its pins. A [`Master`] drives its bus and a [`Monitor`]
//! watches its picture. With the `compile` feature, a `Bench` makes a model of any block.

mod axi;
#[cfg(feature = "compile")]
mod bench;
mod capture;
mod design;
#[cfg(feature = "compile")]
pub mod foreign;
mod icarus;
mod master;
mod model;
mod monitor;
#[cfg(feature = "compile")]
pub mod shim;
#[cfg(feature = "compile")]
mod trace;
#[cfg(feature = "compile")]
pub mod verilator;
mod waveform;

pub use axi::{AxiMaster, Burst, BurstKind};
#[cfg(feature = "compile")]
pub use bench::{Bench, Tracer};
pub use capture::VgaCapture;
pub use design::{Design, EntryPoints, Port};
pub use master::{Master, PageMaster};
pub use model::{Model, Pin, UnsetBits};
pub use monitor::{Monitor, Sample};
#[cfg(feature = "compile")]
pub use trace::{Series, Trace};
pub use waveform::failure_path;
