//! A speculative write buffer: it holds a command's writes until its context's next command commits
//! or drops them.

use crate::accelerator::prelude::*;

const INDEX_W: usize = CONTEXT_W + CYCLE_W;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Target {
    address: Bits<BANK_ADDRESS_W>,
    changes: Bit,
}

/// One word and its address for each context and line.
#[derive(LogicBlock, Default)]
pub struct WriteBuffer<T: Synth> {
    pub clock: Signal<In, Clock>,
    /// The write to buffer: its line and address, and whether there is one.
    pub tag: Signal<In, LineTag>,
    pub address: Signal<In, Bits<BANK_ADDRESS_W>>,
    pub changes: Signal<In, Bit>,
    /// Its word, a cycle later.
    pub data: Signal<In, T>,
    /// The same line of the context's next command, at least two cycles after `data`.
    pub commit_tag: Signal<In, LineTag>,
    /// That line and context a cycle earlier, so that the address, which goes far, leaves a register.
    pub next_commit_tag: Signal<In, LineTag>,
    /// In the cycle of `commit_tag`: write `committed` at `committed_address`.
    pub stores: Signal<Out, Bit>,
    pub committed: Signal<Out, T>,
    pub committed_address: Signal<Out, Bits<BANK_ADDRESS_W>>,
    write_buffer: Mlab<T, INDEX_W>,
    targets: Mlab<Target, INDEX_W>,
    data_index: DFF<Bits<INDEX_W>>,
    target: DFF<Target>,
    index: Signal<Local, Bits<INDEX_W>>,
}

impl<T: Synth> Logic for WriteBuffer<T> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, write_buffer, targets, data_index, target);
        self.index.next = (bit_cast::<INDEX_W, _>(self.tag.val().context) << 2)
            | bit_cast::<INDEX_W, _>(self.tag.val().line);
        self.targets.write_enable.next = true;
        self.targets.write_address.next = self.index.val();
        connect!(self => targets.write_data.next: address, changes);
        self.data_index.d.next = self.index.val();
        self.write_buffer.write_enable.next = true;
        self.write_buffer.write_address.next = self.data_index.q.val();
        self.write_buffer.write_data.next = self.data.val();

        self.targets.read_address.next =
            (bit_cast::<INDEX_W, _>(self.next_commit_tag.val().context) << 2)
                | bit_cast::<INDEX_W, _>(self.next_commit_tag.val().line);
        self.target.d.next = self.targets.read_data.val();
        self.write_buffer.read_address.next =
            (bit_cast::<INDEX_W, _>(self.commit_tag.val().context) << 2)
                | bit_cast::<INDEX_W, _>(self.commit_tag.val().line);
        self.stores.next = self.commit_tag.val().commits && self.target.q.val().changes;
        self.committed.next = self.write_buffer.read_data.val();
        self.committed_address.next = self.target.q.val().address;
    }
}
