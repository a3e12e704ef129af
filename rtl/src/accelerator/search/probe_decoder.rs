//! The probe decoder: whether a transposition-table entry cuts a child off, its hash move, and its
//! internal iterative reduction.

use gomoku_engine::unit_parameters::IIR_MIN_DEPTH;
use gomoku_registers::accelerator::DEPTH_OFFSET;

use super::types::{Costs, Job, ProbeResult, Sideband, TtEntry};
use crate::accelerator::prelude::*;

/// Its inputs hold for a slot, and `probe` is valid in the last cycle.
#[derive(LogicBlock, Default)]
pub struct ProbeDecoder {
    pub clock: Signal<In, Clock>,
    pub job: Signal<In, Job>,
    pub costs: Signal<In, Costs>,
    pub sideband: Signal<In, Sideband>,
    pub entry: Signal<In, TtEntry>,
    pub probe: Signal<Out, ProbeResult>,
    /// With its distance to the end counted from the root.
    score: DFF<Bits<SCORE_W>>,
    reaches_beta: DFF<Bit>,
    deep_enough: DFF<Bit>,
    reduction: DFF<Bits<IIR_W>>,
    ply: Signal<Local, Bits<SCORE_W>>,
    highest: MaxEvaluation,
    lowest: MinEvaluation,
    iir_min_depth: Const<DEPTH_W, { (DEPTH_OFFSET + IIR_MIN_DEPTH) as u64 }>,
    no_spot: NoSpot,
    horizon: Horizon,
}

impl Logic for ProbeDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, score, reaches_beta, deep_enough, reduction);
        self.ply.next = bit_cast::<SCORE_W, _>(self.sideband.val().ply);
        self.score.d.next = self.entry.val().score;
        if self.entry.val().score > self.highest.val() {
            self.score.d.next = self.entry.val().score - self.ply.val();
        } else if self.entry.val().score < self.lowest.val() {
            self.score.d.next = self.entry.val().score + self.ply.val();
        }
        self.reaches_beta.d.next = self.score.q.val() >= self.sideband.val().beta;
        self.deep_enough.d.next = (bit_cast::<DEPTH_W, _>(self.entry.val().depth)
            | self.horizon.val())
            >= self.sideband.val().depth;
        self.reduction.d.next = 0.into();
        if self.sideband.val().pv_or_cut
            && !self.sideband.val().job_root
            && (self.entry.val().spot == self.no_spot.val())
            && (self.sideband.val().depth >= self.iir_min_depth.val())
        {
            self.reduction.d.next = self.costs.val().iir_reduction;
        }

        self.probe.next.depth =
            self.sideband.val().depth - bit_cast::<DEPTH_W, _>(self.reduction.q.val());
        self.probe.next.cutoff = self.deep_enough.q.val() && self.entry.val().upper_bound;
        if self.reaches_beta.q.val() {
            self.probe.next.cutoff = self.deep_enough.q.val() && self.entry.val().lower_bound;
        }
        self.probe.next.score = self.score.q.val();
        self.probe.next.hash_move = self.entry.val().spot;
        self.probe.next.hash_move_four = self.entry.val().four;
        self.probe.next.first_is_searched =
            self.sideband.val().job_root && self.job.val().first_is_searched;
        if self.sideband.val().job_root
            && (self.job.val().first_is_hash_move || self.job.val().first_is_searched)
        {
            self.probe.next.hash_move = self.job.val().first_spot;
            self.probe.next.hash_move_four = self.job.val().first_four;
        }
    }
}
