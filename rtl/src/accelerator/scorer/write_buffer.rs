//! A speculative write buffer: it holds a command's writes until its context's next command commits
//! or drops them.

use crate::accelerator::types::LineTag;
use crate::accelerator::widths::*;
use crate::memory::Mlab;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Target {
    address: Bits<BANK_ADDRESS_W>,
    changes: Bit,
}

/// One word and its address for each context and line.
#[derive(LogicBlock, Default)]
pub struct WriteBuffer<T: Synth> {
    pub clock: Signal<In, Clock>,
    /// The write to buffer: its line, word and address, and whether there is one.
    pub tag: Signal<In, LineTag>,
    pub data: Signal<In, T>,
    pub address: Signal<In, Bits<BANK_ADDRESS_W>>,
    pub changes: Signal<In, Bit>,
    /// The same line of the context's next command, at least two cycles later.
    pub commit_tag: Signal<In, LineTag>,
    /// In the cycle of `commit_tag`: write `committed` at `committed_address`.
    pub stores: Signal<Out, Bit>,
    pub committed: Signal<Out, T>,
    pub committed_address: Signal<Out, Bits<BANK_ADDRESS_W>>,
    write_buffer: Mlab<T, 5>,
    targets: Mlab<Target, 5>,
    index: Signal<Local, Bits<5>>,
}

impl<T: Synth> Logic for WriteBuffer<T> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, write_buffer, targets);
        self.index.next = (bit_cast::<5, CONTEXT_W>(self.tag.val().context) << 2)
            | bit_cast::<5, CYCLE_W>(self.tag.val().line);
        self.write_buffer.write_enable.next = true;
        self.write_buffer.write_address.next = self.index.val();
        self.write_buffer.write_data.next = self.data.val();
        self.targets.write_enable.next = true;
        self.targets.write_address.next = self.index.val();
        self.targets.write_data.next.address = self.address.val();
        self.targets.write_data.next.changes = self.changes.val();

        self.index.next = (bit_cast::<5, CONTEXT_W>(self.commit_tag.val().context) << 2)
            | bit_cast::<5, CYCLE_W>(self.commit_tag.val().line);
        self.write_buffer.read_address.next = self.index.val();
        self.targets.read_address.next = self.index.val();
        self.stores.next = self.commit_tag.val().commits && self.targets.read_data.val().changes;
        self.committed.next = self.write_buffer.read_data.val();
        self.committed_address.next = self.targets.read_data.val().address;
    }
}
