//! The Verilated accelerator against the engine's model.

mod harness;
mod page;
mod scorer;
mod search;
