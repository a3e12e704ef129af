//! The register page in plain Rust, keeping board time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gomoku_engine::unit_parameters::{
    CONTEXTS, INDEX_BITS, REPLY_SLOTS, SELF_CHECK_INDEX_BITS, SLOT_CYCLES,
};
use gomoku_engine::{
    BoardClock, CycleCount, Engine, Job, JobResult, Rules, Scorer, SearchUnit, Settings, UnitModel,
    Weights,
};
use gomoku_registers::accelerator::*;
use gomoku_registers::{ACCESS_CYCLES, Bus, BusError, CLOCK_HZ};

use crate::Driver;
use crate::encoding::{self, Query, Step};
use crate::image::Image;

const BOARD_MHZ: u64 = CLOCK_HZ as u64 / 1_000_000;
/// What the handshake between two clocks adds to an access.
const CROSSING_CYCLES: u64 = 6;
/// From a write to the first slot that can serve it, on average.
const TO_FIRST_SLOT: usize = 2 + SLOT_CYCLES / 2;
const STEP_CYCLES: u64 = (TO_FIRST_SLOT + (CONTEXTS - 1) * SLOT_CYCLES) as u64;
const QUERY_CYCLES: u64 = (TO_FIRST_SLOT + REPLY_SLOTS * SLOT_CYCLES) as u64;
/// Three passes over every spot of every context.
const SWEEP_CYCLES: u64 = (3 * 256 * CONTEXTS * SLOT_CYCLES) as u64;

/// What the fabric and the bus have done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// All cycles, busy or not.
    pub cycles: u64,
    /// Reads and writes, polls included.
    pub accesses: u64,
    /// Searches started.
    pub jobs: u64,
    /// The cycles that they took.
    pub searching: CycleCount,
}

struct Page {
    model: UnitModel,
    image: Image,
    /// The image has changed since the model was tuned.
    untuned: bool,
    query: Query,
    window: u32,
    budget: u32,
    answer: JobResult,
    /// The cycle in which the last step or query is done.
    free: u64,
    /// The cycles in which the current work began and will end.
    began: u64,
    ends: u64,
    usage: Usage,
}

/// A [`Bus`] with the model behind it. A search runs at once, but its result shows only after the
/// cycles that the fabric would have taken, so the real [`Driver`] makes its real polls.
pub struct Emulator {
    page: Mutex<Page>,
    mhz: u64,
    clock: Arc<BoardClock>,
}

impl Default for Emulator {
    fn default() -> Self {
        Self::at_mhz(BOARD_MHZ)
    }
}

impl Emulator {
    /// With the accelerator on a clock of this rate. The default is the board's own.
    pub fn at_mhz(mhz: u64) -> Self {
        let weights = Weights::zero(Rules::default());
        let page = Page {
            model: UnitModel::new(&weights),
            image: Image::default(),
            untuned: true,
            query: Query::of(0),
            window: 0,
            budget: 0,
            answer: JobResult::default(),
            free: 0,
            began: 0,
            ends: 0,
            usage: Usage::default(),
        };
        Self { page: Mutex::new(page), mhz, clock: Arc::default() }
    }

    /// An engine whose first thread drives this page, with its time limits in board time.
    pub fn engine(self: &Arc<Self>, settings: Settings) -> Engine {
        let driver = Box::new(Driver::new(self.clone()));
        Engine::with_accelerator(settings, driver).in_board_time(self.clock())
    }

    /// The clock that its accesses and waits move on.
    pub fn clock(&self) -> Arc<BoardClock> {
        self.clock.clone()
    }

    /// The totals so far.
    pub fn usage(&self) -> Usage {
        let page = self.after(0);
        Usage { searching: page.model.cycles(), ..page.usage }
    }

    /// The page, `cycles` later.
    fn after(&self, cycles: u64) -> MutexGuard<'_, Page> {
        let mut page = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        self.spend(&mut page, cycles);
        page
    }

    fn spend(&self, page: &mut Page, cycles: u64) {
        page.usage.cycles += cycles;
        self.clock.spend(0, Duration::from_nanos(cycles * 1000 / self.mhz));
    }

    fn cycles_in(&self, time: Duration) -> u64 {
        (time.as_nanos() * u128::from(self.mhz)).div_ceil(1000) as u64
    }

    /// Runs `act` in the middle of an access.
    fn access<T>(&self, act: impl FnOnce(&mut Page) -> T) -> T {
        let crossing = if self.mhz == BOARD_MHZ { 0 } else { CROSSING_CYCLES };
        let mut page = self.after((ACCESS_CYCLES * self.mhz).div_ceil(BOARD_MHZ) + crossing);
        let stall = page.free.saturating_sub(page.usage.cycles);
        self.spend(&mut page, stall);
        page.usage.accesses += 1;
        act(&mut page)
    }
}

