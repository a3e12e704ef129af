//! Counts out the slots, and gives each one's order its tag.

use super::search::Errand;
use super::slot_delay::SlotDelay;
use super::words::{Beat, Order};
use crate::prelude::*;

/// Holds an errand for a slot. It remembers whose draft is to be kept, and which sums are current.
#[derive(LogicBlock, Default)]
pub struct Dispatcher {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<Out, Bit>,
    /// Taken when the slot ends.
    pub next_errand: Signal<In, Errand>,
    pub errand: Signal<Out, Errand>,
    pub order: Signal<Out, Order>,
    pub beat: Signal<Out, Beat>,
    cycle: DFF<Bits<2>>,
    last_cycle: DFF<Bit>,
    held: SlotDelay<Errand, 1>,
    /// A bit for each context.
    staying: DFF<Bits<8>>,
    versions: DFF<Bits<8>>,
    /// Worked out a cycle ahead, as it enables a write in every bank in the slot's first cycle.
    keeps: DFF<Bit>,
    current: Signal<Local, Order>,
    coming: Signal<Local, Order>,
    stays: Signal<Local, Bits<8>>,
    version: Signal<Local, Bit>,
}

impl Logic for Dispatcher {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cycle, last_cycle, held);
        dff_setup!(self, clock, staying, versions, keeps);
        self.cycle.d.next = self.cycle.q.val() + 1;
        self.last_cycle.d.next = self.cycle.q.val() == 2;
        self.slot_ends.next = self.last_cycle.q.val();
        self.held.slot_ends.next = self.last_cycle.q.val();
        self.held.early.next = self.next_errand.val();
        self.errand.next = self.held.late.val();
        self.current.next = self.held.late.val().order;
        self.order.next = self.current.val();

        self.version.next =
            self.keeps.q.val() ^ self.versions.q.val().get_bit(self.current.val().context.index());
        self.coming.next = self.next_errand.val().order;
        self.stays.next = self
            .staying
            .q
            .val()
            .replace_bit(self.current.val().context.index(), self.current.val().stays);
        if self.last_cycle.q.val() {
            self.staying.d.next = self.stays.val();
            self.keeps.d.next = self.coming.val().keeps
                || self.stays.val().get_bit(self.coming.val().context.index());
            self.versions.d.next = self
                .versions
                .q
                .val()
                .replace_bit(self.current.val().context.index(), self.version.val());
        }
        self.beat.next.context = self.current.val().context;
        self.beat.next.line = self.cycle.q.val();
        self.beat.next.keeps = self.keeps.q.val();
        self.beat.next.version = self.version.val();
        self.beat.next.moves = self.current.val().moves;
        self.beat.next.wipes = self.current.val().wipes;
        self.beat.next.white = self.current.val().white;
        self.beat.next.white_to_move = self.current.val().white_to_move;
    }
}
