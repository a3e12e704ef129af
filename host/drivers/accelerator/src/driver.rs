//! The register page as an [`SearchUnit`].

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gomoku_engine::{
    FirstMove, Job, JobResult, MoveFilter, PruningTables, Rule, Score, ScoredMove, Scorer,
    SearchUnit, Spot, StaticEval, Stone, Tuning, Weights,
};
use gomoku_registers::accelerator::*;
use gomoku_registers::{BusError, NO_ANSWER, Register, SharedBus};

use crate::image::Image;
use crate::words::{self, Query, Step};

/// Each wait between polls is this much longer than the last. The polls and the time lost after
/// the search has ended then both grow as the square root of its length.
const POLL_STEP: Duration = Duration::from_nanos(250);
const LONGEST_WAIT: Duration = Duration::from_micros(50);
/// A busy unit that plays no stone for this long has hung. Clearing takes under half a millisecond.
const PATIENCE: Duration = Duration::from_millis(5);

/// Drives one unit. Every answer is checked, and after the first fault the bus is left alone.
pub struct Driver {
    bus: SharedBus,
    fault: Option<String>,
    /// What the unit's memories hold, as far as this driver has written them.
    written: Image,
    /// The margins among that.
    margins: Option<PruningTables>,
    budget: Option<u32>,
    vacant: [bool; 256],
    /// What `REPORT` and `MOVES` show.
    shown: Option<Query>,
    nodes: Arc<AtomicU64>,
}

impl Driver {
    /// A driver that has not touched `bus` yet. [`SearchUnit::load`] comes first.
    pub fn new(bus: SharedBus) -> Self {
        let (written, vacant, nodes) = (Image::default(), [false; 256], Arc::default());
        Self { bus, fault: None, written, margins: None, budget: None, vacant, shown: None, nodes }
    }

