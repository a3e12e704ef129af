//! Memories of MLABs, which are logic blocks used as 32 words of 20 bits.
//!
//! An MLAB takes in a write at the clock's edge and changes the word during the next cycle, and its
//! read port has no clock. It cannot give old data, and Quartus moves a memory that asks for it to
//! an M10K. So these templates say `no_rw_check`, and a block that needs such a word
//! must bypass the memory.

use gomoku_derive::LogicBlock;
use rust_hdl::prelude::*;

use super::words::{Words, corrupted_if, memory, simulation_only, wire_outputs};

const STYLE: &str = r#"ramstyle = "MLAB, no_rw_check""#;
const WRITE: &str = "
always @(posedge clock) if (write_enable) words[write_address] <= write_data;
";

memory! {
    /// One write a cycle, and a read that takes no cycle.
    ///
    /// A word is undefined for two cycles: that of its `write_enable`, because Quartus may merge a
    /// register after `read_data` into the memory, and the next, in which it changes. Where the address
    /// comes from a register anyway, [`ClockedMlab`] loses only one.
    ram Mlab,
    " That word, at once. Undefined if it is written in this cycle or was in the last.",
    mlab
}

fn mlab<T: Synth, const A: usize>(words: &Words<T, A>) -> Verilog {
    let collision_check = simulation_only(&format!(
        "wire [{A}:0] writing = {{write_enable, write_address}};
reg [{A}:0] written = 0;
always @(posedge clock) written <= writing;
wire undefined = writing == {{1'b1, read_address}} || written == {{1'b1, read_address}};"
    ));
    let read = corrupted_if::<T>("words[read_address]", "undefined");
    wire_outputs(format!(
        "{}{WRITE}{collision_check}assign read_data = {read};",
        words.declare(STYLE)
    ))
}

memory! {
    /// An [`Mlab`] behind an address register, with the ports and the timing of a
    /// [`BlockRam`](super::BlockRam) but for a word that is read and written at once.
    ram ClockedMlab,
    " That word, a cycle later. Undefined if it was written in the cycle of the address.",
    clocked_mlab
}

fn clocked_mlab<T: Synth, const A: usize>(words: &Words<T, A>) -> Verilog {
    let collision_check = simulation_only(
        "reg undefined = 0;
always @(posedge clock) undefined <= write_enable && write_address == read_address;",
    );
    let (array, top_bit) = (words.declare(STYLE), A - 1);
    let read = corrupted_if::<T>("words[held_address]", "undefined");
    wire_outputs(format!(
        "{array}{WRITE}
reg [{top_bit}:0] held_address;
always @(posedge clock) held_address <= read_address;
{collision_check}assign read_data = {read};"
    ))
}
