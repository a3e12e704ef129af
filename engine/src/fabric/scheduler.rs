//! The YBWC scheduler: one job, searched by all the contexts in turns.
//!
//! By the Young Brothers Wait Concept, a node's first move is searched alone. If that does not cut
//! the node off, the node becomes an open *split point*, and idle contexts join it to take its
//! other moves. An all node opens at once. The context that finishes a split point's last move, or
//! fails high, returns its score to the parent. The others become idle.
//!
//! A node's VCF search comes before its first move, and its context takes no turn meanwhile.

use std::collections::VecDeque;

use super::context_table::{ContextTable, IdleStep};
use super::datapath::{Datapath, DatapathReply, Expansion, HASH_POLICY, InFlight};
use super::split_point::SplitPoint;
use super::unit_parameters::{CONTEXTS, REPLY_SLOTS, VCF_HANDOVER_SLOTS, VCF_OPERATION_SLOTS};
use super::vcf::VcfVerdict;
use crate::eval::{MAX_PLY, Score};
use crate::game::zobrist_key;
use crate::position::{ScoredMove, Scorer, SearchMove};
use crate::search::{
    ChildSearch, FirstMove, Job, JobResult, MoveDecision, MoveLoop, Node, NodeResult, NodeRules,
    NodeType,
};

/// The abort signal is polled once in this many nodes.
const ABORT_PERIOD: u32 = 256;

/// What a context does in its next turn.
#[derive(Clone, Copy)]
enum Action {
    /// Receives the evaluation of the move that it issued.
    Receive(InFlight),
    /// Gives its node the score of a child that has just finished.
    Return(ChildSearch, Score),
    /// Waits for its VCF search, which ends before this slot.
    AwaitVcf(VcfVerdict, usize),
    /// Gives its node that search's verdict.
    ReturnVcf(VcfVerdict),
    Idle,
}

impl Action {
    fn is_return(&self) -> bool {
        matches!(self, Self::Return(..) | Self::ReturnVcf(_))
    }
}

pub(super) struct Scheduler<'a> {
    datapath: &'a mut Datapath,
    rules: NodeRules<'a>,
    contexts: ContextTable,
    actions: [Action; CONTEXTS],
    /// By level, then by id.
    split_points: Vec<Vec<SplitPoint>>,
    /// The context whose reply arrives in each of the next slots.
    pipeline: VecDeque<Option<usize>>,
    /// Since the job's root was entered.
    slot: usize,
    budget: u32,
    abort: &'a mut dyn FnMut(u64) -> bool,
    result: JobResult,
    has_ended: bool,
}

impl<'a> Scheduler<'a> {
    /// Searches the position that all the contexts hold.
    pub fn run(
        datapath: &'a mut Datapath,
        rules: NodeRules<'a>,
        job: Job,
        first: FirstMove,
        abort: &'a mut dyn FnMut(u64) -> bool,
    ) -> JobResult {
        datapath.digest = 0;
        let mut this = Self {
            datapath,
            rules,
            contexts: ContextTable::default(),
            actions: [Action::Idle; CONTEXTS],
            split_points: vec![Vec::new(); MAX_PLY as usize + 1],
            pipeline: vec![None; REPLY_SLOTS].into(),
            slot: 0,
            budget: job.budget,
            abort,
            result: JobResult::default(),
            has_ended: false,
        };
        this.start_job(job.node, first);
        // One pass is one slot. It goes to the context whose reply arrives, or else to `standby`.
        // As in the fabric, that is chosen during the slot before, from the state before that turn.
        let mut standby = None;
        while !this.is_done() {
            let current = this.pipeline.pop_front().flatten().or(standby);
            this.pipeline.push_back(None);
            this.next_slot();
            standby = this.choose_standby(current);
            match current {
                Some(context) => this.take_turn(context),
                None => this.datapath.cycles.wait(1),
            }
        }
        JobResult { digest: this.datapath.digest, ..this.result }
    }

    /// Whether the job has ended, the pipeline has drained, and all contexts are back at the root.
    fn is_done(&self) -> bool {
        let is_at_rest = |context| {
            self.contexts.level(context) == 0
                && !matches!(self.actions[context], Action::Receive(_))
        };
        self.has_ended && (0..CONTEXTS).all(is_at_rest)
    }

    fn next_slot(&mut self) {
        self.slot += 1;
        for action in &mut self.actions {
            if let Action::AwaitVcf(verdict, end) = *action
                && end == self.slot
            {
                *action = Action::ReturnVcf(verdict);
            }
        }
    }

    /// A context with a score to return, or else an idle one that has stones to take back or a
    /// split point to join. No context takes two turns in a row.
    fn choose_standby(&self, current: Option<usize>) -> Option<usize> {
        let others = || (0..CONTEXTS).filter(|&context| Some(context) != current);
        let can_move = |&context: &usize| {
            matches!(self.actions[context], Action::Idle)
                && (self.contexts.id(context).is_none() || self.contexts.any_work())
        };
        let returning = others().find(|&it| self.actions[it].is_return());
        returning.or_else(|| others().find(can_move))
    }

