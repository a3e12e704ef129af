//! The register page as a [`SearchUnit`].

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gomoku_engine::{
    FirstMove, Job, JobResult, MoveFilter, PruningTables, Score, ScoredMove, Scorer, SearchUnit,
    Spot, StaticEval, Stone, Tuning, Weights,
};
use gomoku_registers::accelerator::*;
use gomoku_registers::{BusError, NO_ANSWER, Register, SharedBus};

use crate::encoding::{self, Query, Step};
use crate::image::Image;

/// Each wait between polls is this much longer than the last. The polls and the time lost after
/// the search has ended then both grow as the square root of its length.
const POLL_STEP: Duration = Duration::from_nanos(250);
const LONGEST_WAIT: Duration = Duration::from_micros(50);
/// A busy unit that plays no stone for this long has hung. Clearing takes under half a millisecond.
const HANG_TIMEOUT: Duration = Duration::from_millis(5);

/// Running counts of the stones that a unit has played.
#[derive(Clone, Default)]
pub struct NodeCounts {
    /// In searches, without the self-checks.
    pub searched: Arc<AtomicU64>,
    /// Those, the self-checks' and the host's own.
    pub all: Arc<AtomicU64>,
}

/// Drives one unit. Every answer is checked, and after the first fault the bus is left alone.
pub struct Driver {
    bus: SharedBus,
    fault: Option<String>,
    /// What the unit's memories hold, as far as this driver has written them.
    written: Image,
    /// The pruning tables among those words.
    margins: Option<PruningTables>,
    budget: Option<u32>,
    vacant: [bool; 256],
    /// What `REPORT` and `MOVES` show.
    last_query: Option<Query>,
    nodes: NodeCounts,
}

impl Driver {
    /// A driver that has not touched `bus` yet. [`SearchUnit::load`] comes first.
    pub fn new(bus: SharedBus) -> Self {
        let (fault, written, margins, budget, last_query, nodes) = Default::default();
        Self { bus, fault, written, margins, budget, vacant: [false; 256], last_query, nodes }
    }

    /// The same driver, adding to `nodes`.
    pub fn counting(self, nodes: NodeCounts) -> Self {
        Self { nodes, ..self }
    }

    /// Runs `work` unless there has been a fault, and records one if it fails.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, BusError>) -> Option<T> {
        if self.fault.is_some() {
            return None;
        }
        work(self).map_err(|error| self.fault = Some(format!("accelerator: {error}"))).ok()
    }

    fn is_vacant(&self, spot: Spot) -> bool {
        self.vacant.get(usize::from(spot.0)) == Some(&true)
    }

    /// Polls until the unit is idle, and returns `UNIT`.
    fn wait_idle(
        &self,
        what: &'static str,
        abort: &mut dyn FnMut() -> bool,
    ) -> Result<u32, BusError> {
        let (mut wait, mut waited, mut nodes, mut aborted) =
            (Duration::ZERO, Duration::ZERO, None, false);
        loop {
            wait = (wait + POLL_STEP).min(LONGEST_WAIT);
            self.bus.wait(wait)?;
            let unit = self.bus.read(UNIT.address)?;
            ensure_possible(unit != NO_ANSWER, "state")?;
            if UNIT_BUSY.get(unit) == 0 {
                return Ok(unit);
            }
            waited += wait;
            if waited >= HANG_TIMEOUT {
                let before = nodes.replace(self.bus.read(NODES.address)?);
                if before == nodes || aborted {
                    return Err(BusError::Timeout(what));
                }
                waited = Duration::ZERO;
            }
            if !aborted && abort() {
                self.bus.write(ABORT.address, 0)?;
                (wait, waited, aborted) = (Duration::ZERO, Duration::ZERO, true);
            }
        }
    }

    /// The same after a command of ours, which the unit must have accepted like all before it.
    fn wait_for_own(
        &self,
        what: &'static str,
        abort: &mut dyn FnMut() -> bool,
    ) -> Result<u32, BusError> {
        let unit = self.wait_idle(what, abort)?;
        match UNIT_REFUSED.get(unit) {
            0 => Ok(unit),
            _ => Err(BusError::Fault("it was reset, or another program is using it".into())),
        }
    }

    fn write_image(&mut self, image: Image) -> Result<(), BusError> {
        for (address, word) in image.0 {
            if self.written.0.insert(address, word) != Some(word) {
                self.bus.write(address, word)?;
            }
        }
        Ok(())
    }

    fn load_weights(&mut self, weights: &Weights) -> Result<(), BusError> {
        // An earlier program may have left a search running.
        self.wait_idle("an earlier search", &mut || true)?;
        self.write_image(Image::of_weights(weights))?;
        self.bus.write(RULES.address, encoding::rules_word(weights.rules()))?;
        self.wait_for_own("clearing", &mut || false).map(drop)
    }

    fn erase(&mut self, word: u32) {
        // Until the first load there is nothing of ours to clear, and the unit may be busy.
        if !self.written.0.is_empty() {
            self.last_query = None;
            self.attempt(|driver| {
                driver.bus.write(FORGET.address, word)?;
                driver.wait_for_own("clearing", &mut || false)
            });
        }
    }

    fn send(&mut self, step: Step) {
        self.vacant[usize::from(step.spot.0) % 256] = step.undo;
        self.nodes.all.fetch_add((!step.undo).into(), Relaxed);
        self.last_query = None;
        self.attempt(|driver| driver.bus.write(STEP.address, step.word()));
    }

    /// Reads `register` for `query`, or for the last one if that `serves` as well.
    fn query(
        &mut self,
        register: Register,
        query: Query,
        serves: impl FnOnce(Query) -> bool,
    ) -> Result<u32, BusError> {
        if !self.last_query.is_some_and(serves) {
            self.bus.write(QUERY.address, query.word())?;
            self.last_query = Some(query);
        }
        self.bus.read(register.address)
    }

    fn run(
        &mut self,
        job: Job,
        first: FirstMove,
        self_check: bool,
        abort: &mut dyn FnMut() -> bool,
    ) -> Result<JobResult, BusError> {
        if self.budget.replace(job.budget) != Some(job.budget) {
            self.bus.write(BUDGET.address, job.budget)?;
        }
        let [window, start] = encoding::node_words(job.node, first);
        self.last_query = None;
        self.bus.write(WINDOW.address, window)?;
        self.bus.write(START.address, start | START_REHEARSAL.put(self_check.into()))?;
        let (found, best_is_four) = encoding::found_of(self.wait_for_own("a search", abort)?);
        let nodes = self.bus.read(NODES.address)?;
        self.nodes.all.fetch_add(nodes.into(), Relaxed);
        let digest = if self_check { self.bus.read(DIGEST.address)? } else { 0 };
        let sound = found.is_none_or(|found| {
            found.score.0.abs() <= Score::WIN.0 && found.best.is_none_or(|b| self.is_vacant(b))
        });
        ensure_possible(sound && nodes <= job.budget, "search result")?;
        Ok(JobResult { found, nodes, best_is_four, digest })
    }
}

