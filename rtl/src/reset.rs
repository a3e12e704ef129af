//! A reset synchroniser.

use crate::prelude::*;

/// Brings a reset into a clock's domain through two registers, so that everything there leaves
/// reset in the same cycle. It powers up asserted, for two cycles.
#[derive(LogicBlock, Default)]
pub struct ResetSynchroniser {
    pub clock: Signal<In, Clock>,
    /// Active high. Hold it for at least two cycles.
    pub asynchronous: Signal<In, Bit>,
    /// Active high, two cycles later.
    pub reset: Signal<Out, Bit>,
    /// Inverted, as registers power up at 0.
    released: Delay<Bit, 2>,
}

impl Logic for ResetSynchroniser {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, released);
        self.released.early.next = !self.asynchronous.val();
        self.reset.next = !self.released.late.val();
    }
}
