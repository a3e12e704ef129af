//! A duplicated register for a line tag, so that each bank has a copy beside it.

use crate::accelerator::prelude::*;

/// `late` is `early`, a cycle later. Synthesis would merge plain copies of one register, whose
/// wires would then cross the chip. This one counts the lines itself, so no two are alike.
#[derive(LogicBlock, Default)]
pub struct TagReplica {
    pub clock: Signal<In, Clock>,
    pub early: Signal<In, LineTag>,
    pub late: Signal<Out, LineTag>,
    held: DFF<LineTag>,
}

impl Logic for TagReplica {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held);
        if self.held.q.val().line == 3 {
            self.held.d.next = self.early.val();
        }
        self.held.d.next.line = self.held.q.val().line + 1;
        if self.early.val().line == 0 {
            self.held.d.next.line = 0.into();
        }
        self.late.next = self.held.q.val();
    }
}
