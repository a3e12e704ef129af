//! Fits the threads and the transposition table into the manager's `max_memory`. What the program,
//! its network and each thread take is measured, not assumed.

use gomoku_engine::{Diagram, Engine, Game, Rules};

/// For what a search adds to the process: its stack, its buffers and code that has not yet run.
const SEARCH_BYTES: usize = 4 << 20;
/// The same for each helper thread, which runs the same code.
const HELPER_SEARCH_BYTES: usize = 3 << 19;

/// What the manager has asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Demand {
    pub rules: Rules,
    pub threads: usize,
    pub hash_bytes: usize,
    pub limit_bytes: usize,
}

/// As much of a [`Demand`] as its limit allows.
pub struct Budget {
    pub demand: Demand,
    pub threads: usize,
    pub hash_bytes: usize,
    /// The part of the limit that is kept free for searches.
    reserve_bytes: usize,
}

impl Budget {
    /// Prepares `engine` with no table, and with helper threads in up to half of the free memory,
    /// since they are of little use without one. The table may then have the rest.
    pub fn measure(engine: &mut Engine, demand: Demand) -> Self {
        let prepare = |engine: &mut Engine, threads| {
            engine.configure(|settings| (settings.threads, settings.hash_bytes) = (threads, 0));
            engine.prepare(demand.rules);
            used_bytes()
        };
        let loaded = prepare(engine, 1);
        // A thread's state for each ply may take no memory until a game gets that long.
        engine.list_moves(&crowded_game(demand.rules));
        let mut used = used_bytes();
        let helper_reserve = HELPER_SEARCH_BYTES + used.saturating_sub(loaded);
        let (mut threads, mut reserve_bytes, mut helper_bytes) = (1, SEARCH_BYTES, 0);
        let ceiling = used.midpoint(demand.limit_bytes);
        while threads < demand.threads
            && used + helper_bytes + reserve_bytes + helper_reserve < ceiling
        {
            (threads, reserve_bytes) = (threads + 1, reserve_bytes + helper_reserve);
            let before = std::mem::replace(&mut used, prepare(engine, threads));
            helper_bytes = helper_bytes.max(used.saturating_sub(before));
        }
        let room = demand.limit_bytes.saturating_sub(used + reserve_bytes);
        Self { demand, threads, hash_bytes: demand.hash_bytes.min(room), reserve_bytes }
    }

    /// Gives up part of the table if searches have come to keep most of the reserve.
    pub fn check(&mut self, engine: &Engine) {
        let others = used_bytes().saturating_sub(engine.settings().hash_bytes);
        let room = self.demand.limit_bytes.saturating_sub(others);
        if self.hash_bytes + self.reserve_bytes / 4 > room {
            self.hash_bytes = room.saturating_sub(self.reserve_bytes / 2);
        }
    }
}

/// The process's resident memory. On Windows a manager may count its committed memory instead.
fn used_bytes() -> usize {
    let Some(stats) = memory_stats::memory_stats() else { return 0 };
    if cfg!(windows) { stats.physical_mem.max(stats.virtual_mem) } else { stats.physical_mem }
}

/// Stones on all rows but one, with never three in a line.
fn crowded_game(rules: Rules) -> Game {
    let mut diagram = Diagram::default();
    for point in rules.points().filter(|point| point.row > 0) {
        diagram.stones[usize::from((point.column / 2 + point.row) % 2)].push(point);
    }
    Game::from_diagram(rules, &diagram).expect("the points are distinct and on the board")
}
