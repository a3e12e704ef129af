//! The cursor, which starts at the centre and stops at the edges.

use gomoku_rtl::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Cursor {
    pub clock: Signal<In, Clock>,
    /// High for a cycle to move left or up.
    pub back: Signal<In, Bit>,
    /// High for a cycle to move right or down.
    pub forth: Signal<In, Bit>,
    pub vertical: Signal<In, Bit>,
    /// Row × 16 + column, from the top left.
    pub spot: Signal<Out, Bits<8>>,
    across: Slider,
    down: Slider,
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, across, down);
        self.across.back.next = self.back.val() && !self.vertical.val();
        self.across.forth.next = self.forth.val() && !self.vertical.val();
        self.down.back.next = self.back.val() && self.vertical.val();
        self.down.forth.next = self.forth.val() && self.vertical.val();
        self.spot.next = (bit_cast::<8, 4>(self.down.position.val()) << 4)
            | bit_cast::<8, 4>(self.across.position.val());
    }
}

/// A position from 0 to 14.
#[derive(LogicBlock, Default)]
struct Slider {
    pub clock: Signal<In, Clock>,
    pub back: Signal<In, Bit>,
    pub forth: Signal<In, Bit>,
    pub position: Signal<Out, Bits<4>>,
    /// Modulo 16. A register starts at 0, so this one counts from the centre.
    offset: DFF<Bits<4>>,
}

impl Logic for Slider {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, offset);
        self.position.next = self.offset.q.val() + 7;
        if self.back.val() && self.position.val() != 0 {
            self.offset.d.next = self.offset.q.val() - 1;
        } else if self.forth.val() && self.position.val() != 14 {
            self.offset.d.next = self.offset.q.val() + 1;
        }
    }
}
