//! What a context does with its turn.

use super::hearing::Ruling;
use super::merge::Merged;
use super::roster::Outlook;
use super::words::{Frame, Ticket};
use crate::constant::Zero;
use crate::prelude::*;

/// At most one of the first seven is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Deed {
    /// It asks for the job's own node to be judged.
    pub opens_job: Bit,
    /// It sends the move that it has just heard of again, with no depth.
    pub resends: Bit,
    /// It makes a frame for the child, and tries that one's first move.
    pub expands: Bit,
    /// It tries the last move again with the whole window, or the next move.
    pub rechecks: Bit,
    pub takes_next: Bit,
    /// It plays a stone to join another context.
    pub follows: Bit,
    /// It takes a stone back.
    pub ascends: Bit,
    /// Its node has ended, or the job's own has with no move tried.
    pub finishes: Bit,
    pub answers_at_once: Bit,
    /// Its node's frame has changed, and now has a move to spare or not.
    pub updates: Bit,
    pub leaves_open: Bit,
    /// It would try a move, but the budget is spent.
    pub halts: Bit,
}

/// The engine's `Crew::turn`, in a turn's last cycle. Combinational.
#[derive(LogicBlock, Default)]
pub struct Decision {
    /// A context has this turn, in a job that has begun, or the job waits to begin.
    pub active: Signal<In, Bit>,
    pub launching: Signal<In, Bit>,
    pub ended: Signal<In, Bit>,
    pub spent: Signal<In, Bit>,
    pub ticket: Signal<In, Ticket>,
    pub ruling: Signal<In, Ruling>,
    pub outlook: Signal<In, Outlook>,
    pub merged: Signal<In, Merged>,
    pub deed: Signal<Out, Deed>,
    nothing: Zero<Deed>,
    result: Signal<Local, Deed>,
    frame: Signal<Local, Frame>,
    should_fail: Signal<Local, Bit>,
}

impl Logic for Decision {
    #[hdl_gen]
    fn update(&mut self) {
        self.result.next = self.nothing.val();
        self.frame.next = self.merged.val().frame;
        self.should_fail.next = !self.frame.val().expects_cut && !self.frame.val().principal;
        self.result.next.leaves_open = self.merged.val().admits
            && self.frame.val().shareable
            && (self.frame.val().answered || self.should_fail.val());
        if self.launching.val() {
            self.result.next.opens_job = true;
        } else if self.active.val() && self.outlook.val().evicted {
            self.result.next.ascends = true;
        } else if self.active.val() && !self.ended.val() {
            if self.ticket.val().awaited && self.ruling.val().razored {
                self.result.next.resends = true;
                self.result.next.updates = !self.ticket.val().opening;
            } else if self.ticket.val().awaited && self.ruling.val().expands {
                self.result.next.expands = true;
                self.result.next.updates = !self.ticket.val().opening;
            } else if self.ticket.val().opening {
                self.result.next.answers_at_once = true;
            } else if self.ticket.val().awaited || self.outlook.val().carrying {
                self.result.next.updates = true;
                if self.merged.val().again {
                    self.result.next.rechecks = true;
                } else if self.merged.val().admits {
                    self.result.next.takes_next = true;
                    self.result.next.leaves_open = false;
                } else if self.merged.val().cut || self.merged.val().idle {
                    self.result.next.finishes = true;
                    self.result.next.ascends = self.outlook.val().height.any();
                }
            } else if self.outlook.val().open {
                self.result.next.updates = true;
                self.result.next.takes_next = true;
                self.result.next.leaves_open = false;
            } else if self.outlook.val().has_guide {
                self.result.next.follows = true;
            } else {
                self.result.next.ascends = self.outlook.val().any_work;
            }
        }
        self.result.next.halts = self.spent.val()
            && (self.result.val().expands
                || self.result.val().rechecks
                || self.result.val().takes_next);
        self.deed.next = self.result.val();
    }
}
