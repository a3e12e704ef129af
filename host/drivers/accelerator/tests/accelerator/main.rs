//! The Verilated accelerator against the engine's model.

mod harness;
mod pace;
mod page;
mod pll;
mod scorer;
mod search;
