//! A delay line that moves once a slot.

use crate::prelude::*;

/// `late` holds, for a whole slot, what `early` was at the end of the slot `SLOTS` before.
#[derive(LogicBlock, Default)]
pub struct SlotDelay<T: Synth, const SLOTS: usize> {
    pub clock: Signal<In, Clock>,
    /// High in a slot's last cycle.
    pub slot_ends: Signal<In, Bit>,
    pub early: Signal<In, T>,
    pub late: Signal<Out, T>,
    stages: Array<DFF<T>, SLOTS>,
}

impl<T: Synth, const SLOTS: usize> Logic for SlotDelay<T, SLOTS> {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..SLOTS {
            self.stages[i].clock.next = self.clock.val();
            self.stages[i].d.next = self.stages[i].q.val();
        }
        if self.slot_ends.val() {
            self.stages[0].d.next = self.early.val();
            for i in 1..SLOTS {
                self.stages[i].d.next = self.stages[i - 1].q.val();
            }
        }
        // Only a loop's bounds may name a constant.
        for last in (SLOTS - 1)..SLOTS {
            self.late.next = self.stages[last].q.val();
        }
    }
}
