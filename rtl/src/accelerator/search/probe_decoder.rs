//! The probe decoder: whether a transposition-table entry cuts a child off or spares it a VCF search,
//! and its hash move.

use super::types::{Job, ProbeResult, Sideband, TtEntry};
use crate::accelerator::prelude::*;

/// Its inputs hold for a slot, and `probe` is valid in the last cycle.
#[derive(LogicBlock, Default)]
pub struct ProbeDecoder {
    pub clock: Signal<In, Clock>,
    pub job: Signal<In, Job>,
    pub sideband: Signal<In, Sideband>,
    pub entry: Signal<In, TtEntry>,
    pub probe: Signal<Out, ProbeResult>,
    /// With its distance to the end counted from the root.
    score: DFF<Bits<SCORE_W>>,
    reaches_beta: DFF<Bit>,
    deep_enough: DFF<Bit>,
    has_no_vcf: DFF<Bit>,
    ply: Signal<Local, Bits<SCORE_W>>,
    highest: MaxEvaluation,
    lowest: MinEvaluation,
    horizon: Horizon,
}

impl Logic for ProbeDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, score, reaches_beta, deep_enough, has_no_vcf);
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
        self.has_no_vcf.d.next = (self.entry.val().lower_bound || self.entry.val().upper_bound)
            && (self.entry.val().score <= self.highest.val());

        self.probe.next.has_no_vcf = self.has_no_vcf.q.val();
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
