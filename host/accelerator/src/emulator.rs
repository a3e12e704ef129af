//! The register page in plain Rust, keeping board time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gomoku_engine::{
    Accelerator, BoardClock, CycleCount, Engine, Event, Job, ModelAccelerator, Observer, Rule,
    Rules, Scorer, Settings, ShapeWeights, Stone, Table, UNIT_INDEX_BITS, Verdict, Weights,
};
use gomoku_registers::accelerator::*;
use gomoku_registers::{ACCESS_CYCLES, Bus, BusError, CLOCK_HZ, Register};

use crate::Driver;
use crate::words::{self, Query, Step};

const CYCLE_NANOSECONDS: u64 = 1_000_000_000 / CLOCK_HZ as u64;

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

/// Counts cycles where the search's abort signal can see them.
#[derive(Default)]
struct Meter {
    count: CycleCount,
    total: Arc<AtomicU64>,
}

impl Observer for Meter {
    #[inline(always)]
    fn note(&mut self, event: Event) {
        self.count.note(event);
        if event == Event::Play {
            self.total.store(self.count.total(), Relaxed);
        }
    }
}

struct Page {
    model: ModelAccelerator<Meter>,
    table: Table,
    query: Query,
    window: u32,
    budget: u32,
    verdict: Verdict,
    /// The cycles in which the current work began and will end.
    began: u64,
    ends: u64,
    usage: Usage,
}

/// A [`Bus`] with the model behind it. A search runs at once, but its result shows only after the
/// cycles that the fabric would have taken, so the real [`Driver`] makes its real polls.
pub struct Emulator {
    page: Mutex<Page>,
    clock: Arc<BoardClock>,
}

impl Default for Emulator {
    fn default() -> Self {
        let weights = Weights::built_in(Rules::default());
        let page = Page {
            model: ModelAccelerator::observed(&weights, Meter::default()),
            table: weights.table(Stone::Black).clone(),
            query: Query::of(0),
            window: 0,
            budget: 0,
            verdict: Verdict { found: None, nodes: 0 },
            began: 0,
            ends: 0,
            usage: Usage::default(),
        };
        Self { page: Mutex::new(page), clock: Arc::default() }
    }
}

impl Emulator {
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
        Usage { searching: page.model.observer.count, ..page.usage }
    }

    /// The page, `cycles` later.
    fn after(&self, cycles: u64) -> MutexGuard<'_, Page> {
        let mut page = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        page.usage.cycles += cycles;
        self.clock.spend(0, Duration::from_nanos(cycles * CYCLE_NANOSECONDS));
        page
    }

    /// Runs `act` in the middle of an access.
    fn access<T>(&self, act: impl FnOnce(&mut Page) -> T) -> T {
        let mut page = self.after(ACCESS_CYCLES);
        page.usage.accesses += 1;
        act(&mut page)
    }
}

impl Page {
    fn busy_for(&mut self, cycles: u64) {
        (self.began, self.ends) = (self.usage.cycles, self.usage.cycles + cycles + 1);
    }

    fn set_rules(&mut self, word: u32) -> Result<(), BusError> {
        let exact = RULES_EXACT.get(word) == 1;
        let rule = if exact { Rule::Standard } else { Rule::Freestyle };
        let rules = Rules::new(rule, RULES_SIZE.get(word) as u8, 5)
            .map_err(|error| BusError::Fault(error.to_string()))?;
        self.model.load(&Weights::new(rules, |_| self.table.clone()));
        self.model.observer.count.exact = exact;
        self.busy_for(1 << UNIT_INDEX_BITS);
        Ok(())
    }

    /// The search stops by itself when the decision's time is up, since it cannot be wound back to
    /// the abort that will then come.
    fn start(&mut self, word: u32, time_left: Duration) {
        let (before, total) =
            (self.model.observer.count.total(), self.model.observer.total.clone());
        let last = before.saturating_add(time_left.as_nanos() as u64 / CYCLE_NANOSECONDS);
        let job = Job { node: words::node_of([self.window, word]), budget: self.budget };
        self.verdict = self.model.search(job, &mut || total.load(Relaxed) >= last);
        self.usage.jobs += 1;
        self.busy_for(self.model.observer.count.total() - before);
    }

    fn abort(&mut self) {
        let now = self.usage.cycles;
        if now < self.ends && self.verdict.nodes > 0 {
            let nodes =
                u64::from(self.verdict.nodes) * (now - self.began) / (self.ends - self.began);
            (self.verdict, self.ends) = (Verdict { found: None, nodes: nodes as u32 }, now);
        }
    }

    fn moves(&mut self, index: u32) -> u32 {
        let Query { side, filter, mut after } = self.query;
        let filter = filter.unwrap_or_else(|| words::called_for(&self.model.report(side)));
        let mut moves = [None; 4];
        for place in &mut moves[..2 * index as usize + 2] {
            *place = self.model.next_move(side, filter, after);
            after = place.or(after);
        }
        words::moves_word(moves.as_chunks().0[index as usize])
    }
}

/// Which word of `window` the address is, if any.
fn index_in(window: Register, address: u32) -> Option<u32> {
    Some(address.checked_sub(window.address)? / 4).filter(|&index| index < window.words)
}

impl Bus for Emulator {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        self.access(|page| {
            if address == UNIT.address {
                let busy = page.usage.cycles < page.ends;
                Ok(words::found_word(page.verdict.found) | UNIT_BUSY.put(busy.into()))
            } else if address == NODES.address {
                let late = page.ends.saturating_sub(page.usage.cycles);
                let to_come =
                    u64::from(page.verdict.nodes) * late / (page.ends - page.began).max(1);
                Ok(page.verdict.nodes - to_come as u32)
            } else if address == REPORT.address {
                Ok(words::report_word(page.model.report(page.query.side)))
            } else {
                index_in(MOVES, address).map(|i| page.moves(i)).ok_or(BusError::Address(address))
            }
        })
    }

    fn write(&self, address: u32, word: u32) -> Result<(), BusError> {
        self.access(|page| {
            if address == STEP.address {
                let step = Step::of(word);
                match step.lift {
                    true => page.model.undo(step.spot, step.stone),
                    false => page.model.play(step.spot, step.stone),
                }
                page.query = step.query();
            } else if address == QUERY.address {
                page.query = Query::of(word);
            } else if address == WINDOW.address {
                page.window = word;
            } else if address == BUDGET.address {
                page.budget = word;
            } else if address == START.address {
                page.start(word, self.clock.left(0));
            } else if address == ABORT.address {
                page.abort();
            } else if address == RULES.address {
                page.set_rules(word)?;
            } else if address == FORGET.address {
                page.model.forget();
                page.busy_for(1 << UNIT_INDEX_BITS);
            } else if let Some(index) = index_in(SHAPES, address) {
                page.table.shapes[index as usize] = ShapeWeights {
                    own_value: (SHAPES_OWN_VALUE.get(word) as i32 - VALUE_OFFSET) as i16,
                    foe_value: (SHAPES_FOE_VALUE.get(word) as i32 - VALUE_OFFSET) as i16,
                    attack: SHAPES_ATTACK.get(word) as u8,
                    defence: SHAPES_DEFENCE.get(word) as u8,
                };
            } else {
                let index = index_in(BIASES, address).ok_or(BusError::Address(address))?;
                page.table.bias[index as usize] = (word as i32 - BIAS_OFFSET) as i16;
            }
            Ok(())
        })
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        drop(self.after((time.as_nanos() as u64).div_ceil(CYCLE_NANOSECONDS)));
        Ok(())
    }
}
