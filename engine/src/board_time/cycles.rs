//! Predicts the search unit's cycles from the turns that the model takes.

use crate::schedule::SLOT_CYCLES;
use crate::{Event, Observer};

const SLOT: u64 = SLOT_CYCLES as u64;
/// A job waits for the next slot, which is this far off on average, and takes two more to end.
const JOB_CYCLES: u64 = SLOT / 2 + 2 * SLOT;

/// The cycles for which the fabric's unit would have been busy, by what its datapath did in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CycleCount {
    /// Has no effect: exact five takes no longer.
    pub exact: bool,
    /// Playing stones, for a node or to join another context.
    pub playing: u64,
    /// Nothing, while the contexts waited for replies or for work.
    pub judging: u64,
    /// Taking stones back.
    pub undoing: u64,
}

impl CycleCount {
    /// All of them.
    pub fn total(&self) -> u64 {
        self.playing + self.judging + self.undoing
    }
}

impl Observer for CycleCount {
    #[inline(always)]
    fn note(&mut self, event: Event) {
        match event {
            Event::Start => self.judging += JOB_CYCLES,
            Event::Play => self.playing += SLOT,
            Event::Undo => self.undoing += SLOT,
            _ => {}
        }
    }

    fn follow(&mut self) {
        self.playing += SLOT;
    }

    #[inline(always)]
    fn wait(&mut self, slots: u32) {
        self.judging += SLOT * u64::from(slots);
    }
}
