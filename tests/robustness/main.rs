//! What the program does with input and hardware that are not as they should be.

#[cfg(feature = "rtl")]
mod faults;
mod fuzz;
mod limits;
mod mutator;
