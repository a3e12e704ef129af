//! The Cyclone V's memories, each as the template that Quartus infers it from.
//!
//! Every one holds `2^A` words of any `T`, a `LogicStruct` too, and has at most one clock. Use these
//! and not rust-hdl's `RAM`, `ROM` and `SyncROM`, which leave the choice of block to Quartus.
//!
//! | Type | Made of | Data comes | Reading a word that is written in the same cycle gives |
//! |---|---|---|---|
//! | [`BlockRam`] | M10K, up to 40 bits wide each | a cycle after the address | the old word |
//! | [`DualRam`] | M10K, up to 20 bits wide each | a cycle after, on two ports | an undefined word |
//! | [`BlockRom`] | M10K | a cycle after | |
//! | [`ClockedMlab`] | MLAB: 32 x 20 for 10 ALMs | a cycle after | an undefined word |
//! | [`Mlab`] | MLAB | in the same cycle | an undefined word, and in the next cycle too |
//! | [`LogicRom`] | ALUTs | in the same cycle | |
//!
//! Where the chip's result is undefined, Verilator's is the stored word with every bit inverted, so
//! a bench fails if the logic depends on it. Synthesis never sees that part of a template.
//!
//! `new` takes the contents at power-on, from address 0 up, and the rest are 0. `default` leaves every
//! word unset: random in a bench, and X in a four-state simulator.
//! [`crate::fit`] counts the blocks.
//!
//! ```
//! use gomoku_rtl::fit::Netlist;
//! use gomoku_rtl::memory::BlockRam;
//! use rust_hdl::prelude::*;
//!
//! let squares = BlockRam::<Bits<32>, 9>::new((0..512).map(|n| bits(n * n)));
//! let verilog = gomoku_rtl::verilog("squares", squares);
//! assert_eq!(Netlist::new("squares", &verilog).memories()[0].m10ks(), 2);
//! ```

mod logic;
mod m10k;
mod mlab;
mod words;

pub use logic::LogicRom;
pub use m10k::{BlockRam, BlockRom, DualRam};
pub use mlab::{ClockedMlab, Mlab};
