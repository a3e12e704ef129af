//! Brings the keys and a switch into the clock's domain. The board has debounced the keys.

use gomoku_rtl::Delay;
use gomoku_rtl::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Presses {
    pub clock: Signal<In, Clock>,
    pub key_n: Signal<In, Bits<4>>,
    pub switch: Signal<In, Bit>,
    /// A key's bit is high for one cycle as it goes down.
    pub pressed: Signal<Out, Bits<4>>,
    pub switched: Signal<Out, Bit>,
    /// Two registers give a pin that changes at the clock's edge time to settle.
    down: Delay<Bits<4>, 2>,
    up: Delay<Bit, 2>,
    was_down: DFF<Bits<4>>,
}

impl Logic for Presses {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, down, up, was_down);
        self.down.early.next = !self.key_n.val();
        self.was_down.d.next = self.down.late.val();
        self.pressed.next = self.down.late.val() & !self.was_down.q.val();
        self.up.early.next = self.switch.val();
        self.switched.next = self.up.late.val();
    }
}