    /// Context 0 enters the job's root alone.
    fn start_job(&mut self, node: Node, first: FirstMove) {
        self.datapath.cycles.start_job();
        self.datapath.cycles.wait(REPLY_SLOTS);
        let (played, node_type) = (SearchMove::default(), NodeType::PvOrCut);
        let search =
            ChildSearch { played, child: node, node_type, is_full: true, is_reduced: false };
        let tt_entry = self.datapath.table.probe(self.datapath.positions[0].key());
        let in_flight = InFlight { search, tt_entry, next_move: None };
        match self.datapath.enter_node(0, &self.rules, &in_flight, first) {
            DatapathReply::Leaf(score) => {
                self.result.found = Some(NodeResult { score, best: None });
                self.end_job();
            }
            DatapathReply::Expand(expansion) => self.expand(0, search, expansion),
        }
    }

    fn take_turn(&mut self, context: usize) {
        let action = std::mem::replace(&mut self.actions[context], Action::Idle);
        // A move in the pipeline is evaluated even if its node has ended meanwhile. Its stone stays
        // only if the child expands.
        let mut reply = None;
        if let Action::Receive(in_flight) = &action {
            let (spot, stone) = in_flight.search.stone();
            self.datapath.positions[context].play(spot, stone);
            let received =
                self.datapath.enter_node(context, &self.rules, in_flight, FirstMove::Any);
            let is_live = !self.has_ended && self.contexts.id(context).is_some();
            if !is_live || matches!(received, DatapathReply::Leaf(_)) {
                self.datapath.positions[context].undo(spot, stone);
            }
            reply = Some(received);
        }
        let Some(id) = self.contexts.id(context) else { return self.go_up(context) };
        if self.has_ended {
            return self.datapath.cycles.wait(1);
        }

        match (action, reply) {
            (Action::Receive(InFlight { search, next_move, .. }), Some(reply)) => {
                let split = &mut self.split_points[self.contexts.level(context)][id];
                split.next_move = split.next_move.or(next_move);
                let expansion = match reply {
                    DatapathReply::Leaf(score) => return self.finish_move(context, search, -score),
                    DatapathReply::Expand(expansion) => expansion,
                };
                self.update_open(context);
                self.contexts.enter(context, search.stone());
                self.expand(context, search, expansion);
            }
            (Action::Return(search, score), _) => self.finish_move(context, search, score),
            (Action::ReturnVcf(verdict), _) => self.finish_vcf(context, verdict),
            _ if self.contexts.is_open(context) => self.take_next_move(context),
            _ => self.look_for_work(context),
        }
    }

    /// Creates the split point of the context's new node, and starts its VCF search or its first move.
    fn expand(&mut self, context: usize, parent_search: ChildSearch, expansion: Expansion) {
        let Expansion { moves, has_vcf, first: next_move } = expansion;
        let split =
            SplitPoint { moves, parent_search, next_move, unfinished: 0, in_re_search: false };
        let (level, id) = (self.contexts.level(context), self.contexts.id(context).unwrap_or(0));
        let splits = &mut self.split_points[level];
        splits.resize(splits.len().max(id + 1), split);
        splits[id] = split;
        if !has_vcf {
            return self.take_next_move(context);
        }
        let steps = self.rules.pruning.chase_steps;
        let verdict = self.datapath.search_vcf(context, &moves.node, level > 0, steps);
        let slots = VCF_HANDOVER_SLOTS + VCF_OPERATION_SLOTS * verdict.operations;
        self.actions[context] = Action::AwaitVcf(verdict, self.slot + slots);
        self.datapath.cycles.vcf(verdict);
    }

    fn take_next_move(&mut self, context: usize) {
        let (rules, split) = (self.rules, self.split_point(context));
        let Some(taken) = split.next_move.take() else { return };
        let gap = split.moves.top_policy.saturating_sub(taken.policy);
        let search = split.moves.start_move(&rules, taken.unscored(), gap);
        split.unfinished += 1;
        let moves = split.moves;
        let next_move = self.select_if_wanted(context, &moves, taken);
        self.contexts.set_open(context, false);
        self.start_search(context, search, next_move);
    }

    /// The fabric always selects the next move. The model skips that work if it cannot be wanted.
    fn select_if_wanted(
        &mut self,
        context: usize,
        moves: &MoveLoop,
        last: ScoredMove,
    ) -> Option<ScoredMove> {
        let may_be_wanted = moves.filter.is_full_width() || moves.wants_more(&self.rules);
        let after = Some(last).filter(|it| it.policy != HASH_POLICY);
        may_be_wanted.then(|| self.datapath.select(context, moves, after))?
    }

