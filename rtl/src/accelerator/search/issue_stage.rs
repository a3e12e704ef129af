//! The issue stage: it turns a context's action into a datapath command and its sideband.

use super::action_logic::Action;
use super::context_path::PathNode;
use super::context_table::ContextView;
use super::node_resolver::Resolution;
use super::types::{ChildSearch, Job, Plan, Sideband, StackFrame};
use crate::accelerator::prelude::*;
use crate::accelerator::vcf::VcfRequest;

/// Everything that is issued in one slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Issue {
    pub command: Command,
    pub sideband: Sideband,
    pub plan: Plan,
    pub vcf: VcfRequest,
}

/// Combinational, in a turn's last cycle.
#[derive(LogicBlock, Default)]
pub struct IssueStage {
    pub job: Signal<In, Job>,
    /// The context whose turn it is, what it does and where it is.
    pub current: Signal<In, Bits<CONTEXT_W>>,
    pub action: Signal<In, Action>,
    pub view: Signal<In, ContextView>,
    /// The ply of the context's node.
    pub ply: Signal<In, Bits<PLY_W>>,
    /// The sideband of the reply that it has received, and what became of that child.
    pub reply: Signal<In, Sideband>,
    pub resolution: Signal<In, Resolution>,
    /// Its node's frame, and the search whose score that has just taken in.
    pub frame: Signal<In, StackFrame>,
    pub search: Signal<In, ChildSearch>,
    pub issue: Signal<Out, Issue>,
    command: Signal<Local, Command>,
    sideband: Signal<Local, Sideband>,
    /// The frame whose move is tried, and that move.
    parent: Signal<Local, StackFrame>,
    chosen: Signal<Local, Move>,
    tried: Signal<Local, ChildSearch>,
    path_node: Signal<Local, PathNode>,
    plan: Signal<Local, Plan>,
    enters: Signal<Local, Bit>,
    vcf: Signal<Local, VcfRequest>,
    /// White is to move at the context's node.
    white: Signal<Local, Bit>,
    no_sideband: Zero<Sideband>,
}

impl Logic for IssueStage {
    #[hdl_gen]
    fn update(&mut self) {
        self.white.next = self.job.val().white ^ (self.view.val().level & 1).any();
        self.enters.next = self.action.val().expands && !self.reply.val().job_root;
        self.parent.next = self.frame.val();
        self.chosen.next = self.frame.val().next_move;
        self.tried.next.reduced = false;
        if self.resolution.val().expands && self.reply.val().wants_reply {
            self.parent.next = self.resolution.val().frame;
            self.chosen.next = self.resolution.val().first;
        }
        self.tried.next.full = !self.parent.val().tried.any();
        connect!(chosen.val() => tried.next: spot, four);
        if self.action.val().re_searches {
            self.tried.next = self.search.val();
            self.tried.next.full = true;
        }

        // The sideband has the parent's window and depth, from which the planner makes the child's.
        self.sideband.next = self.no_sideband.val();
        self.sideband.next.wants_reply = self.action.val().tries;
        self.sideband.next.search = self.tried.val();
        self.sideband.next.pv_or_cut = !(self.tried.val().full && self.parent.val().cut_node);
        connect!(parent.val() => sideband.next: alpha, beta, depth);
        self.sideband.next.ply = self.ply.val() + 1;
        if self.resolution.val().expands && self.reply.val().wants_reply {
            self.sideband.next.ply = self.reply.val().ply + 1;
        }
        self.sideband.next.selects = !self.action.val().re_searches;
        self.sideband.next.filter = self.parent.val().filter;
        self.sideband.next.after_score = self.chosen.val().score;
        self.sideband.next.skip = self.parent.val().hash_move;
        connect!(parent.val() => plan.next: pv, tried, top_score);
        if self.action.val().starts_job {
            // No frame has been written yet, so nothing may come from one.
            self.sideband.next = self.no_sideband.val();
            self.tried.next = self.sideband.val().search;
            self.sideband.next.wants_reply = true;
            self.sideband.next.job_root = true;
            self.sideband.next.pv_or_cut = true;
            connect!(job.val() => sideband.next: alpha, beta, depth, ply);
            self.sideband.next.skip = self.job.val().first_spot;
        }
        self.sideband.next.context = self.current.val();

        // The command plays the move, or steps along a path.
        self.command.next.context = self.current.val();
        self.command.next.commits = self.enters.val();
        self.command.next.will_commit = self.action.val().joins || self.action.val().ascends;
        self.command.next.moves = self.command.val().will_commit
            || (self.sideband.val().wants_reply && !self.sideband.val().job_root);
        self.command.next.undoes = self.action.val().ascends;
        self.command.next.clears = false;
        self.command.next.spot = self.tried.val().spot;
        if self.action.val().ascends {
            self.path_node.next = self.view.val().parent;
        } else {
            self.path_node.next = self.view.val().child;
        }
        if self.command.val().will_commit {
            self.command.next.spot = self.path_node.val().spot;
        }
        // The job's root is the child of a move that places no stone.
        self.command.next.white = self.white.val()
            ^ (self.enters.val() || self.action.val().ascends || self.sideband.val().job_root);
        self.command.next.white_to_move = !self.command.val().white;

        // The VCF pipeline follows a stone only once it is to stay.
        connect!(command.val() => vcf.next: context, undoes, clears);
        self.vcf.next.moves = self.command.val().will_commit || self.enters.val();
        self.vcf.next.spot = self.path_node.val().spot;
        self.vcf.next.white =
            self.white.val() ^ (self.action.val().ascends || self.reply.val().job_root);
        if self.action.val().expands {
            self.tried.next = self.reply.val().search;
            self.vcf.next.spot = self.tried.val().spot;
        }
        self.vcf.next.starts = self.action.val().expands && self.resolution.val().has_vcf;
        self.vcf.next.ply = self.sideband.val().ply;
        connect!(self => issue.next: command, sideband, plan, vcf);
    }
}
