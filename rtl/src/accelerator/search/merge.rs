//! The merge stage: it takes a child's score into its parent's frame, and tests for a beta cutoff
//! or a re-search.

use super::types::{ChildResult, ChildSearch, Costs, StackFrame};
use crate::accelerator::prelude::*;

/// The comparisons, made a cycle before anything depends on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Compared {
    /// The move's score is above its null window, above the frame's score, and above alpha.
    beats_null_window: Bit,
    improves: Bit,
    raises: Bit,
    reaches_beta: Bit,
    /// The move loses, and so has every move before it.
    loses: Bit,
    all_lost: Bit,
    /// The next move exists, and its score and its number are within the limits.
    has_next_move: Bit,
    within_limits: Bit,
    /// It has tried as many moves as a node in which all lose may.
    at_losing_limit: Bit,
}

/// The frame with the score merged in, and what may happen next.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Merged {
    pub frame: StackFrame,
    /// The move needs a re-search.
    pub again: Bit,
    /// The node fails high.
    pub cut: Bit,
    /// The next move may be begun now.
    pub may_start_next: Bit,
    /// The untried moves are assumed to lose too.
    pub assumes_loss: Bit,
    /// No move is being searched.
    pub idle: Bit,
}

/// The engine's `MoveLoop::finish_move` and `MoveLoop::decide`. Inputs come in a turn's cycle 2,
/// and the result in cycle 3.
#[derive(LogicBlock, Default)]
pub struct Merge {
    pub clock: Signal<In, Clock>,
    pub costs: Signal<In, Costs>,
    /// With its next move, if the turn brings one.
    pub frame: Signal<In, StackFrame>,
    pub child_result: Signal<In, ChildResult>,
    /// In cycle 3: `child_result` is valid.
    pub concludes: Signal<In, Bit>,
    pub merged: Signal<Out, Merged>,
    /// The search that `child_result` answers, in cycle 3.
    pub search: Signal<Out, ChildSearch>,
    compared: DFF<Compared>,
    held_frame: DFF<StackFrame>,
    held_search: DFF<ChildSearch>,
    is_vcf: DFF<Bit>,
    /// For the parent.
    score: DFF<Bits<SCORE_W>>,
    /// The child's score plus the frame's score, alpha and beta. A score and its negative add up
    /// to 2^14, so these compare with no negation first.
    sums: [Signal<Local, Bits<WIDE_SCORE_W>>; 3],
    next_move: Signal<Local, Move>,
    result: Signal<Local, StackFrame>,
    again: Signal<Local, Bit>,
    /// The child's score is final.
    counts: Signal<Local, Bit>,
    cut: Signal<Local, Bit>,
    /// All its moves so far lose, so move-count pruning is off.
    losing: Signal<Local, Bit>,
    wanted: Signal<Local, Bit>,
    assumes_loss: Signal<Local, Bit>,
    zero_sum: Const<WIDE_SCORE_W, { 2 * biased(0) }>,
    highest: MaxEvaluation,
    lowest: MinEvaluation,
}

impl Logic for Merge {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, compared, held_frame, held_search, is_vcf, score);
        self.is_vcf.d.next = self.child_result.val().is_vcf;
        self.held_frame.d.next = self.frame.val();
        self.held_search.d.next = self.child_result.val().search;
        self.score.d.next = 0 - self.child_result.val().score;
        self.sums[0].next = bit_cast::<WIDE_SCORE_W, _>(self.child_result.val().score)
            + bit_cast::<WIDE_SCORE_W, _>(self.frame.val().score);
        self.sums[1].next = bit_cast::<WIDE_SCORE_W, _>(self.child_result.val().score)
            + bit_cast::<WIDE_SCORE_W, _>(self.frame.val().alpha);
        self.sums[2].next = bit_cast::<WIDE_SCORE_W, _>(self.child_result.val().score)
            + bit_cast::<WIDE_SCORE_W, _>(self.frame.val().beta);
        self.next_move.next = self.frame.val().next_move;
        self.compared.d.next.beats_null_window =
            self.child_result.val().score < self.child_result.val().beta;
        self.compared.d.next.improves = !(self.sums[0].val() & self.zero_sum.val()).any();
        self.compared.d.next.raises = !(self.sums[1].val() & self.zero_sum.val()).any();
        self.compared.d.next.reaches_beta = self.sums[2].val() <= self.zero_sum.val();
        self.compared.d.next.loses = self.child_result.val().score > self.highest.val();
        self.compared.d.next.all_lost = self.frame.val().score < self.lowest.val();
        self.compared.d.next.has_next_move = self.next_move.val().score.any();
        self.compared.d.next.within_limits = (self.frame.val().tried < self.frame.val().move_limit)
            && (self.next_move.val().score >= self.frame.val().least_score);
        self.compared.d.next.at_losing_limit = self.frame.val().may_assume_loss
            && (self.frame.val().tried >= self.costs.val().losing_limit);

        // Cycle 3: a re-search, or else a new best score; then whether to try another move.
        self.again.next = self.concludes.val()
            && !self.held_search.q.val().full
            && self.compared.q.val().beats_null_window
            && (self.held_search.q.val().reduced || !self.compared.q.val().reaches_beta);
        self.counts.next = self.concludes.val() && !self.again.val();
        self.result.next = self.held_frame.q.val();
        if self.again.val() {
            self.result.next.in_re_search = true;
        }
        if self.counts.val() {
            self.result.next.has_score = self.held_frame.q.val().has_score || !self.is_vcf.q.val();
            self.result.next.unfinished = self.held_frame.q.val().unfinished - 1;
            self.result.next.in_re_search =
                self.held_frame.q.val().in_re_search && !self.held_search.q.val().full;
            if self.compared.q.val().improves {
                self.result.next.score = self.score.q.val();
            }
            if self.compared.q.val().raises {
                self.result.next.alpha = self.score.q.val();
                self.result.next.raised = true;
                self.result.next.best_spot = self.held_search.q.val().spot;
                self.result.next.best_four = self.held_search.q.val().four;
            }
        }
        // A VCF that beats alpha ends the node, whatever beta is.
        self.cut.next = self.counts.val()
            && (self.compared.q.val().reaches_beta
                || (self.is_vcf.q.val() && self.compared.q.val().raises));
        self.losing.next = self.held_frame.q.val().full_width
            && self.compared.q.val().all_lost
            && self.result.val().has_score
            && (self.compared.q.val().loses || !self.counts.val());
        self.wanted.next = !self.cut.val()
            && self.compared.q.val().has_next_move
            && (self.losing.val() || self.compared.q.val().within_limits);
        self.assumes_loss.next =
            self.wanted.val() && self.losing.val() && self.compared.q.val().at_losing_limit;

        self.merged.next.frame = self.result.val();
        connect!(self => merged.next: again, cut);
        self.merged.next.may_start_next =
            self.wanted.val() && !self.assumes_loss.val() && !self.result.val().in_re_search;
        self.merged.next.assumes_loss = self.assumes_loss.val();
        self.merged.next.idle = self.counts.val() && (self.held_frame.q.val().unfinished == 1);
        self.search.next = self.held_search.q.val();
    }
}
