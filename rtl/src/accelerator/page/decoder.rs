//! The page's bus decoder: it accepts or refuses each write, and times every access.

use gomoku_registers::accelerator as map;

use super::command_sequencer::HostRequest;
use crate::accelerator::prelude::*;
use crate::bus::PagePort;

/// A write that has been accepted, for one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct BusWrite {
    pub valid: Bit,
    pub address: Bits<PAGE_ADDRESS_W>,
    pub data: Bits<BUS_W>,
}

/// An access waits while a step or a query runs, and `done` follows a cycle later. A write takes
/// effect in that cycle.
#[derive(LogicBlock, Default)]
pub struct Decoder {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub bus: PagePort,
    /// The word at the bus's address.
    pub read_data: Signal<In, Bits<BUS_W>>,
    /// The unit is clearing or searching, so writes are refused.
    pub busy: Signal<In, Bit>,
    /// A step or a query runs, so accesses wait.
    pub occupied: Signal<In, Bit>,
    /// These four are high for one cycle.
    pub accepted: Signal<Out, BusWrite>,
    pub request: Signal<Out, HostRequest>,
    pub start: Signal<Out, Bit>,
    pub abort: Signal<Out, Bit>,
    /// A write was refused, or there was a reset, since `RULES` was written.
    pub refused: Signal<Out, Bit>,
    waiting_read: DFF<Bit>,
    waiting_write: DFF<Bit>,
    answered: DFF<Bit>,
    none_refused: DFF<Bit>,
    held_write: DFF<BusWrite>,
    held_request: DFF<HostRequest>,
    starting: DFF<Bit>,
    aborting: DFF<Bit>,
    address: Signal<Local, Bits<PAGE_ADDRESS_W>>,
    data: Signal<Local, Bits<BUS_W>>,
    reading: Signal<Local, Bit>,
    writing: Signal<Local, Bit>,
    accepts: Signal<Local, Bit>,
    no_request: Zero<HostRequest>,
    at_rules: Address<{ address(map::RULES) }>,
    at_forget: Address<{ address(map::FORGET) }>,
    at_step: Address<{ address(map::STEP) }>,
    at_query: Address<{ address(map::QUERY) }>,
    at_start: Address<{ address(map::START) }>,
    at_abort: Address<{ address(map::ABORT) }>,
    self_check_only: Shift<{ shift(map::FORGET_CORNER) }>,
    age: Shift<{ shift(map::FORGET_AGE) }>,
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, waiting_read, waiting_write, answered, held_write, held_request);
        clock!(self, clock, starting, aborting);
        dff_setup!(self, clock, none_refused);
        self.address.next = self.bus.address.val();
        self.data.next = self.bus.write_data.val();
        self.reading.next = self.bus.read.val() || self.waiting_read.q.val();
        self.writing.next = self.bus.write.val() || self.waiting_write.q.val();
        self.waiting_read.d.next = self.reading.val() && self.occupied.val();
        self.waiting_write.d.next = self.writing.val() && self.occupied.val();
        self.answered.d.next = (self.reading.val() || self.writing.val()) && !self.occupied.val();
        self.bus.done.next = self.answered.q.val();
        self.bus.read_data.next = self.read_data.val();

        // Accept a write unless the unit is busy, and decode it.
        self.accepts.next = self.writing.val() && !self.busy.val() && !self.occupied.val();
        self.held_write.d.next.valid = self.accepts.val();
        connect!(self => held_write.d.next: address, data);
        self.held_request.d.next = self.no_request.val();
        if self.accepts.val() {
            self.held_request.d.next.sweep = self.address.val() == self.at_rules.val();
            self.held_request.d.next.clear_tables = self.address.val() == self.at_forget.val();
            self.held_request.d.next.step = self.address.val() == self.at_step.val();
            self.held_request.d.next.query = self.address.val() == self.at_query.val();
        }
        self.held_request.d.next.self_check_only =
            self.data.val().get_bit(self.self_check_only.val().index());
        self.held_request.d.next.age = self.data.val().get_bit(self.age.val().index());
        self.starting.d.next = self.accepts.val() && (self.address.val() == self.at_start.val());
        self.aborting.d.next = self.writing.val() && (self.address.val() == self.at_abort.val());

        // Remember a refusal until `RULES` is written.
        if self.writing.val() && self.busy.val() && (self.address.val() != self.at_abort.val()) {
            self.none_refused.d.next = false;
        } else if self.accepts.val() && (self.address.val() == self.at_rules.val()) {
            self.none_refused.d.next = true;
        }
        if self.reset.val() {
            self.none_refused.d.next = false;
            self.held_request.d.next.sweep = true;
            self.starting.d.next = false;
        }
        self.accepted.next = self.held_write.q.val();
        self.request.next = self.held_request.q.val();
        self.start.next = self.starting.q.val();
        self.abort.next = self.aborting.q.val();
        self.refused.next = !self.none_refused.q.val();
    }
}
