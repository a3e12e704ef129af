//! A table made of logic.

use gomoku_derive::LogicBlock;
use rust_hdl::prelude::*;

use super::words::{Words, memory, wire_outputs};

memory! {
    /// A table that takes no cycle: an ALUT or less for each bit of 64 words.
    ///
    /// Its style keeps Quartus from joining it with a register nearby into an M10K.
    LogicRom, data, logic_rom, {
        /// The word to read.
        pub address: Signal<In, Bits<A>>,
        /// That word, at once.
        pub data: Signal<Out, T>,
    }
}

fn logic_rom<T: Synth, const A: usize>(words: &Words<T, A>) -> Verilog {
    let array = words.declare_rom(r#"romstyle = "logic""#);
    wire_outputs(array + "\nassign data = words[address];")
}