impl Page {
    fn busy_for(&mut self, cycles: u64) {
        (self.began, self.ends) = (self.usage.cycles, self.usage.cycles + cycles + 1);
    }

    fn set_rules(&mut self, word: u32) -> Result<(), BusError> {
        let rules = encoding::rules_of(word).map_err(|error| BusError::Fault(error.to_string()))?;
        self.model.load(&self.image.weights(rules));
        self.busy_for(SWEEP_CYCLES);
        Ok(())
    }

    /// The search stops by itself when the move's time is up, since it cannot be wound back to
    /// the abort that will then come.
    fn start(&mut self, word: u32, cycles_left: u64) {
        let before = self.model.cycles().total();
        let last = before.saturating_add(cycles_left);
        if std::mem::take(&mut self.untuned) {
            self.model.set_pruning(&self.image.margins());
        }
        let (node, first) = encoding::node_of([self.window, word]);
        let job = Job { node, budget: self.budget };
        let self_checked =
            (START_REHEARSAL.get(word) == 1).then(|| self.model.self_check(job, first));
        let abort = &mut |cycles| cycles >= last;
        self.answer =
            self_checked.flatten().unwrap_or_else(|| self.model.search_timed(job, first, abort));
        self.usage.jobs += 1;
        self.busy_for(self.model.cycles().total() - before);
    }

    fn abort(&mut self) {
        if self.usage.cycles < self.ends && self.answer.nodes > 0 {
            self.answer = JobResult { nodes: self.nodes(), ..JobResult::default() };
            self.ends = self.usage.cycles;
        }
    }

    /// The nodes of the last search so far.
    fn nodes(&self) -> u32 {
        let (all, late) = (self.answer.nodes, self.ends.saturating_sub(self.usage.cycles));
        all - (u64::from(all) * late / (self.ends - self.began).max(1)) as u32
    }

    fn erase(&mut self, word: u32) {
        // The model clears the self-check area itself, in `self_check` and `new_generation`.
        let corner = FORGET_CORNER.get(word) == 1;
        if !corner {
            self.model.clear();
        }
        if FORGET_AGE.get(word) == 1 {
            self.model.new_generation();
        }
        self.busy_for(1 << if corner { SELF_CHECK_INDEX_BITS } else { INDEX_BITS });
    }
}

impl Bus for Emulator {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        self.access(|page| {
            if address == UNIT.address {
                let busy = page.usage.cycles < page.ends;
                let JobResult { found, best_is_four, .. } = page.answer;
                Ok(encoding::found_word(found, best_is_four) | UNIT_BUSY.put(busy.into()))
            } else if address == NODES.address {
                Ok(page.nodes())
            } else if address == DIGEST.address {
                Ok(page.answer.digest)
            } else if address == REPORT.address {
                Ok(encoding::report_word(page.model.evaluate(page.query.side)))
            } else if address == MOVES.address {
                let Query { side, filter, after } = page.query;
                Ok(encoding::moves_word(
                    page.model.next_move(side, filter, after),
                    page.model.hash_move(),
                ))
            } else {
                Err(BusError::Address(address))
            }
        })
    }

    fn write(&self, address: u32, word: u32) -> Result<(), BusError> {
        self.access(|page| {
            if address == STEP.address {
                let step = Step::of(word);
                match step.undo {
                    true => page.model.undo(step.spot, step.stone),
                    false => page.model.play(step.spot, step.stone),
                }
                page.free = page.usage.cycles + STEP_CYCLES;
            } else if address == QUERY.address {
                (page.query, page.free) = (Query::of(word), page.usage.cycles + QUERY_CYCLES);
            } else if address == WINDOW.address {
                page.window = word;
            } else if address == BUDGET.address {
                page.budget = word;
            } else if address == START.address {
                page.start(word, self.cycles_in(self.clock.left(0)));
            } else if address == ABORT.address {
                page.abort();
            } else if address == RULES.address {
                page.set_rules(word)?;
            } else if address == FORGET.address {
                page.erase(word);
            } else {
                page.image.0.insert(address, word);
                page.untuned = true;
            }
            Ok(())
        })
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        drop(self.after(self.cycles_in(time)));
        Ok(())
    }
}
