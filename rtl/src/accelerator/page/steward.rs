//! The orders that the host's commands need.

use gomoku_engine::unit_parameters::SELF_CHECK_INDEX_BITS;

use crate::accelerator::constants::{NoSpot, Nobody};
use crate::accelerator::schedule::CONTEXTS;
use crate::accelerator::search::{Attempt, Errand, INDEX, Ticket, Upkeep};
use crate::accelerator::words::{Filter, Order, ROW_BIT};
use crate::constant::{Const, Shift, Zero};
use crate::prelude::*;

/// A write to `RULES`, `FORGET`, `STEP` or `QUERY`, for one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Command {
    pub sweep: Bit,
    pub forget: Bit,
    pub only_corner: Bit,
    pub age: Bit,
    pub step: Bit,
    pub query: Bit,
}

/// The fields of the last `STEP` or `QUERY`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Subject {
    pub spot: Bits<8>,
    pub white: Bit,
    pub lift: Bit,
    pub filter: Filter,
    pub after_score: Bits<7>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Chore {
    /// The three passes of a sweep: every spot becomes a wall, those on the board are opened, and
    /// each of them is weighed again now that its neighbours are right. It powers up in the first.
    Wiping,
    Opening,
    Weighing,
    Idle,
    Stepping,
    Asking,
    Listening,
}

/// Gives every context the same order, in slots one after another. A query is the first's alone.
#[derive(LogicBlock, Default)]
pub struct Steward {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    pub command: Signal<In, Command>,
    pub subject: Signal<In, Subject>,
    pub size: Signal<In, Bits<4>>,
    /// The reply to a query is here.
    pub answered: Signal<In, Bit>,
    pub errand: Signal<Out, Errand>,
    pub upkeep: Signal<Out, Upkeep>,
    /// It is emptying the board or the hash table.
    pub clearing: Signal<Out, Bit>,
    /// It is busy with a step or a query, for at most 33 cycles.
    pub occupied: Signal<Out, Bit>,
    chore: DFF<Chore>,
    served: DFF<Bits<3>>,
    swept: DFF<Bits<8>>,
    index: DFF<Bits<INDEX>>,
    erased: DFF<Bit>,
    only_corner: DFF<Bit>,
    sweeping: Signal<Local, Bit>,
    order: Signal<Local, Order>,
    ticket: Signal<Local, Ticket>,
    attempt: Signal<Local, Attempt>,
    blank: Zero<Errand>,
    nobody: Nobody,
    last_context: Const<3, { CONTEXTS as u64 - 1 }>,
    last_of_corner: Const<INDEX, { (1 << SELF_CHECK_INDEX_BITS) - 1 }>,
    row_bit: Shift<ROW_BIT>,
    no_spot: NoSpot,
}

impl Logic for Steward {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, chore, served, swept, index, erased, only_corner);
        self.sweeping.next = (self.chore.q.val() == Chore::Wiping)
            || (self.chore.q.val() == Chore::Opening)
            || (self.chore.q.val() == Chore::Weighing);
        self.order.next = self.blank.val().order;
        self.ticket.next = self.blank.val().ticket;
        self.attempt.next = self.ticket.val().attempt;
        self.order.next.context = self.served.q.val();
        self.order.next.spot = self.subject.val().spot;
        self.order.next.white = self.subject.val().white;
        self.order.next.white_to_move = self.subject.val().white;
        self.order.next.lifts = self.subject.val().lift;
        self.attempt.next.spot = self.subject.val().spot;
        self.ticket.next.attempt = self.attempt.val();
        self.ticket.next.filter = self.subject.val().filter;
        self.ticket.next.after_score = self.subject.val().after_score;
        self.ticket.next.skip = self.no_spot.val();
        self.ticket.next.query = self.chore.q.val() == Chore::Asking;
        if self.sweeping.val() {
            self.order.next.spot = self.swept.q.val();
            self.order.next.lifts = true;
            self.order.next.wipes = self.chore.q.val() == Chore::Wiping;
            self.order.next.moves = self.order.val().wipes
                || ((self.swept.q.val().get_bits::<4>(0) < self.size.val())
                    && (self.swept.q.val().get_bits::<4>(self.row_bit.val().index())
                        < self.size.val()));
        } else if self.chore.q.val() == Chore::Stepping {
            self.order.next.moves = true;
        } else if self.chore.q.val() != Chore::Asking {
            self.order.next.context = self.nobody.val();
        }
        self.order.next.stays = self.order.val().moves;
        self.errand.next = self.blank.val();
        self.errand.next.order = self.order.val();
        self.errand.next.ticket = self.ticket.val();

        if self.slot_ends.val() && (self.sweeping.val() || (self.chore.q.val() == Chore::Stepping))
        {
            self.served.d.next = self.served.q.val() + 1;
            if self.served.q.val() == self.last_context.val() {
                self.served.d.next = 0.into();
                self.swept.d.next = self.swept.q.val() + 1;
                if self.swept.q.val().all() && (self.chore.q.val() == Chore::Wiping) {
                    self.chore.d.next = Chore::Opening;
                } else if self.swept.q.val().all() && (self.chore.q.val() == Chore::Opening) {
                    self.chore.d.next = Chore::Weighing;
                } else if self.swept.q.val().all() || !self.sweeping.val() {
                    self.chore.d.next = Chore::Idle;
                }
            }
        } else if self.slot_ends.val() && (self.chore.q.val() == Chore::Asking) {
            self.chore.d.next = Chore::Listening;
        } else if self.answered.val() && (self.chore.q.val() == Chore::Listening) {
            self.chore.d.next = Chore::Idle;
        }
        if self.command.val().sweep {
            self.chore.d.next = Chore::Wiping;
            self.served.d.next = 0.into();
            self.swept.d.next = 0.into();
        } else if self.command.val().step {
            self.chore.d.next = Chore::Stepping;
        } else if self.command.val().query {
            self.chore.d.next = Chore::Asking;
        }

        if self.command.val().sweep || self.command.val().forget {
            self.erased.d.next = false;
            self.index.d.next = 0.into();
            self.only_corner.d.next = self.command.val().only_corner && !self.command.val().sweep;
        } else if !self.erased.q.val() {
            self.index.d.next = self.index.q.val() + 1;
            self.erased.d.next = self.index.q.val().all()
                || (self.only_corner.q.val() && (self.index.q.val() == self.last_of_corner.val()));
        }
        self.upkeep.next.erases = !self.erased.q.val();
        self.upkeep.next.index = self.index.q.val();
        self.upkeep.next.ages = self.command.val().forget && self.command.val().age;
        self.clearing.next = self.sweeping.val() || !self.erased.q.val();
        self.occupied.next = !self.sweeping.val() && (self.chore.q.val() != Chore::Idle);
    }
}
