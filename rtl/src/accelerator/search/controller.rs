//! The controller: one context's turn. It reads the context's stack frame, takes in a reply or a
//! child's score, and chooses the next action.

use super::action_logic::{Action, ActionLogic};
use super::context_path::PathNode;
use super::context_table::{ContextTable, ID_BITS};
use super::issue_stage::{Issue, IssueStage};
use super::merge::Merge;
use super::node_resolver::{NodeResolver, Resolution};
use super::types::{
    ChildResult, ChildSearch, Costs, DecodedNode, FinishedNode, Job, Sideband, StackFrame,
};
use crate::accelerator::prelude::*;
use crate::accelerator::selector::Selection;
use crate::accelerator::vcf::VcfResult;

/// A turn takes a slot, and sees all that the turn before it did.
///
/// | Cycle | Stage |
/// |---|---|
/// | 0 | read the frame; write the child's frame that the last turn made |
/// | 2 | resolve the child, and compare its score with the frame's |
/// | 3 | choose the action, and write the frame |
#[derive(LogicBlock, Default)]
pub struct Controller {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub cycle: Signal<In, Bits<CYCLE_W>>,
    pub job: Signal<In, Job>,
    pub costs: Signal<In, Costs>,
    /// The job's state: it has begun, it is to begin in this turn, it has ended, and its budget is
    /// spent.
    pub running: Signal<In, Bit>,
    pub launching: Signal<In, Bit>,
    pub ended: Signal<In, Bit>,
    pub spent: Signal<In, Bit>,
    /// The context whose reply comes in the next slot, if any.
    pub next_context: Signal<In, Bits<CONTEXT_W>>,
    /// This slot's reply.
    pub sideband: Signal<In, Sideband>,
    pub decoded: Signal<In, DecodedNode>,
    pub evaluation: Signal<In, Bits<SCORE_W>>,
    pub selection: Signal<In, Selection>,
    pub current: Signal<Out, Bits<CONTEXT_W>>,
    /// The score that the current context is returning, a cycle later.
    pub returned: Signal<In, ChildResult>,
    /// From the VCF pipeline: the contexts whose searches end, and the current one's result.
    pub vcf_finished: Signal<In, Bits<CONTEXT_SET_W>>,
    pub vcf_result: Signal<In, VcfResult>,
    /// These three in cycle 3.
    pub action: Signal<Out, Action>,
    pub issue: Signal<Out, Issue>,
    pub finished: Signal<Out, FinishedNode>,
    pub all_idle: Signal<Out, Bit>,
    context_table: ContextTable,
    resolver: NodeResolver,
    merge: Merge,
    action_logic: ActionLogic,
    issue_stage: IssueStage,
    /// By level and id.
    frames: BlockRam<StackFrame, FRAME_ADDRESS_W>,
    address: DFF<Bits<FRAME_ADDRESS_W>>,
    read: DFF<StackFrame>,
    held_returned: DFF<ChildResult>,
    child_score: DFF<Bits<SCORE_W>>,
    ply: DFF<Bits<PLY_W>>,
    /// The child's frame, to be written in the next cycle.
    child: DFF<StackFrame>,
    child_address: DFF<Bits<FRAME_ADDRESS_W>>,
    writes_child: DFF<Bit>,
    frame: Signal<Local, StackFrame>,
    child_result: Signal<Local, ChildResult>,
    resolution: Signal<Local, Resolution>,
    search: Signal<Local, ChildSearch>,
    path_node: Signal<Local, PathNode>,
    done: Signal<Local, Action>,
    enters: Signal<Local, Bit>,
    no_action: Zero<Action>,
    no_move: Zero<Move>,
    id_bits: Shift<ID_BITS>,
    last_id: Const<FRAME_ADDRESS_W, { (1 << ID_BITS) - 1 }>,
    none: NoContext,
    no_spot: NoSpot,
}

