//! The search: the engine's `Crew`, turn for turn. One controller serves every context.

mod clerk;
mod corrections;
mod courier;
mod decision;
mod finisher;
mod hash;
mod hearing;
mod judge;
mod keys;
mod merge;
mod place;
mod planner;
mod progress;
mod recall;
mod roster;
mod rows;
mod turn;
mod words;

use super::selector::{Selection, Wish};
use super::slot_delay::SlotDelay;
use super::words::{Beat, CORRECTION, Load, Move, Threats};
use crate::prelude::*;
pub use clerk::Errand;
use corrections::Corrections;
use courier::Courier;
use finisher::Finisher;
pub use finisher::Found;
pub use hash::Upkeep;
pub use keys::INDEX;
use progress::Progress;
pub use progress::Status;
use turn::Turn;
pub use words::{Attempt, Costs, Job, Ticket};
use words::{Ending, Frame};

/// What the host has asked about a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sight {
    /// The rest is right in this cycle.
    pub arrives: Bit,
    pub evaluation: Bits<14>,
    pub own: Threats,
    pub foe: Threats,
    pub selected: Move,
    /// The hash table's move, or 255.
    pub recalled: Bits<8>,
}

/// Runs one [`Job`] at a time on the position that all contexts hold, and leaves that as it was.
#[derive(LogicBlock, Default)]
pub struct Search {
    pub clock: Signal<In, Clock>,
    /// Drops the search. The board must be swept afterwards.
    pub reset: Signal<In, Bit>,
    pub slot_ends: Signal<In, Bit>,
    pub load: Signal<In, Load>,
    pub costs: Signal<In, Costs>,
    pub upkeep: Signal<In, Upkeep>,
    pub job: Signal<In, Job>,
    pub start: Signal<In, Bit>,
    pub abort: Signal<In, Bit>,
    pub status: Signal<Out, Status>,
    pub found: Signal<Out, Found>,
    pub sight: Signal<Out, Sight>,
    /// For the next slot, while it is busy.
    pub next_errand: Signal<Out, Errand>,
    /// This slot's, which may be the host's.
    pub errand: Signal<In, Errand>,
    pub beat: Signal<In, Beat>,
    /// The rest are the datapath's.
    pub wish: Signal<Out, Wish>,
    pub correction: Signal<Out, Bits<CORRECTION>>,
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    pub evaluation: Signal<In, Bits<14>>,
    pub selection: Signal<In, Selection>,
    /// The beat's line, from a register nearby.
    cycle: DFF<Bits<2>>,
    courier: Courier,
    turn: Turn,
    ending: SlotDelay<Ending, 1>,
    finisher: Finisher,
    corrections: Corrections,
    progress: Progress,
    frame: Signal<Local, Frame>,
    ticket: Signal<Local, Ticket>,
}

impl Search {
    pub fn new() -> Self {
        Self { courier: Courier::new(), ..Self::default() }
    }
}

impl Logic for Search {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cycle, courier, turn, ending, finisher, corrections, progress);
        self.cycle.d.next = self.cycle.q.val() + 1;
        if self.slot_ends.val() {
            self.cycle.d.next = 0.into();
        }
        self.courier.slot_ends.next = self.slot_ends.val();
        self.courier.load.next = self.load.val();
        self.courier.upkeep.next = self.upkeep.val();
        self.courier.job.next = self.job.val();
        self.courier.costs.next = self.costs.val();
        self.courier.order.next = self.errand.val().order;
        self.courier.ticket.next = self.errand.val().ticket;
        self.courier.plan.next = self.errand.val().plan;
        self.courier.beat.next = self.beat.val();
        self.courier.beat.next.line = self.cycle.q.val();
        self.courier.to_store.next = self.finisher.entry.val();
        self.courier.own.next = self.own.val();
        self.courier.foe.next = self.foe.val();
        self.wish.next = self.courier.wish.val();

        self.turn.reset.next = self.reset.val();
        self.turn.cycle.next = self.cycle.q.val();
        self.turn.job.next = self.job.val();
        self.turn.costs.next = self.costs.val();
        self.turn.running.next = self.progress.running.val();
        self.turn.launching.next = self.progress.launching.val();
        self.turn.ended.next = self.progress.ended.val();
        self.turn.spent.next = self.progress.spent.val();
        self.turn.due.next = self.courier.due.val();
        if self.progress.calling.val() {
            self.turn.due.next = 0.into();
        }
        self.turn.ticket.next = self.courier.heard.val();
        self.turn.dossier.next = self.courier.dossier.val();
        self.turn.evaluation.next = self.evaluation.val();
        self.turn.selection.next = self.selection.val();
        self.turn.carried.next = self.finisher.carried.val();
        self.next_errand.next = self.turn.errand.val();

        self.ending.slot_ends.next = self.slot_ends.val();
        self.ending.early.next = self.turn.ending.val();
        self.finisher.slot_ends.next = self.slot_ends.val();
        self.finisher.ending.next = self.ending.late.val();
        self.finisher.carrier.next = self.turn.current.val();
        self.found.next = self.finisher.found.val();

        self.corrections.slot_ends.next = self.slot_ends.val();
        self.corrections.upkeep.next = self.upkeep.val();
        self.corrections.cornered.next = self.job.val().rehearsal;
        self.corrections.order.next = self.errand.val().order;
        self.ticket.next = self.errand.val().ticket;
        self.corrections.applies.next = self.ticket.val().awaited && !self.ticket.val().opening;
        self.corrections.learns.next = self.costs.val().corrects && !self.ending.late.val().of_job;
        self.corrections.evaluation.next = self.ending.late.val().evaluation;
        self.corrections.entry.next = self.finisher.entry.val();
        self.correction.next = self.corrections.correction.val();

        self.progress.reset.next = self.reset.val();
        self.progress.slot_ends.next = self.slot_ends.val();
        self.progress.start.next = self.start.val();
        self.progress.abort.next = self.abort.val();
        self.progress.budget.next = self.job.val().budget;
        self.progress.deed.next = self.turn.deed.val();
        self.progress.at_rest.next = self.turn.at_rest.val();
        self.progress.heard.next = self.courier.heard.val().awaited;
        self.progress.evaluation.next = self.evaluation.val();
        self.status.next = self.progress.status.val();

        self.frame.next = self.courier.dossier.val().frame;
        self.sight.next.arrives = self.slot_ends.val() && self.courier.heard.val().query;
        self.sight.next.evaluation = self.evaluation.val();
        self.sight.next.own = self.courier.dossier.val().own;
        self.sight.next.foe = self.courier.dossier.val().foe;
        self.sight.next.selected = self.selection.val().upcoming;
        self.sight.next.recalled = self.frame.val().hint;
    }
}
