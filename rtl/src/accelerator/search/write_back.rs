//! The write-back stage: a finished node's score for its parent, and its transposition-table entry.

use gomoku_engine::Score;

use super::types::{ChildResult, FinishedNode, TtEntry};
use crate::accelerator::prelude::*;

/// The result of the last job.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct JobResult {
    pub score: Bits<SCORE_W>,
    pub best_spot: Bits<SPOT_W>,
    pub best_four: Bit,
}

/// The engine's `MoveLoop::assume_loss` and `MoveLoop::table_entry`. `finished` holds for the slot
/// after the node's last turn.
#[derive(LogicBlock, Default)]
pub struct WriteBack {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    pub finished: Signal<In, FinishedNode>,
    /// In the slot's last cycle.
    pub entry: Signal<Out, TtEntry>,
    pub found: Signal<Out, JobResult>,
    /// `returned` is the score that this context is returning, a cycle later.
    pub returner: Signal<In, Bits<CONTEXT_W>>,
    pub returned: Signal<Out, ChildResult>,
    child_results: ClockedMlab<ChildResult, CONTEXT_W>,
    /// The score of a loss that is assumed but not proved.
    likely_score: DFF<Bits<SCORE_W>>,
    score: DFF<Bits<SCORE_W>>,
    held_entry: DFF<TtEntry>,
    held_found: DFF<JobResult>,
    child_result: Signal<Local, ChildResult>,
    ply: Signal<Local, Bits<SCORE_W>>,
    cut: Signal<Local, Bit>,
    likely_loss: ScoreConst<{ biased(-Score::LIKELY_WIN.0) }>,
    highest: MaxEvaluation,
    lowest: MinEvaluation,
}

impl Logic for WriteBack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, child_results, likely_score, score, held_entry);
        dff_setup!(self, clock, held_found);
        self.child_result.next = self.finished.val().child_result;
        self.ply.next = bit_cast::<SCORE_W, _>(self.finished.val().ply);
        self.likely_score.d.next = self.likely_loss.val() + self.ply.val();
        self.score.d.next = self.child_result.val().score;
        if self.finished.val().assumes_loss
            && (self.likely_score.q.val() > self.child_result.val().score)
        {
            self.score.d.next = self.likely_score.q.val();
        }

        // The table entry. A win's distance is stored from the node, not from the root.
        self.cut.next = self.score.q.val() >= self.child_result.val().beta;
        self.held_entry.d.next.lower_bound =
            self.finished.val().stores && (self.cut.val() || self.finished.val().raised);
        self.held_entry.d.next.upper_bound = self.finished.val().stores && !self.cut.val();
        self.held_entry.d.next.score = self.score.q.val();
        if self.score.q.val() > self.highest.val() {
            self.held_entry.d.next.score = self.score.q.val() + self.ply.val();
        } else if self.score.q.val() < self.lowest.val() {
            self.held_entry.d.next.score = self.score.q.val() - self.ply.val();
        }
        self.held_entry.d.next.depth = self.finished.val().depth;
        self.held_entry.d.next.spot = self.finished.val().best_spot;
        self.held_entry.d.next.four = self.finished.val().best_four;
        self.entry.next = self.held_entry.q.val();

        // Keep the score for the context's next turn, or for the host.
        self.child_result.next.score = self.score.q.val();
        self.child_results.write_enable.next = self.slot_ends.val() && self.finished.val().valid;
        self.child_results.write_address.next = self.finished.val().context;
        self.child_results.write_data.next = self.child_result.val();
        self.child_results.read_address.next = self.returner.val();
        self.returned.next = self.child_results.read_data.val();
        if self.slot_ends.val() && self.finished.val().valid && self.finished.val().of_job {
            self.held_found.d.next.score = self.score.q.val();
            connect!(finished.val() => held_found.d.next: best_spot, best_four);
        }
        self.found.next = self.held_found.q.val();
    }
}
