//! The action logic: what a context does with its turn.

use super::context_table::ContextView;
use super::merge::Merged;
use super::node_resolver::Resolution;
use super::types::{Sideband, StackFrame};
use crate::accelerator::prelude::*;

/// At most one of the first six is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Action {
    /// It asks for the job's root to be evaluated.
    pub starts_job: Bit,
    /// It makes a frame for the child, and starts that one's VCF search or its first move.
    pub expands: Bit,
    /// It searches the last move again with the full window and depth, or starts the next move.
    pub re_searches: Bit,
    pub takes_next: Bit,
    /// It plays a stone on the way to another context's split point.
    pub joins: Bit,
    /// It takes a stone back.
    pub ascends: Bit,
    /// Its node has ended, or the job's root has with no move tried.
    pub finishes: Bit,
    pub returns_at_once: Bit,
    /// Its node's frame has changed, and the node is now open or not.
    pub updates: Bit,
    pub leaves_open: Bit,
    /// It tries a move, which is a node of the search.
    pub tries: Bit,
    /// It would, but the budget is spent.
    pub halts: Bit,
}

/// The engine's `Scheduler::take_turn`. Combinational, in a turn's last cycle.
#[derive(LogicBlock, Default)]
pub struct ActionLogic {
    /// A context has this turn, in a job that has begun.
    pub active: Signal<In, Bit>,
    /// The job begins in this turn, has ended, or has spent its budget.
    pub launching: Signal<In, Bit>,
    pub ended: Signal<In, Bit>,
    pub spent: Signal<In, Bit>,
    pub sideband: Signal<In, Sideband>,
    pub resolution: Signal<In, Resolution>,
    pub view: Signal<In, ContextView>,
    pub merged: Signal<In, Merged>,
    pub action: Signal<Out, Action>,
    nothing: Zero<Action>,
    result: Signal<Local, Action>,
    frame: Signal<Local, StackFrame>,
    has_move: Signal<Local, Bit>,
    is_all_node: Signal<Local, Bit>,
}

impl Logic for ActionLogic {
    #[hdl_gen]
    fn update(&mut self) {
        self.result.next = self.nothing.val();
        self.frame.next = self.merged.val().frame;
        self.is_all_node.next = !self.frame.val().cut_node && !self.frame.val().pv;
        self.result.next.leaves_open = self.merged.val().may_start_next
            && self.frame.val().may_split
            && (self.frame.val().has_score || self.is_all_node.val());
        if self.launching.val() {
            self.result.next.starts_job = true;
        } else if self.active.val() && self.view.val().aborted {
            self.result.next.ascends = true;
        } else if self.active.val() && !self.ended.val() {
            if self.sideband.val().wants_reply && self.resolution.val().expands {
                self.result.next.expands = true;
                self.result.next.updates = !self.sideband.val().job_root;
            } else if self.sideband.val().job_root {
                self.result.next.returns_at_once = true;
            } else if self.sideband.val().wants_reply || self.view.val().returning {
                self.result.next.updates = true;
                if self.merged.val().again {
                    self.result.next.re_searches = true;
                } else if self.merged.val().may_start_next {
                    self.result.next.takes_next = true;
                    self.result.next.leaves_open = false;
                } else if self.merged.val().cut || self.merged.val().idle {
                    self.result.next.finishes = true;
                    self.result.next.ascends = self.view.val().level.any();
                }
            } else if self.view.val().open {
                self.result.next.updates = true;
                self.result.next.takes_next = true;
                self.result.next.leaves_open = false;
            } else if self.view.val().has_leader {
                self.result.next.joins = true;
            } else {
                self.result.next.ascends = self.view.val().any_work;
            }
        }
        self.has_move.next = (self.result.val().expands && !self.resolution.val().has_vcf)
            || self.result.val().re_searches
            || self.result.val().takes_next;
        self.result.next.tries = self.has_move.val() && !self.spent.val();
        self.result.next.halts = self.has_move.val() && self.spent.val();
        self.action.next = self.result.val();
    }
}
