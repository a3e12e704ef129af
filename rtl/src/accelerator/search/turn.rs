//! One context's turn: it reads its node's frame, takes in its news, and decides.

use super::clerk::{Clerk, Errand};
use super::decision::{Decision, Deed};
use super::hearing::{Hearing, Ruling};
use super::merge::Merge;
use super::place::Stop;
use super::roster::{ID_BITS, Roster};
use super::words::{Attempt, Costs, Dossier, Ending, Frame, Job, Outcome, Ticket};
use crate::accelerator::constants::{NoSpot, Nobody};
use crate::accelerator::selector::Selection;
use crate::accelerator::words::Move;
use crate::constant::{Const, Shift, Zero};
use crate::memory::BlockRam;
use crate::prelude::*;

/// A turn takes a slot, and sees all that the turn before it did.
///
/// | Cycle | |
/// |---|---|
/// | 0 | read the frame; write the one that the last turn made |
/// | 2 | judge the child, and compare its value with the frame's |
/// | 3 | decide, and write the frame |
#[derive(LogicBlock, Default)]
pub struct Turn {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub cycle: Signal<In, Bits<2>>,
    pub job: Signal<In, Job>,
    pub costs: Signal<In, Costs>,
    /// These four are the [`Decision`]'s, but that `running` does not ask whose turn it is.
    pub running: Signal<In, Bit>,
    pub launching: Signal<In, Bit>,
    pub ended: Signal<In, Bit>,
    pub spent: Signal<In, Bit>,
    /// The context whose reply comes in the next slot, if any.
    pub due: Signal<In, Bits<3>>,
    /// This slot's reply.
    pub ticket: Signal<In, Ticket>,
    pub dossier: Signal<In, Dossier>,
    pub evaluation: Signal<In, Bits<14>>,
    pub selection: Signal<In, Selection>,
    pub current: Signal<Out, Bits<3>>,
    /// What that context carries, a cycle later.
    pub carried: Signal<In, Outcome>,
    /// These three in cycle 3.
    pub deed: Signal<Out, Deed>,
    pub errand: Signal<Out, Errand>,
    pub ending: Signal<Out, Ending>,
    pub at_rest: Signal<Out, Bit>,
    roster: Roster,
    hearing: Hearing,
    merge: Merge,
    decision: Decision,
    clerk: Clerk,
    /// By height and id.
    frames: BlockRam<Frame, 10>,
    address: DFF<Bits<10>>,
    read: DFF<Frame>,
    held_carried: DFF<Outcome>,
    child_score: DFF<Bits<14>>,
    ply: DFF<Bits<7>>,
    /// The child's frame, to be written in the next cycle.
    child: DFF<Frame>,
    child_address: DFF<Bits<10>>,
    writes_child: DFF<Bit>,
    frame: Signal<Local, Frame>,
    outcome: Signal<Local, Outcome>,
    ruling: Signal<Local, Ruling>,
    attempt: Signal<Local, Attempt>,
    stop: Signal<Local, Stop>,
    done: Signal<Local, Deed>,
    enters: Signal<Local, Bit>,
    no_deed: Zero<Deed>,
    no_move: Zero<Move>,
    id_bits: Shift<ID_BITS>,
    last_id: Const<10, { (1 << ID_BITS) - 1 }>,
    nobody: Nobody,
    no_spot: NoSpot,
}

