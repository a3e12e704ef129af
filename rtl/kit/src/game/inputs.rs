//! The keys and switches. The board has debounced the keys.

use gomoku_rtl::prelude::*;
use gomoku_rtl::system::{KEY_COUNT, SWITCH_COUNT};

/// Synchronises the pins to the clock, in 2 cycles, and detects the edge of each key press.
#[derive(LogicBlock, Default)]
pub struct Inputs {
    pub clock: Signal<In, Clock>,
    pub key_n: Signal<In, Bits<KEY_COUNT>>,
    pub sw: Signal<In, Bits<SWITCH_COUNT>>,
    /// A key's bit is high for one cycle as it goes down.
    pub pressed: Signal<Out, Bits<KEY_COUNT>>,
    pub switches: Signal<Out, Bits<SWITCH_COUNT>>,
    /// Two-register synchronisers, against metastability.
    key_sync: Delay<Bits<KEY_COUNT>, 2>,
    switch_sync: Delay<Bits<SWITCH_COUNT>, 2>,
    was_down: DFF<Bits<KEY_COUNT>>,
}

impl Logic for Inputs {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, key_sync, switch_sync, was_down);
        self.key_sync.early.next = !self.key_n.val();
        self.was_down.d.next = self.key_sync.late.val();
        self.pressed.next = self.key_sync.late.val() & !self.was_down.q.val();
        self.switch_sync.early.next = self.sw.val();
        self.switches.next = self.switch_sync.late.val();
    }
}
