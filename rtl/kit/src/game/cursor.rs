//! The cursor, which starts at the centre and stops at the edges.

use gomoku_rtl::prelude::*;

use crate::{COORD_BITS, POINT_BITS, Point};

/// Moves `point` by one, along a column if `vertical` and else along a row. It changes 1 cycle later.
#[derive(LogicBlock, Default)]
pub struct Cursor {
    pub clock: Signal<In, Clock>,
    /// High for a cycle to move left or up.
    pub decrement: Signal<In, Bit>,
    /// High for a cycle to move right or down.
    pub increment: Signal<In, Bit>,
    pub vertical: Signal<In, Bit>,
    pub point: Signal<Out, Point>,
    column: UpDownCounter,
    row: UpDownCounter,
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, column, row);
        self.column.decrement.next = self.decrement.val() && !self.vertical.val();
        self.column.increment.next = self.increment.val() && !self.vertical.val();
        self.row.decrement.next = self.decrement.val() && self.vertical.val();
        self.row.increment.next = self.increment.val() && self.vertical.val();
        self.point.next = (bit_cast::<POINT_BITS, _>(self.row.position.val()) << 4)
            | bit_cast::<POINT_BITS, _>(self.column.position.val());
    }
}

/// A saturating counter: `position` stays within 0 to 14, and changes 1 cycle after an input.
#[derive(LogicBlock, Default)]
struct UpDownCounter {
    pub clock: Signal<In, Clock>,
    pub decrement: Signal<In, Bit>,
    pub increment: Signal<In, Bit>,
    pub position: Signal<Out, Bits<COORD_BITS>>,
    /// Modulo 16. A register starts at 0, so this one counts from the centre.
    offset: DFF<Bits<COORD_BITS>>,
}

impl Logic for UpDownCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, offset);
        self.position.next = self.offset.q.val() + 7;
        if self.decrement.val() && self.position.val() != 0 {
            self.offset.d.next = self.offset.q.val() - 1;
        } else if self.increment.val() && self.position.val() != 14 {
            self.offset.d.next = self.offset.q.val() + 1;
        }
    }
}
