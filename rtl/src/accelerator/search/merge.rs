//! Takes a child's value into its parent's frame.

use super::words::{Attempt, Costs, Frame, Outcome};
use crate::accelerator::constants::{Highest, Lowest, level};
use crate::accelerator::words::Move;
use crate::constant::Const;
use crate::prelude::*;

/// The comparisons, made a cycle before anything depends on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Compared {
    /// The move's score is above the window of its scout, the frame's score and its alpha.
    promising: Bit,
    improves: Bit,
    raises: Bit,
    reaches_beta: Bit,
    loses: Bit,
    all_lost: Bit,
    /// The next move exists, and its score and its number are within the limits.
    has_upcoming: Bit,
    within_limits: Bit,
    out_of_patience: Bit,
}

/// The frame after a turn's news, and what it allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Merged {
    pub frame: Frame,
    /// The move must be searched again, with the whole window and depth.
    pub again: Bit,
    pub cut: Bit,
    /// The next move may be begun now.
    pub admits: Bit,
    pub gives_up: Bit,
    /// No move is being searched.
    pub idle: Bit,
}

/// The engine's `Frame::conclude` and `Frame::admits`. Inputs come in a turn's cycle 2, and the
/// result in cycle 3.
#[derive(LogicBlock, Default)]
pub struct Merge {
    pub clock: Signal<In, Clock>,
    pub costs: Signal<In, Costs>,
    /// With any move that the turn brings as its upcoming one.
    pub frame: Signal<In, Frame>,
    pub outcome: Signal<In, Outcome>,
    /// In cycle 3: the outcome is real.
    pub concludes: Signal<In, Bit>,
    pub merged: Signal<Out, Merged>,
    /// The outcome's attempt, in cycle 3.
    pub attempt: Signal<Out, Attempt>,
    compared: DFF<Compared>,
    held_frame: DFF<Frame>,
    held_attempt: DFF<Attempt>,
    /// For the parent.
    score: DFF<Bits<14>>,
    /// The child's score plus the frame's score, alpha and beta. A score and its negative add up
    /// to 2^14, so these compare with no negation first.
    sums: [Signal<Local, Bits<15>>; 3],
    upcoming: Signal<Local, Move>,
    result: Signal<Local, Frame>,
    again: Signal<Local, Bit>,
    counts: Signal<Local, Bit>,
    cut: Signal<Local, Bit>,
    losing: Signal<Local, Bit>,
    wanted: Signal<Local, Bit>,
    gives_up: Signal<Local, Bit>,
    opposite: Const<15, { 2 * level(0) }>,
    highest: Highest,
    lowest: Lowest,
}

impl Logic for Merge {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, compared, held_frame, held_attempt, score);
        self.held_frame.d.next = self.frame.val();
        self.held_attempt.d.next = self.outcome.val().attempt;
        self.score.d.next = 0 - self.outcome.val().score;
        self.sums[0].next = bit_cast::<15, 14>(self.outcome.val().score)
            + bit_cast::<15, 14>(self.frame.val().score);
        self.sums[1].next = bit_cast::<15, 14>(self.outcome.val().score)
            + bit_cast::<15, 14>(self.frame.val().alpha);
        self.sums[2].next = bit_cast::<15, 14>(self.outcome.val().score)
            + bit_cast::<15, 14>(self.frame.val().beta);
        self.upcoming.next = self.frame.val().upcoming;
        self.compared.d.next.promising = self.outcome.val().score < self.outcome.val().beta;
        self.compared.d.next.improves = !(self.sums[0].val() & self.opposite.val()).any();
        self.compared.d.next.raises = !(self.sums[1].val() & self.opposite.val()).any();
        self.compared.d.next.reaches_beta = self.sums[2].val() <= self.opposite.val();
        self.compared.d.next.loses = self.outcome.val().score > self.highest.val();
        self.compared.d.next.all_lost = self.frame.val().score < self.lowest.val();
        self.compared.d.next.has_upcoming = self.upcoming.val().score.any();
        self.compared.d.next.within_limits = (self.frame.val().tried < self.frame.val().move_limit)
            && (self.upcoming.val().score >= self.frame.val().least_score);
        self.compared.d.next.out_of_patience = self.frame.val().may_give_up
            && (self.frame.val().tried >= self.costs.val().losing_limit);

        self.again.next = self.concludes.val()
            && !self.held_attempt.q.val().whole
            && self.compared.q.val().promising
            && (self.held_attempt.q.val().reduced || !self.compared.q.val().reaches_beta);
        self.counts.next = self.concludes.val() && !self.again.val();
        self.result.next = self.held_frame.q.val();
        if self.again.val() {
            self.result.next.rechecking = true;
        }
        if self.counts.val() {
            self.result.next.answered = true;
            self.result.next.unfinished = self.held_frame.q.val().unfinished - 1;
            self.result.next.rechecking =
                self.held_frame.q.val().rechecking && !self.held_attempt.q.val().whole;
            if self.compared.q.val().improves {
                self.result.next.score = self.score.q.val();
            }
            if self.compared.q.val().raises {
                self.result.next.alpha = self.score.q.val();
                self.result.next.raised = true;
                self.result.next.best_spot = self.held_attempt.q.val().spot;
                self.result.next.best_four = self.held_attempt.q.val().four;
            }
        }
        self.cut.next = self.counts.val() && self.compared.q.val().reaches_beta;
        self.losing.next = self.held_frame.q.val().broad
            && self.compared.q.val().all_lost
            && self.result.val().answered
            && (self.compared.q.val().loses || !self.counts.val());
        self.wanted.next = !self.cut.val()
            && self.compared.q.val().has_upcoming
            && (self.losing.val() || self.compared.q.val().within_limits);
        self.gives_up.next =
            self.wanted.val() && self.losing.val() && self.compared.q.val().out_of_patience;

        self.merged.next.frame = self.result.val();
        self.merged.next.again = self.again.val();
        self.merged.next.cut = self.cut.val();
        self.merged.next.admits =
            self.wanted.val() && !self.gives_up.val() && !self.result.val().rechecking;
        self.merged.next.gives_up = self.gives_up.val();
        self.merged.next.idle = self.counts.val() && (self.held_frame.q.val().unfinished == 1);
        self.attempt.next = self.held_attempt.q.val();
    }
}
