//! The model's count of the search unit's cycles.

use super::unit_parameters::{CONTEXTS, REPLY_SLOTS, SLOT_CYCLES};
use super::vcf::VcfVerdict;

const SLOT: u64 = SLOT_CYCLES as u64;

/// The cycles for which the fabric's unit would have been busy, by what its datapath did in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CycleCount {
    /// Playing stones, for a node or to join a split point.
    pub playing: u64,
    /// Nothing, while the contexts waited for replies, for VCF searches or for work.
    pub idle: u64,
    /// Taking stones back.
    pub undoing: u64,
    /// How many stones contexts have played to join a split point.
    pub joins: u64,
    /// How many nodes were issued while every other context had one in the pipeline.
    pub saturated: u64,
    /// How many VCF searches there were.
    pub vcf_searches: u64,
    /// How many of those found a win.
    pub vcf_wins: u64,
    /// Their operations, which run beside the datapath.
    pub vcf_operations: u64,
    /// A bit for each recent slot, the latest lowest: 1 if it issued a node.
    recent: u64,
}

impl CycleCount {
    /// All the cycles.
    pub fn total(&self) -> u64 {
        self.playing + self.idle + self.undoing
    }

    /// A job waits for the next slot, half of one on average, and takes two more to end.
    pub(super) fn start_job(&mut self) {
        self.idle += SLOT / 2 + 2 * SLOT;
    }

    pub(super) fn node(&mut self) {
        (self.playing, self.recent) = (self.playing + SLOT, self.recent << 1 | 1);
        let in_pipeline = (self.recent % (1 << REPLY_SLOTS)).count_ones();
        self.saturated += u64::from(in_pipeline as usize == CONTEXTS);
    }

    pub(super) fn join(&mut self) {
        (self.playing, self.recent, self.joins) =
            (self.playing + SLOT, self.recent << 1, self.joins + 1);
    }

    /// The slot in which a VCF search starts only commits its node's stone.
    pub(super) fn vcf(&mut self, verdict: VcfVerdict) {
        self.vcf_searches += 1;
        self.vcf_wins += u64::from(verdict.win.is_some());
        self.vcf_operations += verdict.operations as u64;
        self.wait(1);
    }

    pub(super) fn undo(&mut self) {
        (self.undoing, self.recent) = (self.undoing + SLOT, self.recent << 1);
    }

    pub(super) fn wait(&mut self, slots: usize) {
        (self.idle, self.recent) = (self.idle + SLOT * slots as u64, self.recent << slots);
    }
}
