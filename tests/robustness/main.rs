//! The program on malformed input, input at its limits, and faulty hardware.

#[cfg(feature = "rtl")]
mod faults;
mod fuzz;
mod limits;
mod mutator;
#[path = "../fuzz/targets.rs"]
mod targets;
