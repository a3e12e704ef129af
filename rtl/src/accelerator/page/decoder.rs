//! The writes of the accelerator's register page, and the timing of all its accesses.

use gomoku_registers::accelerator as map;

use super::steward::Command;
use crate::bus::PagePort;
use crate::constant::{Address, Shift, Zero, address, shift};
use crate::prelude::*;

/// A write that is obeyed, for one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Write {
    pub happens: Bit,
    pub address: Bits<15>,
    pub data: Bits<32>,
}

/// An access waits for a step or a query, and `done` follows a cycle later. A write takes effect in
/// that cycle.
#[derive(LogicBlock, Default)]
pub struct Decoder {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub bus: PagePort,
    /// The readout's answer.
    pub read_data: Signal<In, Bits<32>>,
    /// The unit is clearing or searching, or is occupied with a step or a query.
    pub busy: Signal<In, Bit>,
    pub occupied: Signal<In, Bit>,
    pub obeyed: Signal<Out, Write>,
    pub command: Signal<Out, Command>,
    pub start: Signal<Out, Bit>,
    pub abort: Signal<Out, Bit>,
    pub refused: Signal<Out, Bit>,
    waiting_read: DFF<Bit>,
    waiting_write: DFF<Bit>,
    answered: DFF<Bit>,
    /// No write was refused since `RULES`.
    intact: DFF<Bit>,
    held_write: DFF<Write>,
    held_command: DFF<Command>,
    starting: DFF<Bit>,
    aborting: DFF<Bit>,
    address: Signal<Local, Bits<15>>,
    data: Signal<Local, Bits<32>>,
    reading: Signal<Local, Bit>,
    writing: Signal<Local, Bit>,
    obeys: Signal<Local, Bit>,
    no_command: Zero<Command>,
    at_rules: Address<{ address(map::RULES) }>,
    at_forget: Address<{ address(map::FORGET) }>,
    at_step: Address<{ address(map::STEP) }>,
    at_query: Address<{ address(map::QUERY) }>,
    at_start: Address<{ address(map::START) }>,
    at_abort: Address<{ address(map::ABORT) }>,
    only_corner: Shift<{ shift(map::FORGET_CORNER) }>,
    age: Shift<{ shift(map::FORGET_AGE) }>,
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, waiting_read, waiting_write, answered, held_write, held_command);
        clock!(self, clock, starting, aborting);
        dff_setup!(self, clock, intact);
        self.address.next = self.bus.address.val();
        self.data.next = self.bus.write_data.val();
        self.reading.next = self.bus.read.val() || self.waiting_read.q.val();
        self.writing.next = self.bus.write.val() || self.waiting_write.q.val();
        self.waiting_read.d.next = self.reading.val() && self.occupied.val();
        self.waiting_write.d.next = self.writing.val() && self.occupied.val();
        self.answered.d.next = (self.reading.val() || self.writing.val()) && !self.occupied.val();
        self.bus.done.next = self.answered.q.val();
        self.bus.read_data.next = self.read_data.val();

        self.obeys.next = self.writing.val() && !self.busy.val() && !self.occupied.val();
        self.held_write.d.next.happens = self.obeys.val();
        self.held_write.d.next.address = self.address.val();
        self.held_write.d.next.data = self.data.val();
        self.held_command.d.next = self.no_command.val();
        if self.obeys.val() {
            self.held_command.d.next.sweep = self.address.val() == self.at_rules.val();
            self.held_command.d.next.forget = self.address.val() == self.at_forget.val();
            self.held_command.d.next.step = self.address.val() == self.at_step.val();
            self.held_command.d.next.query = self.address.val() == self.at_query.val();
        }
        self.held_command.d.next.only_corner =
            self.data.val().get_bit(self.only_corner.val().index());
        self.held_command.d.next.age = self.data.val().get_bit(self.age.val().index());
        self.starting.d.next = self.obeys.val() && (self.address.val() == self.at_start.val());
        self.aborting.d.next = self.writing.val() && (self.address.val() == self.at_abort.val());

        if self.writing.val() && self.busy.val() && (self.address.val() != self.at_abort.val()) {
            self.intact.d.next = false;
        } else if self.obeys.val() && (self.address.val() == self.at_rules.val()) {
            self.intact.d.next = true;
        }
        if self.reset.val() {
            self.intact.d.next = false;
            self.held_command.d.next.sweep = true;
            self.starting.d.next = false;
        }
        self.obeyed.next = self.held_write.q.val();
        self.command.next = self.held_command.q.val();
        self.start.next = self.starting.q.val();
        self.abort.next = self.aborting.q.val();
        self.refused.next = !self.intact.q.val();
    }
}
