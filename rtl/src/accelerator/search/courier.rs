//! Takes each ticket along beside its order, and prepares the child's dossier on the way.

use super::hash::{Hash, Upkeep};
use super::judge::Judge;
use super::keys::Keys;
use super::planner::Planner;
use super::recall::Recall;
use super::words::{Attempt, Costs, Dossier, Entry, Job, Plan, Recalled, Ticket};
use crate::accelerator::constants::{Horizon, Nobody};
use crate::accelerator::schedule::{REPLY_SLOTS, THREATS_SLOT};
use crate::accelerator::selector::Wish;
use crate::accelerator::slot_delay::SlotDelay;
use crate::accelerator::words::{Beat, Load, Order, Threats};
use crate::prelude::*;

/// The slot in which the hash entry is weighed, where the order's own is slot 0.
const RECALL_SLOT: usize = 2;
/// The slot of the turn that hears the reply.
const HEARING_SLOT: usize = REPLY_SLOTS - 1;

/// | Slot | |
/// |---|---|
/// | 0 | plan the child; read the hash table |
/// | 1 | write the hash table |
/// | 2 | weigh the entry |
/// | before the threats | tell the selector what is wanted |
/// | of the threats | judge |
#[derive(LogicBlock, Default)]
pub struct Courier {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    pub load: Signal<In, Load>,
    pub upkeep: Signal<In, Upkeep>,
    pub job: Signal<In, Job>,
    pub costs: Signal<In, Costs>,
    /// These five in slot 0.
    pub order: Signal<In, Order>,
    pub beat: Signal<In, Beat>,
    pub ticket: Signal<In, Ticket>,
    pub plan: Signal<In, Plan>,
    pub to_store: Signal<In, Entry>,
    pub wish: Signal<Out, Wish>,
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    /// The context that waits for the next slot's reply, if any.
    pub due: Signal<Out, Bits<3>>,
    pub heard: Signal<Out, Ticket>,
    pub dossier: Signal<Out, Dossier>,
    planner: Planner,
    keys: Keys,
    hash: Hash,
    recall: Recall,
    judge: Judge,
    recalling: SlotDelay<Ticket, RECALL_SLOT>,
    wishing: SlotDelay<Ticket, { THREATS_SLOT - 1 - RECALL_SLOT }>,
    judging: SlotDelay<Ticket, 1>,
    calling: SlotDelay<Ticket, { HEARING_SLOT - 1 - THREATS_SLOT }>,
    hearing: SlotDelay<Ticket, 1>,
    entry: SlotDelay<Entry, 1>,
    recalled_for_wish: SlotDelay<Recalled, { THREATS_SLOT - 1 - RECALL_SLOT }>,
    recalled_for_judge: SlotDelay<Recalled, 1>,
    dossiers: SlotDelay<Dossier, { HEARING_SLOT - THREATS_SLOT }>,
    attempt: Signal<Local, Attempt>,
    horizon: Horizon,
    nobody: Nobody,
}

impl Courier {
    pub fn new() -> Self {
        Self { keys: Keys::new(), hash: Hash::new(), ..Self::default() }
    }
}

impl Logic for Courier {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, planner, keys, hash, recall, judge, recalling, wishing, judging);
        clock!(
            self,
            clock,
            calling,
            hearing,
            entry,
            recalled_for_wish,
            recalled_for_judge,
            dossiers
        );
        self.recalling.slot_ends.next = self.slot_ends.val();
        self.wishing.slot_ends.next = self.slot_ends.val();
        self.judging.slot_ends.next = self.slot_ends.val();
        self.calling.slot_ends.next = self.slot_ends.val();
        self.hearing.slot_ends.next = self.slot_ends.val();
        self.entry.slot_ends.next = self.slot_ends.val();
        self.recalled_for_wish.slot_ends.next = self.slot_ends.val();
        self.recalled_for_judge.slot_ends.next = self.slot_ends.val();
        self.dossiers.slot_ends.next = self.slot_ends.val();

        self.planner.load.next = self.load.val();
        self.planner.costs.next = self.costs.val();
        self.planner.ticket.next = self.ticket.val();
        self.planner.plan.next = self.plan.val();
        self.keys.order.next = self.order.val();
        self.keys.beat.next = self.beat.val();
        self.hash.upkeep.next = self.upkeep.val();
        self.hash.cornered.next = self.job.val().rehearsal && !self.ticket.val().query;
        self.hash.cycle.next = self.beat.val().line;
        self.hash.key.next = self.keys.key.val();
        self.hash.entry.next = self.to_store.val();
        self.recalling.early.next = self.planner.planned.val();
        self.entry.early.next = self.hash.found.val();

        self.recall.costs.next = self.costs.val();
        self.recall.job.next = self.job.val();
        self.recall.ticket.next = self.recalling.late.val();
        self.recall.entry.next = self.entry.late.val();
        self.wishing.early.next = self.recalling.late.val();
        self.recalled_for_wish.early.next = self.recall.recalled.val();

        self.attempt.next = self.wishing.late.val().attempt;
        self.wish.next.filter = self.wishing.late.val().filter;
        self.wish.next.after_score = self.wishing.late.val().after_score;
        self.wish.next.after_spot = self.attempt.val().spot;
        self.wish.next.skip = self.wishing.late.val().skip;
        self.wish.next.only_fours = self.wishing.late.val().depth <= self.horizon.val();
        self.wish.next.first_skips = self.recalled_for_wish.late.val().lead_after;
        self.wish.next.hint = self.recalled_for_wish.late.val().hint;
        self.judging.early.next = self.wishing.late.val();
        self.recalled_for_judge.early.next = self.recalled_for_wish.late.val();

        self.judge.load.next = self.load.val();
        self.judge.costs.next = self.costs.val();
        self.judge.ticket.next = self.judging.late.val();
        self.judge.recalled.next = self.recalled_for_judge.late.val();
        self.judge.own.next = self.own.val();
        self.judge.foe.next = self.foe.val();
        self.calling.early.next = self.judging.late.val();
        self.dossiers.early.next = self.judge.dossier.val();

        self.due.next = self.nobody.val();
        if self.calling.late.val().awaited {
            self.due.next = self.calling.late.val().context;
        }
        self.hearing.early.next = self.calling.late.val();
        self.heard.next = self.hearing.late.val();
        self.dossier.next = self.dossiers.late.val();
    }
}
