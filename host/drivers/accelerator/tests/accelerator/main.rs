//! The Verilated accelerator against the engine's model.

mod blocks;
mod harness;
mod pace;
mod page;
mod pll;
mod power_on;
mod scorer;
mod search;