fn ensure_possible(holds: bool, what: &str) -> Result<(), BusError> {
    if holds { Ok(()) } else { Err(BusError::Fault(format!("it gave an impossible {what}"))) }
}

impl Scorer for Driver {
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.send(Step { spot, stone, undo: false });
    }

    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.send(Step { spot, stone, undo: true });
    }

    fn evaluate(&mut self, side: Stone) -> StaticEval {
        let read = |driver: &mut Self| {
            let word =
                driver.query(REPORT, Query::first(side), |last_query| last_query.side == side)?;
            let report = encoding::report_of(word);
            ensure_possible(report.evaluation.plies_to_end().is_none(), "evaluation")
                .map(|()| report)
        };
        self.attempt(read).unwrap_or_default()
    }

    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        let query = Query { side, filter, after };
        let rank = |candidate: ScoredMove| (candidate.policy, candidate.spot);
        self.attempt(|driver| {
            let (selected, _) =
                encoding::moves_of(driver.query(MOVES, query, |last_query| last_query == query)?);
            let sound = selected.is_none_or(|selected| {
                after.is_none_or(|last| rank(selected) < rank(last))
                    && driver.is_vacant(selected.spot)
            });
            ensure_possible(sound, "move").map(|()| selected)
        })?
    }
}

impl SearchUnit for Driver {
    fn load(&mut self, weights: &Weights) {
        let rules = weights.rules();
        (self.vacant, self.last_query, self.budget) = ([false; 256], None, None);
        if !gomoku_engine::fabric_serves(rules) {
            self.fault = Some(format!("accelerator: it does not serve {rules}"));
            return;
        } else if !weights.are_tied() {
            self.fault = Some("accelerator: it has room for one colour's weights".into());
            return;
        }
        rules.points().for_each(|point| self.vacant[usize::from(Spot::of(point, rules).0)] = true);
        self.attempt(|driver| driver.load_weights(weights));
        if self.margins.is_none() {
            self.set_pruning(&PruningTables::new(&Tuning::default()));
        }
    }

    fn set_pruning(&mut self, margins: &PruningTables) {
        if self.margins.as_ref() != Some(margins) {
            self.margins = Some(margins.clone());
            self.attempt(|driver| driver.write_image(Image::of_margins(margins)));
        }
    }

    fn clear(&mut self) {
        self.erase(0);
    }

    fn new_generation(&mut self) {
        self.erase(FORGET_CORNER.put(1) | FORGET_AGE.put(1));
    }

    fn search(&mut self, job: Job, first: FirstMove, abort: &mut dyn FnMut() -> bool) -> JobResult {
        let answer =
            self.attempt(|driver| driver.run(job, first, false, abort)).unwrap_or_default();
        self.nodes.searched.fetch_add(answer.nodes.into(), Relaxed);
        answer
    }

    fn self_check(&mut self, job: Job, first: FirstMove) -> Option<JobResult> {
        self.erase(FORGET_CORNER.put(1));
        self.attempt(|driver| driver.run(job, first, true, &mut || false))
    }

    fn hash_move(&mut self) -> Option<Spot> {
        let word =
            self.attempt(|driver| driver.query(MOVES, Query::first(Stone::Black), |_| true))?;
        encoding::moves_of(word).1
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone()
    }
}