impl Logic for Turn {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, roster, hearing, merge, frames, address, read, held_carried);
        clock!(self, clock, child_score, ply, child, child_address, writes_child);
        self.roster.reset.next = self.reset.val();
        self.roster.cycle.next = self.cycle.val();
        self.roster.due.next = self.due.val();
        self.current.next = self.roster.current.val();
        self.at_rest.next = self.roster.at_rest.val();
        self.frames.read_address.next = self.roster.frame_address.val();
        self.address.d.next = self.roster.frame_address.val();
        self.read.d.next = self.frames.read_data.val();
        self.held_carried.d.next = self.carried.val();
        self.ply.d.next =
            self.job.val().ply + self.address.q.val().get_bits::<7>(self.id_bits.val().index());

        self.hearing.ticket.next = self.ticket.val();
        self.hearing.dossier.next = self.dossier.val();
        self.hearing.evaluation.next = self.evaluation.val();
        self.hearing.selection.next = self.selection.val();
        self.child_score.d.next = self.hearing.score.val();
        self.merge.costs.next = self.costs.val();
        self.merge.frame.next = self.read.q.val();
        self.merge.outcome.next = self.held_carried.q.val();
        if self.ticket.val().awaited {
            self.merge.outcome.next.attempt = self.ticket.val().attempt;
            self.merge.outcome.next.score = self.hearing.score.val();
            self.merge.outcome.next.beta = self.ticket.val().beta;
            if self.ticket.val().selects {
                self.merge.frame.next.upcoming = self.selection.val().upcoming;
            }
        }

        self.ruling.next = self.hearing.ruling.val();
        self.merge.concludes.next = self.roster.outlook.val().carrying
            || (self.ticket.val().awaited
                && !self.ruling.val().expands
                && !self.ruling.val().razored);
        self.decision.active.next =
            self.running.val() && (self.roster.current.val() != self.nobody.val());
        self.decision.launching.next = self.launching.val();
        self.decision.ended.next = self.ended.val();
        self.decision.spent.next = self.spent.val();
        self.decision.ticket.next = self.ticket.val();
        self.decision.ruling.next = self.ruling.val();
        self.decision.outlook.next = self.roster.outlook.val();
        self.decision.merged.next = self.merge.merged.val();
        self.done.next = self.no_deed.val();
        if self.cycle.val() == 3 {
            self.done.next = self.decision.deed.val();
        }
        self.deed.next = self.done.val();

        self.frame.next = self.merge.merged.val().frame;
        self.clerk.job.next = self.job.val();
        self.clerk.current.next = self.roster.current.val();
        self.clerk.deed.next = self.decision.deed.val();
        self.clerk.outlook.next = self.roster.outlook.val();
        self.clerk.ply.next = self.ply.q.val();
        self.clerk.heard.next = self.ticket.val();
        self.clerk.ruling.next = self.ruling.val();
        self.clerk.frame.next = self.frame.val();
        self.clerk.attempt.next = self.merge.attempt.val();
        self.errand.next = self.clerk.errand.val();

        self.enters.next = self.done.val().expands && !self.ticket.val().opening;
        self.attempt.next = self.ticket.val().attempt;
        self.stop.next.spot = self.attempt.val().spot;
        self.stop.next.id = self.roster.outlook.val().free_id;
        if self.done.val().ascends {
            self.stop.next = self.roster.outlook.val().way_up;
        } else if self.done.val().follows {
            self.stop.next = self.roster.outlook.val().way_down;
        }
        self.roster.change.next.descends = self.enters.val() || self.done.val().follows;
        self.roster.change.next.ascends = self.done.val().ascends;
        self.roster.change.next.stop = self.stop.val();
        self.roster.change.next.stop_is_open =
            self.done.val().follows && self.roster.outlook.val().way_down_is_open;
        self.roster.change.next.waits = !self.done.val().halts
            && (self.done.val().opens_job
                || self.done.val().resends
                || self.done.val().expands
                || self.done.val().rechecks
                || self.done.val().takes_next);
        self.roster.change.next.carries = self.done.val().finishes;
        self.roster.change.next.publishes = self.done.val().updates;
        self.roster.change.next.open = self.done.val().leaves_open;
        self.roster.change.next.evicts = self.done.val().finishes;
        self.roster.change.next.ends = self.done.val().halts
            || self.done.val().answers_at_once
            || (self.done.val().finishes && !self.done.val().ascends);

        self.outcome.next.attempt = self.frame.val().way_in;
        self.outcome.next.score = self.frame.val().score;
        self.outcome.next.beta = self.frame.val().beta;
        self.ending.next.best_spot = self.frame.val().best_spot;
        self.ending.next.best_four = self.frame.val().best_four;
        if self.ticket.val().opening {
            self.outcome.next.score = self.child_score.q.val();
            self.ending.next.best_spot = self.no_spot.val();
            self.ending.next.best_four = false;
        }
        self.ending.next.happens = self.done.val().finishes || self.done.val().answers_at_once;
        self.ending.next.context = self.roster.current.val();
        self.ending.next.of_job = !self.roster.outlook.val().height.any();
        self.ending.next.gives_up = self.done.val().finishes && self.merge.merged.val().gives_up;
        self.ending.next.stores =
            self.done.val().finishes && self.frame.val().broad && !self.frame.val().root;
        self.ending.next.raised = self.frame.val().raised;
        self.ending.next.outcome = self.outcome.val();
        self.ending.next.evaluation = self.frame.val().evaluation;
        self.ending.next.depth = bit_cast::<8, 10>(self.frame.val().depth);
        self.ending.next.ply = self.ply.q.val();

        if self.done.val().takes_next {
            self.frame.next.tried = self.frame.val().tried + 1;
            self.frame.next.unfinished = self.frame.val().unfinished + 1;
            self.frame.next.upcoming = self.no_move.val();
        }
        self.frames.write_enable.next = self.done.val().updates || self.writes_child.q.val();
        self.frames.write_address.next = self.address.q.val();
        self.frames.write_data.next = self.frame.val();
        if self.writes_child.q.val() {
            self.frames.write_address.next = self.child_address.q.val();
            self.frames.write_data.next = self.child.q.val();
        }
        self.frame.next = self.ruling.val().frame;
        self.frame.next.tried = self.frame.val().tried + 1;
        self.frame.next.unfinished = 1.into();
        self.child.d.next = self.frame.val();
        self.writes_child.d.next = self.done.val().expands;
        self.child_address.d.next = ((self.address.q.val() | self.last_id.val()) + 1)
            | bit_cast::<10, 3>(self.roster.outlook.val().free_id);
        if self.ticket.val().opening {
            self.child_address.d.next = 0.into();
        }
    }
}
