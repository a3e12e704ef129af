//! Predicts the search unit's cycles from the steps that the model takes.

use crate::{Event, Filter, Observer};

/// The cycles for which the fabric's unit would have been busy, by what they were spent on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CycleCount {
    /// Under exact five a play and an undo each take one more.
    pub exact: bool,
    /// From a stone's choice, or a job's start, until the threats are known.
    pub playing: u64,
    /// From then until the evaluation and the best move are, where the threats did not decide.
    pub judging: u64,
    /// Taking stones back.
    pub undoing: u64,
    razored: bool,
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
        let far_phase = u64::from(self.exact);
        match event {
            // A job starts at cycle 3 of the schedule, and takes a cycle to finish.
            Event::Start => self.playing += 5 + far_phase,
            Event::Play => self.playing += 7 + far_phase,
            Event::Undo => self.undoing += 2 + far_phase,
            Event::Settled | Event::Razor | Event::Expand(Filter::Blocks) => {}
            Event::Leaf => self.judging += 3,
            Event::Expand(_) => self.judging += 3 + u64::from(self.razored),
        }
        self.razored = event == Event::Razor;
    }
}