    /// The same driver, adding the nodes of each search to `nodes`. Rehearsals do not count.
    pub fn counting(self, nodes: Arc<AtomicU64>) -> Self {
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
    fn finish(&self, what: &'static str, abort: &mut dyn FnMut() -> bool) -> Result<u32, BusError> {
        let (mut wait, mut waited, mut nodes, mut aborted) =
            (Duration::ZERO, Duration::ZERO, None, false);
        loop {
            wait = (wait + POLL_STEP).min(LONGEST_WAIT);
            self.bus.wait(wait)?;
            let unit = self.bus.read(UNIT.address)?;
            possible(unit != NO_ANSWER, "state")?;
            if UNIT_BUSY.get(unit) == 0 {
                return Ok(unit);
            }
            waited += wait;
            if waited >= PATIENCE {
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

    /// The same after a command of ours, which the unit must have obeyed like all before it.
    fn finish_own(
        &self,
        what: &'static str,
        abort: &mut dyn FnMut() -> bool,
    ) -> Result<u32, BusError> {
        let unit = self.finish(what, abort)?;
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

    fn take_up(&mut self, weights: &Weights) -> Result<(), BusError> {
        // An earlier program may have left a search running.
        self.finish("an earlier search", &mut || true)?;
        self.write_image(Image::of_weights(weights))?;
        let (rules, exact) = (weights.rules(), weights.rules().rule() == Rule::Standard);
        let word = RULES_SIZE.put(rules.size().into()) | RULES_EXACT.put(exact.into());
        self.bus.write(RULES.address, word)?;
        self.finish_own("clearing", &mut || false).map(drop)
    }

    fn erase(&mut self, word: u32) {
        // Until the first load there is nothing of ours to forget, and the unit may be busy.
        if !self.written.0.is_empty() {
            self.shown = None;
            self.attempt(|driver| {
                driver.bus.write(FORGET.address, word)?;
                driver.finish_own("clearing", &mut || false)
            });
        }
    }

    fn send(&mut self, step: Step) {
        self.vacant[usize::from(step.spot.0) % 256] = step.lift;
        self.shown = None;
        self.attempt(|driver| driver.bus.write(STEP.address, step.word()));
    }

    /// Reads `register` for `query`, or for the last one if that `serves` as well.
    fn ask(
        &mut self,
        register: Register,
        query: Query,
        serves: impl FnOnce(Query) -> bool,
    ) -> Result<u32, BusError> {
        if !self.shown.is_some_and(serves) {
            self.bus.write(QUERY.address, query.word())?;
            self.shown = Some(query);
        }
        self.bus.read(register.address)
    }

    fn run(
        &mut self,
        job: Job,
        lead: FirstMove,
        rehearsal: bool,
        abort: &mut dyn FnMut() -> bool,
    ) -> Result<JobResult, BusError> {
        if self.budget.replace(job.budget) != Some(job.budget) {
            self.bus.write(BUDGET.address, job.budget)?;
        }
        let [window, start] = words::node_words(job.node, lead);
        self.shown = None;
        self.bus.write(WINDOW.address, window)?;
        self.bus.write(START.address, start | START_REHEARSAL.put(rehearsal.into()))?;
        let (found, best_is_four) = words::found_of(self.finish_own("a search", abort)?);
        let nodes = self.bus.read(NODES.address)?;
        let digest = if rehearsal { self.bus.read(DIGEST.address)? } else { 0 };
        let sound = found.is_none_or(|found| {
            found.score.0.abs() <= Score::WIN.0 && found.best.is_none_or(|b| self.is_vacant(b))
        });
        possible(sound && nodes <= job.budget, "search result")?;
        Ok(JobResult { found, nodes, best_is_four, digest })
    }
}

fn possible(holds: bool, what: &str) -> Result<(), BusError> {
    if holds { Ok(()) } else { Err(BusError::Fault(format!("it gave an impossible {what}"))) }
}

impl Scorer for Driver {
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.send(Step { spot, stone, lift: false });
    }

    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.send(Step { spot, stone, lift: true });
    }

    fn evaluate(&mut self, side: Stone) -> StaticEval {
        let read = |driver: &mut Self| {
            let word = driver.ask(REPORT, Query::first(side), |shown| shown.side == side)?;
            let report = words::report_of(word);
            possible(report.evaluation.plies_to_end().is_none(), "evaluation").map(|()| report)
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
            let (selected, _) = words::moves_of(driver.ask(MOVES, query, |shown| shown == query)?);
            let sound = selected.is_none_or(|selected| {
                after.is_none_or(|last| rank(selected) < rank(last))
                    && driver.is_vacant(selected.spot)
            });
            possible(sound, "move").map(|()| selected)
        })?
    }
}

impl SearchUnit for Driver {
    fn load(&mut self, weights: &Weights) {
        let rules = weights.rules();
        (self.vacant, self.shown, self.budget) = ([false; 256], None, None);
        if !gomoku_engine::fabric_serves(rules) {
            self.fault = Some(format!("accelerator: it does not serve {rules}"));
            return;
        }
        rules.points().for_each(|point| self.vacant[usize::from(Spot::of(point, rules).0)] = true);
        self.attempt(|driver| driver.take_up(weights));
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

    fn search(&mut self, job: Job, lead: FirstMove, abort: &mut dyn FnMut() -> bool) -> JobResult {
        let answer = self.attempt(|driver| driver.run(job, lead, false, abort)).unwrap_or_default();
        self.nodes.fetch_add(answer.nodes.into(), Relaxed);
        answer
    }

    fn self_check(&mut self, job: Job, lead: FirstMove) -> Option<JobResult> {
        self.erase(FORGET_CORNER.put(1));
        self.attempt(|driver| driver.run(job, lead, true, &mut || false))
    }

    fn hash_move(&mut self) -> Option<Spot> {
        let word =
            self.attempt(|driver| driver.ask(MOVES, Query::first(Stone::Black), |_| true))?;
        words::moves_of(word).1
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone()
    }
}
