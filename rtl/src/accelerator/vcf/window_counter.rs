//! The window counter: what a stone makes on one line. A *window* is five points in a row that could
//! become a five, and sits in the bit of its first point.

use super::types::{LineEffect, NEAR_W};
use crate::accelerator::prelude::*;

type Points = Bits<POINTS_W>;

/// The engine's `VcfBoard::effect_of`, two cycles after the line.
#[derive(LogicBlock, Default)]
pub struct WindowCounter {
    pub clock: Signal<In, Clock>,
    /// The points that are empty or the stone's colour's, and those that are empty or the other's.
    /// The stone is to go on bit 5, and makes no four unless that is empty.
    pub open: Signal<In, Points>,
    pub open_to_foe: Signal<In, Points>,
    pub marks: Signal<In, Points>,
    /// Six in a row do not win.
    pub exact: Signal<In, Bit>,
    pub effect: Signal<Out, LineEffect>,
    held_own: DFF<Points>,
    held_marks: DFF<Points>,
    /// The windows over the stone that then hold two, three and four.
    windows: [DFF<Points>; 3],
    held: DFF<LineEffect>,
    own: Signal<Local, Points>,
    live: Signal<Local, Points>,
    partial: Signal<Local, Points>,
    odd: Signal<Local, Points>,
    pairs: [Signal<Local, Points>; 2],
    covered: Signal<Local, Points>,
    /// The empty points of each of `windows`.
    gaps: [Signal<Local, Points>; 3],
    near: [Signal<Local, Bits<NEAR_W>>; 2],
    centre: Const<POINTS_W, { 1 << 5 }>,
    starts: Const<POINTS_W, 0b11_1110>,
}

impl Logic for WindowCounter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_own, held_marks, held);
        self.own.next = (self.open.val() & !self.open_to_foe.val()) | self.centre.val();
        self.live.next = self.open.val() & (self.open.val() >> 1);
        self.live.next =
            self.starts.val() & self.live.val() & (self.live.val() >> 2) & (self.open.val() >> 4);
        if !self.open_to_foe.val().get_bit(5) {
            self.live.next = 0.into();
        } else if self.exact.val() {
            self.live.next = self.live.val() & !((self.own.val() << 1) | (self.own.val() >> 5));
        }
        // Two full adders count each window's stones.
        self.partial.next = self.own.val() ^ (self.own.val() >> 1) ^ (self.own.val() >> 2);
        self.pairs[0].next = (self.own.val() & (self.own.val() >> 1))
            | ((self.own.val() >> 2) & (self.own.val() ^ (self.own.val() >> 1)));
        self.odd.next = self.partial.val() ^ (self.own.val() >> 3) ^ (self.own.val() >> 4);
        self.pairs[1].next = (self.partial.val() & (self.own.val() >> 3))
            | ((self.own.val() >> 4) & (self.partial.val() ^ (self.own.val() >> 3)));
        self.partial.next = self.live.val() & (self.pairs[0].val() ^ self.pairs[1].val());
        self.windows[0].d.next = self.partial.val() & !self.odd.val();
        self.windows[1].d.next = self.partial.val() & self.odd.val();
        self.windows[2].d.next = self.live.val() & self.pairs[0].val() & self.pairs[1].val();
        self.held_own.d.next = self.own.val();
        self.held_marks.d.next = self.marks.val();

        // Cycle 1: from windows to points.
        for n in 0..3 {
            self.windows[n].clock.next = self.clock.val();
            self.covered.next = self.windows[n].q.val() | (self.windows[n].q.val() << 1);
            self.gaps[n].next = !self.held_own.q.val()
                & (self.covered.val() | (self.covered.val() << 2) | (self.windows[n].q.val() << 4));
        }
        self.gaps[1].next = !self.gaps[2].val()
            & (self.gaps[1].val() | (self.gaps[0].val() & self.held_marks.q.val()));
        for n in 0..2 {
            self.covered.next = self.gaps[n + 1].val();
            self.near[n].next = bit_cast::<NEAR_W, _>(self.covered.val().get_bits::<4>(1))
                | (bit_cast::<NEAR_W, _>(self.covered.val().get_bits::<4>(6)) << 4);
        }
        self.held.d.next.successors = self.near[0].val();
        self.held.d.next.fives = self.near[1].val();
        // An open four or three has its stones in two neighbouring windows.
        self.held.d.next.straight_four =
            (self.windows[2].q.val() & (self.windows[2].q.val() >> 1)).any();
        self.held.d.next.open_three = !self.windows[2].q.val().any()
            && (self.windows[1].q.val() & (self.windows[1].q.val() >> 1) & !self.held_own.q.val())
                .any();
        self.covered.next = self.held_own.q.val() & (self.held_own.q.val() >> 1);
        self.held.d.next.overline =
            (self.covered.val() & (self.covered.val() >> 2) & (self.covered.val() >> 4)).any();
        self.effect.next = self.held.q.val();
    }
}
