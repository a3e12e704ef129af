//! Configures the engine for the manager's rules, threads and memory.

use std::{mem, time::Duration};

use gomoku_engine::Rules;

use super::memory::{Budget, Demand};
use super::session::BrainSession;

/// Setting up a transposition table took up to 3 ms a megabyte on a busy PC. With this many bytes
/// for each millisecond of a move, it takes at most a quarter of the move.
const HASH_BYTES_PER_MS: u128 = 80_000;
/// However short the move.
const MIN_HASH_BYTES: usize = 1 << 20;

impl BrainSession<'_> {
    /// The table size to use in place of `wanted`. A new size or new rules mean clearing the whole
    /// table, which must fit `within` the move's time.
    fn affordable_hash_bytes(
        &mut self,
        wanted: usize,
        rules: Rules,
        within: Option<Duration>,
    ) -> usize {
        let is_new =
            mem::replace(&mut self.hash_wanted, wanted) != wanted || rules != self.prepared;
        let Some(time) = within else { return wanted };
        if !is_new {
            return self.brain.engine.settings().hash_bytes;
        }
        let most = usize::try_from(time.as_millis() * HASH_BYTES_PER_MS).unwrap_or(usize::MAX);
        let bytes = wanted.min(most.max(MIN_HASH_BYTES));
        if bytes < wanted && wanted > self.brain.settings.hash_bytes {
            let megabytes = bytes >> 20;
            self.writer.send(format!(
                "MESSAGE the hash table has {megabytes} MiB until the next game; \
                 a larger one would take too much of this turn to set up"
            ));
        }
        bytes
    }

    /// The threads and the table's bytes that are wanted, as far as `max_memory` allows.
    fn resources(&mut self, rules: Rules) -> (usize, usize) {
        let (threads, hash_bytes) = self.info.resources(&self.brain.settings);
        let Some(limit_bytes) = self.info.max_memory() else {
            self.budget = None;
            return (threads, hash_bytes);
        };
        let demand = Demand { rules, threads, hash_bytes, limit_bytes };
        let mut budget = self.budget.take().filter(|it| it.demand == demand).unwrap_or_else(|| {
            self.hash_wanted = 0;
            Budget::measure(&mut self.brain.engine, demand)
        });
        budget.check(&self.brain.engine);
        let budget = self.budget.insert(budget);
        (budget.threads, budget.hash_bytes)
    }

    /// Applies `INFO` and `rules` to the engine, and tells the manager what it cannot do. `within`
    /// is the move's time, if the clock is running.
    pub(super) fn prepare(&mut self, rules: Rules, within: Option<Duration>) {
        let (threads, wanted) = self.resources(rules);
        // Most managers send `max_memory` only after the first `START`.
        let may_grow = self.has_searched || self.info.names_memory();
        let wanted = if may_grow { wanted } else { wanted.min(self.hash_wanted) };
        let hash_bytes = self.affordable_hash_bytes(wanted, rules, within);
        let engine = &mut self.brain.engine;
        engine
            .configure(|settings| (settings.threads, settings.hash_bytes) = (threads, hash_bytes));
        engine.prepare(rules);
        let before = mem::replace(&mut self.prepared, rules);
        if engine.accelerated(before) && !engine.accelerated(rules) {
            self.writer
                .send(format!("MESSAGE the accelerator does not serve {rules}; the model does"));
        }
        let weights = engine.settings().weights.as_ref();
        if before != rules && weights.is_some_and(|weights| weights.rules() != rules) {
            self.writer.send(format!(
                "MESSAGE the weights given are not for {rules}; using built-in ones"
            ));
        }
    }
}
