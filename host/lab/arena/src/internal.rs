//! Our own engine as a player.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use gomoku_engine::{Engine, Game, Limits, Rules};

use crate::{Fault, FaultKind, Player, Reply};

/// Our engine, in this process.
pub struct Internal {
    engine: Engine,
    limits: Limits,
    /// The engine's own seed, which each game's seed varies.
    seed: u64,
}

impl Internal {
    /// `engine`, held to `limits` on every move.
    pub fn new(engine: Engine, limits: Limits) -> Self {
        Self { seed: engine.settings().seed.unwrap_or(0), engine, limits }
    }
}

impl Player for Internal {
    fn begin(&mut self, rules: Rules, seed: u64) -> Result<(), Fault> {
        self.engine.configure(|settings| settings.seed = Some(self.seed.rotate_left(32) ^ seed));
        self.engine.prepare(rules);
        self.engine.clear();
        Ok(())
    }

    fn reply(&mut self, game: &Game, _timeout: Duration) -> Result<Reply, Fault> {
        let start = Instant::now();
        let result = catch_unwind(AssertUnwindSafe(|| self.engine.best(game, self.limits)))
            .map_err(|_| FaultKind::Crash.fault("the engine panicked"))?
            .ok_or_else(|| FaultKind::Crash.fault("the engine found no move"))?;
        // Playing on with the model would credit its games to the hardware.
        if let Some(fault) = self.engine.take_fault() {
            return Err(FaultKind::Crash.fault(fault));
        }
        let time = self.engine.board_time().unwrap_or_else(|| start.elapsed());
        Ok(Reply { point: result.best, time, nodes: Some(result.nodes) })
    }
}
