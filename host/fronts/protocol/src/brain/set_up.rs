//! Readying the engine for the manager's rules and resources.

use std::{mem, time::Duration};

use gomoku_engine::Rules;

use super::session::Session;

/// Setting up a hash table took up to 3 ms a megabyte on a busy PC, so a table of this many bytes
/// for each millisecond of a move takes a quarter of it at most.
const HASH_BYTES_PER_MS: u128 = 80_000;

impl Session<'_> {
    /// The hash table to use in place of `wanted`. A new size or new rules mean writing to all of it.
    fn affordable(&mut self, wanted: usize, rules: Rules, within: Option<Duration>) -> usize {
        let is_new =
            mem::replace(&mut self.hash_wanted, wanted) != wanted || rules != self.prepared;
        let Some(time) = within else { return wanted };
        if !is_new {
            return self.brain.engine.settings().hash_bytes;
        }
        let most = usize::try_from(time.as_millis() * HASH_BYTES_PER_MS).unwrap_or(usize::MAX);
        let bytes = wanted.min(most.max(self.brain.settings.hash_bytes));
        if bytes < wanted {
            let megabytes = bytes >> 20;
            self.voice.say(format!(
                "MESSAGE the hash table has {megabytes} MiB until the next game; \
                 a larger one would take too much of this turn to set up"
            ));
        }
        bytes
    }

    /// Brings the engine in line with `INFO`, and says what changes with the rules. It may have to
    /// do so `within` the time for a move.
    pub(super) fn prepare(&mut self, rules: Rules, within: Option<Duration>) {
        let (threads, wanted) = self.info.resources(&self.brain.settings);
        let hash_bytes = self.affordable(wanted, rules, within);
        let engine = &mut self.brain.engine;
        engine
            .configure(|settings| (settings.threads, settings.hash_bytes) = (threads, hash_bytes));
        engine.prepare(rules);
        let before = mem::replace(&mut self.prepared, rules);
        if engine.accelerated(before) && !engine.accelerated(rules) {
            self.voice
                .say(format!("MESSAGE the accelerator does not serve {rules}; the model does"));
        }
        let weights = engine.settings().weights.as_ref();
        if before != rules && weights.is_some_and(|weights| weights.rules() != rules) {
            self.voice
                .say(format!("MESSAGE the weights given are not for {rules}; using built-in ones"));
        }
    }
}
