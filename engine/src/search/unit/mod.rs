//! The model of the fabric's search unit: several contexts that share a job and a small hash table.

mod crew;
mod roster;
mod table;

use super::judge::Judge;
use crate::model::{LazyScorer, Notes};
use crate::{
    Accelerator, Answer, Candidate, Filter, Job, Lead, Margins, ModelScorer, Observer, Report,
    Scorer, Spot, Stone, Tuning, Verdict, Weights, schedule,
};
use crew::{Crew, Unit};
use table::Table;

/// The unit's hash table has two to the power of this entries.
pub const UNIT_INDEX_BITS: u32 = schedule::INDEX_BITS + 1;
/// The bits of a position's key that an entry keeps to recognise it.
pub const UNIT_CHECK_BITS: u32 = schedule::CHECK_BITS;

/// An [`Accelerator`] in plain Rust, with the same answers and node counts as the fabric.
pub struct ModelAccelerator<O = ()> {
    /// Sees every step of every search.
    pub observer: O,
    weights: Weights,
    /// One for each context. Only the first is kept up to date between searches, and the others
    /// are not made until there is one.
    scorers: Vec<LazyScorer>,
    notes: Notes,
    margins: Margins,
    table: Table,
}

impl ModelAccelerator {
    /// An empty board under `weights`.
    pub fn new(weights: &Weights) -> Self {
        Self::observed(weights, ())
    }
}

impl<O> ModelAccelerator<O> {
    /// An empty board under `weights`, with its searches reported to `observer`.
    pub fn observed(weights: &Weights, observer: O) -> Self {
        Self {
            observer,
            weights: weights.clone(),
            scorers: vec![LazyScorer::new(weights)],
            notes: Notes::new(),
            margins: Margins::new(&Tuning::default()),
            table: Table::new(),
        }
    }

    pub(crate) fn scorer(&mut self) -> &ModelScorer {
        self.scorers[0].scorer()
    }

    /// Gives every context the first one's position.
    pub(crate) fn gather(&mut self) {
        let another = || LazyScorer::new(&self.weights);
        self.scorers.resize_with(schedule::CONTEXTS, another);
        if let [first, others @ ..] = &mut self.scorers[..] {
            others.iter_mut().for_each(|other| other.join(first));
        }
    }
}

impl<O> Scorer for ModelAccelerator<O> {
    #[inline(always)]
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.scorers[0].play(spot, stone);
    }

    #[inline(always)]
    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.scorers[0].undo(spot, stone);
    }

    #[inline(always)]
    fn report(&mut self, side: Stone) -> Report {
        self.scorers[0].report(side, 0, &mut self.notes)
    }

    #[inline(always)]
    fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        after: Option<Candidate>,
    ) -> Option<Candidate> {
        self.scorers[0].next_move(side, filter, after, &mut self.notes)
    }

    #[inline(always)]
    fn allows(&mut self, spot: Spot, side: Stone) -> bool {
        self.scorers[0].allows(spot, side)
    }
}

impl<O: Observer> Accelerator for ModelAccelerator<O> {
    fn load(&mut self, weights: &Weights) {
        self.scorers = vec![LazyScorer::new(weights)];
        (self.weights, self.notes) = (weights.clone(), Notes::new());
        self.forget();
    }

    fn forget(&mut self) {
        self.table.clear();
    }

    fn tune(&mut self, margins: &Margins) {
        self.margins.clone_from(margins);
    }

    fn age(&mut self) {
        self.table.age();
        self.table.clear_corner();
    }

    fn search(&mut self, job: Job, abort: &mut dyn FnMut() -> bool) -> Verdict {
        self.search_with(job, Lead::None, abort).verdict
    }

    fn search_with(&mut self, job: Job, lead: Lead, abort: &mut dyn FnMut() -> bool) -> Answer {
        self.gather();
        let Self { scorers, notes, table, observer, weights, margins } = self;
        let judge = Judge::new(margins, weights.rules());
        let room = weights.rules().area() - scorers[0].stone_count();
        Crew::run(Unit { scorers, notes, table, observer, judge, room, abort }, job, lead)
    }

    fn rehearse(&mut self, job: Job, lead: Lead) -> Option<Answer> {
        self.table.clear_corner();
        self.table.cornered = true;
        let answer = self.search_with(job, lead, &mut || false);
        self.table.cornered = false;
        Some(answer)
    }

    fn recall(&mut self) -> Option<Spot> {
        self.table.probe(self.scorers[0].key())?.best.map(|(spot, _)| spot)
    }
}