impl Logic for Controller {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, context_table, resolver, merge, frames, address, read, held_returned);
        clock!(self, clock, child_score, ply, child, child_address, writes_child);
        connect!(self => context_table: reset, cycle, next_context, vcf_finished);
        connect!(context_table => self: current, all_idle);
        self.frames.read_address.next = self.context_table.frame_address.val();
        self.address.d.next = self.context_table.frame_address.val();
        self.read.d.next = self.frames.read_data.val();
        self.child_result.next = self.returned.val();
        self.child_result.next.is_vcf = self.context_table.returns_vcf.val();
        self.search.next.spot = self.vcf_result.val().spot;
        self.search.next.four = true;
        self.search.next.full = true;
        self.search.next.reduced = false;
        if self.context_table.returns_vcf.val() {
            self.child_result.next.search = self.search.val();
            self.child_result.next.score = self.vcf_result.val().score;
        }
        self.held_returned.d.next = self.child_result.val();
        self.ply.d.next =
            self.job.val().ply + self.address.q.val().get_bits::<PLY_W>(self.id_bits.val().index());

        // Cycle 2: the score to merge is a leaf's from the pipeline, or one that is being returned.
        connect!(self => resolver: sideband, decoded, evaluation, selection);
        self.child_score.d.next = self.resolver.score.val();
        self.merge.costs.next = self.costs.val();
        self.merge.frame.next = self.read.q.val();
        self.merge.child_result.next = self.held_returned.q.val();
        if self.sideband.val().wants_reply {
            self.merge.child_result.next.search = self.sideband.val().search;
            self.merge.child_result.next.score = self.resolver.score.val();
            self.merge.child_result.next.beta = self.sideband.val().beta;
            if self.sideband.val().selects {
                self.merge.frame.next.next_move = self.selection.val().next_move;
            }
        }

        // Cycle 3: choose the action.
        self.resolution.next = self.resolver.resolution.val();
        self.merge.concludes.next = self.context_table.view.val().returning
            || (self.sideband.val().wants_reply && !self.resolution.val().expands);
        self.action_logic.active.next =
            self.running.val() && (self.context_table.current.val() != self.none.val());
        connect!(self => action_logic: launching, ended, spent, sideband, resolution);
        self.action_logic.view.next = self.context_table.view.val();
        self.action_logic.merged.next = self.merge.merged.val();
        self.done.next = self.no_action.val();
        if self.cycle.val() == 3 {
            self.done.next = self.action_logic.action.val();
        }
        self.action.next = self.done.val();

        // Issue its command.
        self.frame.next = self.merge.merged.val().frame;
        connect!(self => issue_stage: job, resolution);
        connect!(context_table => issue_stage: current, view);
        self.issue_stage.action.next = self.action_logic.action.val();
        self.issue_stage.ply.next = self.ply.q.val();
        self.issue_stage.reply.next = self.sideband.val();
        self.issue_stage.frame.next = self.frame.val();
        self.issue_stage.search.next = self.merge.search.val();
        self.issue.next = self.issue_stage.issue.val();

        // Move the context in the tree.
        self.enters.next = self.done.val().expands && !self.sideband.val().job_root;
        self.search.next = self.sideband.val().search;
        // The parent is the default, because whether it ascends is known last.
        self.path_node.next = self.context_table.view.val().parent;
        if self.done.val().expands {
            self.path_node.next.spot = self.search.val().spot;
            self.path_node.next.id = self.context_table.view.val().free_id;
        } else if self.done.val().joins {
            self.path_node.next = self.context_table.view.val().child;
        }
        self.context_table.update.next.descends = self.enters.val() || self.done.val().joins;
        self.context_table.update.next.ascends = self.done.val().ascends;
        self.context_table.update.next.path_node = self.path_node.val();
        self.context_table.update.next.node_is_open =
            self.done.val().joins && self.context_table.view.val().child_is_open;
        self.context_table.update.next.waits = self.done.val().starts_job
            || self.done.val().tries
            || (self.done.val().expands && self.resolution.val().has_vcf);
        self.context_table.update.next.returns = self.done.val().finishes;
        self.context_table.update.next.publishes = self.done.val().updates;
        self.context_table.update.next.open = self.done.val().leaves_open;
        self.context_table.update.next.aborts = self.done.val().finishes;
        self.context_table.update.next.ends = self.done.val().halts
            || self.done.val().returns_at_once
            || (self.done.val().finishes && !self.done.val().ascends);

        // Hand a finished node to the write-back stage.
        self.child_result.next.is_vcf = false;
        self.child_result.next.search = self.frame.val().parent_search;
        connect!(frame.val() => child_result.next: score, beta);
        connect!(frame.val() => finished.next: best_spot, best_four);
        if self.sideband.val().job_root {
            self.child_result.next.score = self.child_score.q.val();
            self.finished.next.best_spot = self.no_spot.val();
            self.finished.next.best_four = false;
        }
        self.finished.next.valid = self.done.val().finishes || self.done.val().returns_at_once;
        self.finished.next.context = self.context_table.current.val();
        self.finished.next.of_job = !self.context_table.view.val().level.any();
        self.finished.next.assumes_loss =
            self.done.val().finishes && self.merge.merged.val().assumes_loss;
        self.finished.next.stores =
            self.done.val().finishes && self.frame.val().full_width && !self.frame.val().root;
        self.finished.next.raised = self.frame.val().raised;
        self.finished.next.child_result = self.child_result.val();
        self.finished.next.depth = bit_cast::<STORED_DEPTH_W, _>(self.frame.val().depth);
        self.finished.next.ply = self.ply.q.val();

        // Write the frame back. A new child's frame waits a cycle for the write port.
        if self.done.val().takes_next {
            self.frame.next.tried = self.frame.val().tried + 1;
            self.frame.next.unfinished = self.frame.val().unfinished + 1;
            self.frame.next.next_move = self.no_move.val();
        }
        self.frames.write_enable.next = self.done.val().updates || self.writes_child.q.val();
        self.frames.write_address.next = self.address.q.val();
        self.frames.write_data.next = self.frame.val();
        if self.writes_child.q.val() {
            self.frames.write_address.next = self.child_address.q.val();
            self.frames.write_data.next = self.child.q.val();
        }
        self.frame.next = self.resolution.val().frame;
        if !self.resolution.val().has_vcf {
            self.frame.next.tried = self.frame.val().tried + 1;
        }
        self.frame.next.unfinished = 1.into();
        self.child.d.next = self.frame.val();
        self.writes_child.d.next = self.done.val().expands;
        self.child_address.d.next = ((self.address.q.val() | self.last_id.val()) + 1)
            | bit_cast::<FRAME_ADDRESS_W, _>(self.context_table.view.val().free_id);
        if self.sideband.val().job_root {
            self.child_address.d.next = 0.into();
        }
    }
}
