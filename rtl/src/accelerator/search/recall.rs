//! What a hash entry means for a child.

use gomoku_engine::unit_parameters::IIR_MIN_DEPTH;
use gomoku_registers::accelerator::DEPTH_OFFSET;

use super::words::{Costs, Entry, Job, Recalled, Ticket};
use crate::accelerator::constants::{Highest, Horizon, Lowest, NoSpot};
use crate::constant::Const;
use crate::prelude::*;

/// Its inputs hold for a slot, and `recalled` is right in the last cycle.
#[derive(LogicBlock, Default)]
pub struct Recall {
    pub clock: Signal<In, Clock>,
    pub job: Signal<In, Job>,
    pub costs: Signal<In, Costs>,
    pub ticket: Signal<In, Ticket>,
    pub entry: Signal<In, Entry>,
    pub recalled: Signal<Out, Recalled>,
    /// With its distance to the end counted from the root.
    score: DFF<Bits<14>>,
    reaches_beta: DFF<Bit>,
    deep_enough: DFF<Bit>,
    reduction: DFF<Bits<4>>,
    ply: Signal<Local, Bits<14>>,
    highest: Highest,
    lowest: Lowest,
    least_unhashed: Const<10, { (DEPTH_OFFSET + IIR_MIN_DEPTH) as u64 }>,
    no_spot: NoSpot,
    horizon: Horizon,
}

impl Logic for Recall {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, score, reaches_beta, deep_enough, reduction);
        self.ply.next = bit_cast::<14, 7>(self.ticket.val().ply);
        self.score.d.next = self.entry.val().score;
        if self.entry.val().score > self.highest.val() {
            self.score.d.next = self.entry.val().score - self.ply.val();
        } else if self.entry.val().score < self.lowest.val() {
            self.score.d.next = self.entry.val().score + self.ply.val();
        }
        self.reaches_beta.d.next = self.score.q.val() >= self.ticket.val().beta;
        self.deep_enough.d.next = (bit_cast::<10, 8>(self.entry.val().depth) | self.horizon.val())
            >= self.ticket.val().depth;
        self.reduction.d.next = 0.into();
        if self.ticket.val().matters
            && !self.ticket.val().opening
            && (self.entry.val().spot == self.no_spot.val())
            && (self.ticket.val().depth >= self.least_unhashed.val())
        {
            self.reduction.d.next = self.costs.val().unhashed;
        }

        self.recalled.next.depth =
            self.ticket.val().depth - bit_cast::<10, 4>(self.reduction.q.val());
        self.recalled.next.cutoff = self.deep_enough.q.val() && self.entry.val().at_most;
        if self.reaches_beta.q.val() {
            self.recalled.next.cutoff = self.deep_enough.q.val() && self.entry.val().at_least;
        }
        self.recalled.next.score = self.score.q.val();
        self.recalled.next.hint = self.entry.val().spot;
        self.recalled.next.hint_four = self.entry.val().four;
        self.recalled.next.lead_after = self.ticket.val().opening && self.job.val().lead_after;
        if self.ticket.val().opening && (self.job.val().lead_first || self.job.val().lead_after) {
            self.recalled.next.hint = self.job.val().lead_spot;
            self.recalled.next.hint_four = self.job.val().lead_four;
        }
    }
}
