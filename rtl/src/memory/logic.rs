//! A table made of logic.

use super::words::{Words, wire_outputs, with_contents};
use crate::prelude::*;

/// A table that takes no cycle: an ALUT or less for each bit of 64 words.
///
/// Its style keeps Quartus from joining it with a register nearby into an M10K.
#[derive(LogicBlock, Default)]
pub struct LogicRom<T: Synth, const A: usize> {
    /// The word to read.
    pub address: Signal<In, Bits<A>>,
    /// That word, at once.
    pub data: Signal<Out, T>,
    _words: Words<T, A>,
}
with_contents!(LogicRom);

impl<T: Synth, const A: usize> Logic for LogicRom<T, A> {
    fn update(&mut self) {}

    fn connect(&mut self) {
        self.data.connect();
    }

    fn hdl(&self) -> Verilog {
        let array = self._words.declare_rom(r#"romstyle = "logic""#);
        wire_outputs(array + "\nassign data = words[address];")
    }
}
