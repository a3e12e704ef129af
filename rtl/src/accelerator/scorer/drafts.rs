//! Holds what an order would write, until its context's next order says whether to.

use crate::accelerator::words::Beat;
use crate::memory::Mlab;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Target {
    address: Bits<5>,
    changes: Bit,
}

/// A word and its address for each context and line.
#[derive(LogicBlock, Default)]
pub struct Drafts<T: Synth> {
    pub clock: Signal<In, Clock>,
    /// The line that the next three belong to.
    pub beat: Signal<In, Beat>,
    pub draft: Signal<In, T>,
    pub address: Signal<In, Bits<5>>,
    pub changes: Signal<In, Bit>,
    /// A line of a later order, at least two cycles after the draft that it may keep.
    pub keeper: Signal<In, Beat>,
    /// In the same cycle: write `kept` at `kept_address`.
    pub stores: Signal<Out, Bit>,
    pub kept: Signal<Out, T>,
    pub kept_address: Signal<Out, Bits<5>>,
    drafts: Mlab<T, 5>,
    targets: Mlab<Target, 5>,
    index: Signal<Local, Bits<5>>,
}

impl<T: Synth> Logic for Drafts<T> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, drafts, targets);
        self.index.next = (bit_cast::<5, 3>(self.beat.val().context) << 2)
            | bit_cast::<5, 2>(self.beat.val().line);
        self.drafts.write_enable.next = true;
        self.drafts.write_address.next = self.index.val();
        self.drafts.write_data.next = self.draft.val();
        self.targets.write_enable.next = true;
        self.targets.write_address.next = self.index.val();
        self.targets.write_data.next.address = self.address.val();
        self.targets.write_data.next.changes = self.changes.val();

        self.index.next = (bit_cast::<5, 3>(self.keeper.val().context) << 2)
            | bit_cast::<5, 2>(self.keeper.val().line);
        self.drafts.read_address.next = self.index.val();
        self.targets.read_address.next = self.index.val();
        self.stores.next = self.keeper.val().keeps && self.targets.read_data.val().changes;
        self.kept.next = self.drafts.read_data.val();
        self.kept_address.next = self.targets.read_data.val().address;
    }
}
