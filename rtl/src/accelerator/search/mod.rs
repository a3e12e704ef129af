//! The alpha-beta search, with the Young Brothers Wait Concept (YBWC) among its contexts. The
//! engine's `Scheduler` is its model, turn for turn. One controller serves every context.

mod action_logic;
mod context_path;
mod context_table;
mod controller;
mod depth_tables;
mod issue_stage;
mod job_control;
mod merge;
mod node_decoder;
mod node_resolver;
mod planner;
mod probe_decoder;
mod sideband_pipeline;
mod transposition_table;
mod types;
mod write_back;
mod zobrist_keys;

use super::selector::{SelectRequest, Selection};
use super::vcf::VcfResult;
use crate::accelerator::prelude::*;
use controller::Controller;
pub use issue_stage::Issue;
use job_control::JobControl;
pub use job_control::Status;
use sideband_pipeline::SidebandPipeline;
pub use transposition_table::{TableControl, TranspositionTable};
pub use types::{ChildSearch, Costs, Job, Sideband, TtEntry};
use types::{FinishedNode, StackFrame};
pub use write_back::JobResult;
use write_back::WriteBack;
pub use zobrist_keys::INDEX_W;

/// The reply to the host's query.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct QueryResult {
    /// The other fields are valid in this cycle.
    pub arrives: Bit,
    pub evaluation: Bits<SCORE_W>,
    pub own: Threats,
    pub foe: Threats,
    pub selected: Move,
    /// The transposition table's move, or 255.
    pub probe: Bits<SPOT_W>,
}

/// Runs one [`Job`] at a time on the position that all contexts hold, and leaves that as it was.
#[derive(LogicBlock, Default)]
pub struct Search {
    pub clock: Signal<In, Clock>,
    /// Drops the search. The board must be swept afterwards.
    pub reset: Signal<In, Bit>,
    pub slot_ends: Signal<In, Bit>,
    /// From the register page, down to `abort`.
    pub rules: Signal<In, Rules>,
    pub table_write: Signal<In, TableWrite>,
    pub costs: Signal<In, Costs>,
    pub table_control: Signal<In, TableControl>,
    pub job: Signal<In, Job>,
    pub start: Signal<In, Bit>,
    pub abort: Signal<In, Bit>,
    /// To the register page, with the next two.
    pub status: Signal<Out, Status>,
    pub found: Signal<Out, JobResult>,
    pub query_result: Signal<Out, QueryResult>,
    /// For the next slot, while it is busy.
    pub next_issue: Signal<Out, Issue>,
    /// This slot's, which may be the host's.
    pub issue: Signal<In, Issue>,
    pub tag: Signal<In, LineTag>,
    /// From the VCF pipeline, whose result is that of the context whose turn it is.
    pub vcf_finished: Signal<In, Bits<CONTEXT_SET_W>>,
    pub current: Signal<Out, Bits<CONTEXT_W>>,
    pub vcf_result: Signal<In, VcfResult>,
    /// The rest go to and come from the datapath.
    pub request: Signal<Out, SelectRequest>,
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    pub evaluation: Signal<In, Bits<SCORE_W>>,
    pub selection: Signal<In, Selection>,
    /// The cycle within the slot: a local copy of the tag's line.
    cycle: DFF<Bits<CYCLE_W>>,
    sideband_pipeline: SidebandPipeline,
    controller: Controller,
    finished: SlotDelay<FinishedNode, 1>,
    write_back: WriteBack,
    job_control: JobControl,
    frame: Signal<Local, StackFrame>,
}

impl Search {
    pub fn new() -> Self {
        Self { sideband_pipeline: SidebandPipeline::new(), ..Self::default() }
    }
}

impl Logic for Search {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cycle, sideband_pipeline, controller, finished);
        clock!(self, clock, write_back, job_control);
        self.cycle.d.next = self.cycle.q.val() + 1;
        if self.slot_ends.val() {
            self.cycle.d.next = 0.into();
        }
        connect!(self => sideband_pipeline: slot_ends, table_write, table_control, job);
        connect!(self => sideband_pipeline: costs, tag, own, foe);
        connect!(issue.val() => sideband_pipeline: command, sideband, plan);
        self.sideband_pipeline.tag.next.line = self.cycle.q.val();
        self.sideband_pipeline.renju.next = self.rules.val().renju;
        self.sideband_pipeline.to_store.next = self.write_back.entry.val();
        self.request.next = self.sideband_pipeline.request.val();

        connect!(self => controller: reset, job, costs, vcf_finished, vcf_result);
        self.current.next = self.controller.current.val();
        self.controller.cycle.next = self.cycle.q.val();
        connect!(job_control => controller: running, launching, ended, spent);
        self.controller.next_context.next = self.sideband_pipeline.next_context.val();
        if self.job_control.starting.val() {
            self.controller.next_context.next = 0.into();
        }
        self.controller.sideband.next = self.sideband_pipeline.reply.val();
        self.controller.decoded.next = self.sideband_pipeline.decoded.val();
        connect!(self => controller: evaluation, selection);
        self.controller.returned.next = self.write_back.returned.val();
        self.next_issue.next = self.controller.issue.val();

        connect!(self => finished, write_back: slot_ends);
        self.finished.early.next = self.controller.finished.val();
        self.write_back.finished.next = self.finished.late.val();
        self.write_back.returner.next = self.controller.current.val();
        self.found.next = self.write_back.found.val();

        connect!(self => job_control: reset, slot_ends, start, abort, evaluation);
        self.job_control.budget.next = self.job.val().budget;
        connect!(controller => job_control: action, all_idle);
        self.job_control.reply.next = self.sideband_pipeline.reply.val().wants_reply;
        self.status.next = self.job_control.status.val();

        self.frame.next = self.sideband_pipeline.decoded.val().frame;
        self.query_result.next.arrives =
            self.slot_ends.val() && self.sideband_pipeline.reply.val().query;
        self.query_result.next.evaluation = self.evaluation.val();
        connect!(sideband_pipeline.decoded.val() => query_result.next: own, foe);
        self.query_result.next.selected = self.selection.val().next_move;
        self.query_result.next.probe = self.frame.val().hash_move;
    }
}
