//! The register page as an [`Accelerator`].

use std::time::Duration;

use gomoku_engine::{
    Accelerator, Candidate, Filter, Job, Report, Rule, Rules, Score, Scorer, Spot, Stone, Table,
    Verdict, Weights,
};
use gomoku_registers::accelerator::*;
use gomoku_registers::{BusError, NO_ANSWER, SharedBus};

use crate::known::{Known, Listing};
use crate::words::{self, Query, Step};

/// Each wait between polls is this much longer than the last. The polls and the time lost after
/// the search has ended then both grow as the square root of its length.
const POLL_STEP: Duration = Duration::from_nanos(250);
const LONGEST_WAIT: Duration = Duration::from_micros(50);
/// A busy unit that plays no stone for this long has hung. Clearing takes a third of a millisecond.
const PATIENCE: Duration = Duration::from_millis(5);

/// Drives one unit. Every answer is checked, and after the first fault the bus is left alone.
pub struct Driver {
    bus: SharedBus,
    fault: Option<String>,
    /// What the weight memories hold, once this driver has written them.
    table: Option<Table>,
    budget: Option<u32>,
    vacant: [bool; 256],
    /// What `REPORT` and `MOVES` show.
    shown: Option<Query>,
    known: Known,
    /// The latest stone, until a question needs it played. Most of the root's moves are settled by
    /// a report that an earlier iteration read, and so never cross the bus.
    unsent: Option<Step>,
}