    /// Counts a node and puts it into the pipeline, or ends the job if its budget is spent. An abort cuts the
    /// budget, so an aborted job equals one that had only the nodes that it reports.
    fn start_search(&mut self, context: usize, search: ChildSearch, next_move: Option<ScoredMove>) {
        if self.result.nodes == self.budget {
            return self.end_job();
        }
        self.result.nodes += 1;
        self.datapath.cycles.node();
        if (self.result.nodes + 1).is_multiple_of(ABORT_PERIOD)
            && (self.abort)(self.datapath.cycles.total())
        {
            self.budget = self.result.nodes;
        }
        let (spot, stone) = search.stone();
        let key = self.datapath.positions[context].key() ^ zobrist_key(spot, stone);
        let tt_entry = (search.child.depth > 0).then(|| self.datapath.table.probe(key)).flatten();
        self.actions[context] = Action::Receive(InFlight { search, tt_entry, next_move });
        self.pipeline[REPLY_SLOTS - 1] = Some(context);
    }

    /// Gives the context's node a move's score. The context then re-searches that move, or goes on.
    fn finish_move(&mut self, context: usize, search: ChildSearch, score: Score) {
        let (rules, split) = (self.rules, self.split_point(context));
        if let Some(re_search) = split.moves.finish_move(&rules, &search, score) {
            split.in_re_search = true;
            self.update_open(context);
            return self.start_search(context, re_search, None);
        }
        split.unfinished -= 1;
        split.in_re_search &= !search.is_full;
        self.go_on(context);
    }

    /// A VCF that beats alpha ends the node, whatever beta is.
    fn finish_vcf(&mut self, context: usize, verdict: VcfVerdict) {
        let moves = &mut self.split_point(context).moves;
        if let Some((spot, plies)) = verdict.win {
            let score = Score::win_at(moves.node.ply + plies);
            moves.score = moves.score.max(score);
            if score > moves.alpha {
                (moves.alpha, moves.best) = (score, Some(SearchMove { spot, four: true }));
                return self.finish_node(context);
            }
        }
        self.go_on(context);
    }

    /// Takes the node's next move, leaves the node to the contexts that are still in it, or finishes
    /// it.
    fn go_on(&mut self, context: usize) {
        let (rules, split) = (self.rules, self.split_point(context));
        match split.decide_next_move(&rules) {
            MoveDecision::Search => self.take_next_move(context),
            _ if split.unfinished > 0 && !split.moves.has_failed_high() => {
                // It looks for work in its next turn, once the context table shows this node
                // closed.
                self.update_open(context);
                self.datapath.cycles.wait(1);
            }
            decision => {
                if decision == MoveDecision::AssumeLoss {
                    split.moves.assume_loss();
                }
                self.finish_node(context);
            }
        }
    }

    /// Stores the node's result, aborts the other contexts in its subtree, and returns to its
    /// parent.
    fn finish_node(&mut self, context: usize) {
        let SplitPoint { moves, parent_search, .. } = *self.split_point(context);
        let level = self.contexts.level(context);
        if let Some(entry) = moves.tt_entry() {
            self.datapath.table.store(self.datapath.positions[context].key(), entry);
        }
        if level == 0 {
            self.result.found = Some(moves.result());
            self.result.best_is_four = moves.best.is_some_and(|best| best.four);
            return self.end_job();
        }
        self.contexts.sharers(context).for_each(|other| self.abort_context(other, level));
        self.go_up(context);
        self.actions[context] = Action::Return(parent_search, -moves.result().score);
    }

    fn end_job(&mut self) {
        self.has_ended = true;
        (0..CONTEXTS).for_each(|context| self.abort_context(context, 0));
        self.datapath.cycles.wait(1);
    }

    /// Ends the context's nodes from `level` down, and drops any score that it was returning.
    fn abort_context(&mut self, context: usize, level: usize) {
        self.contexts.abort_from(context, level);
        if self.actions[context].is_return() {
            self.actions[context] = Action::Idle;
        }
    }

    /// Moves an idle context one ply towards an open split point.
    fn look_for_work(&mut self, context: usize) {
        match self.contexts.next_step(context) {
            IdleStep::Up => self.go_up(context),
            IdleStep::Down(leader) => {
                let (spot, stone) = self.contexts.join(context, leader);
                self.datapath.positions[context].play(spot, stone);
                self.datapath.cycles.join();
            }
            IdleStep::Stay => self.datapath.cycles.wait(1),
        }
    }

    fn go_up(&mut self, context: usize) {
        if let Some((spot, stone)) = self.contexts.leave(context) {
            self.datapath.positions[context].undo(spot, stone);
        }
        self.datapath.cycles.undo();
    }

    fn split_point(&mut self, context: usize) -> &mut SplitPoint {
        &mut self.split_points[self.contexts.level(context)][self.contexts.id(context).unwrap_or(0)]
    }

    /// Records in the context table whether the context's node is open.
    fn update_open(&mut self, context: usize) {
        let rules = self.rules;
        let is_open = self.split_point(context).is_open(&rules);
        self.contexts.set_open(context, is_open);
    }
}