impl Driver {
    /// A driver that has not touched `bus` yet. [`Accelerator::load`] comes first.
    pub fn new(bus: SharedBus) -> Self {
        Self {
            bus,
            fault: None,
            table: None,
            budget: None,
            vacant: [false; 256],
            shown: None,
            known: Known::default(),
            unsent: None,
        }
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

    fn set_rules(&mut self, rules: Rules, table: &Table) -> Result<(), BusError> {
        // An earlier program may have left a search running.
        self.finish("an earlier search", &mut || true)?;
        if self.table.as_ref() != Some(table) {
            for (shape, index) in table.shapes.iter().zip(0..) {
                let word =
                    shape_word(shape.own_value, shape.foe_value, shape.attack, shape.defence);
                self.bus.write(SHAPES.at(index), word)?;
            }
            for (&bias, index) in table.bias.iter().zip(0..) {
                self.bus.write(BIASES.at(index), bias_word(bias))?;
            }
            self.table = Some(table.clone());
        }
        let exact = rules.rule() == Rule::Standard;
        let word = RULES_SIZE.put(rules.size().into()) | RULES_EXACT.put(exact.into());
        self.bus.write(RULES.address, word)?;
        self.finish_own("clearing", &mut || false).map(drop)
    }

    fn send(&mut self, step: Step) {
        self.shown = Some(step.query());
        self.attempt(|driver| driver.bus.write(STEP.address, step.word()));
    }

    /// Brings the fabric to the position that the search is in.
    fn catch_up(&mut self) {
        if let Some(step) = self.unsent.take() {
            self.send(step);
        }
    }

    fn show(&mut self, query: Query) -> Result<(), BusError> {
        if self.shown.replace(query) != Some(query) {
            self.bus.write(QUERY.address, query.word())?;
        }
        Ok(())
    }

    fn read_report(&mut self, side: Stone) -> Result<Report, BusError> {
        if self.shown.is_none_or(|shown| shown.side != side) {
            self.show(Query { side, filter: None, after: None })?;
        }
        let report = words::report_of(self.bus.read(REPORT.address)?);
        possible(report.evaluation.plies_to_end().is_none(), "evaluation")?;
        if let Some(shown) = &mut self.shown {
            shown.filter.get_or_insert(words::called_for(&report));
        }
        Ok(report)
    }

    fn read_moves(&mut self, query: Query) -> Result<[Option<Candidate>; 4], BusError> {
        self.show(query)?;
        let [first, second] = words::moves_of(self.bus.read(MOVES.at(0))?);
        let [third, fourth] = match second {
            Some(_) => words::moves_of(self.bus.read(MOVES.at(1))?),
            None => [None; 2],
        };
        let (moves, mut last) = ([first, second, third, fourth], query.after);
        for &candidate in moves.iter().flatten() {
            let in_order =
                last.is_none_or(|last| (candidate.score, candidate.spot) < (last.score, last.spot));
            possible(in_order && self.is_vacant(candidate.spot), "move")?;
            last = Some(candidate);
        }
        Ok(moves)
    }

    fn run(&mut self, job: Job, abort: &mut dyn FnMut() -> bool) -> Result<Verdict, BusError> {
        if self.budget.replace(job.budget) != Some(job.budget) {
            self.bus.write(BUDGET.address, job.budget)?;
        }
        let [window, start] = words::node_words(job.node);
        self.bus.write(WINDOW.address, window)?;
        self.bus.write(START.address, start)?;
        let found = words::found_of(self.finish_own("a search", abort)?);
        let nodes = self.bus.read(NODES.address)?;
        let sound = found.is_none_or(|found| {
            found.score.0.abs() <= Score::WIN.0 && found.best.is_none_or(|b| self.is_vacant(b))
        });
        possible(sound && nodes <= job.budget, "search result")?;
        Ok(Verdict { found, nodes })
    }
}

fn possible(holds: bool, what: &str) -> Result<(), BusError> {
    if holds { Ok(()) } else { Err(BusError::Fault(format!("it gave an impossible {what}"))) }
}

impl Scorer for Driver {
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.catch_up();
        self.vacant[usize::from(spot.0) % 256] = false;
        self.known.play(spot, stone);
        self.unsent = Some(Step { spot, stone, lift: false });
    }

    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.vacant[usize::from(spot.0) % 256] = true;
        self.known.undo();
        if self.unsent.take().is_none() {
            self.send(Step { spot, stone, lift: true });
        }
    }

    fn report(&mut self, side: Stone) -> Report {
        self.known.report(side).unwrap_or_else(|| {
            self.catch_up();
            let report = self.attempt(|driver| driver.read_report(side)).unwrap_or_default();
            self.known.learn_report(side, report);
            report
        })
    }

    fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        after: Option<Candidate>,
    ) -> Option<Candidate> {
        if let Some(known) = self.known.listing().next((side, filter), after) {
            return known;
        }
        self.catch_up();
        let query = Query { side, filter: Some(filter), after };
        let moves = self.attempt(|driver| driver.read_moves(query))?;
        *self.known.listing() = Listing { of: Some((side, filter)), after, moves };
        moves[0]
    }

    fn allows(&mut self, spot: Spot, _side: Stone) -> bool {
        self.is_vacant(spot)
    }
}

impl Accelerator for Driver {
    fn load(&mut self, weights: &Weights) {
        let rules = weights.rules();
        (self.vacant, self.shown, self.budget) = ([false; 256], None, None);
        (self.known, self.unsent) = (Known::default(), None);
        if !gomoku_engine::fabric_serves(rules) {
            self.fault = Some(format!("accelerator: it does not serve {rules}"));
            return;
        }
        rules.points().for_each(|point| self.vacant[usize::from(Spot::of(point, rules).0)] = true);
        self.attempt(|driver| driver.set_rules(rules, weights.table(Stone::Black)));
    }

    fn forget(&mut self) {
        // Until the first load there is nothing of ours to forget, and the unit may be busy.
        if self.table.is_some() {
            self.attempt(|driver| {
                driver.bus.write(FORGET.address, 0)?;
                driver.finish_own("clearing", &mut || false)
            });
        }
    }

    fn search(&mut self, job: Job, abort: &mut dyn FnMut() -> bool) -> Verdict {
        self.catch_up();
        self.attempt(|driver| driver.run(job, abort)).unwrap_or(Verdict { found: None, nodes: 0 })
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone()
    }
}
