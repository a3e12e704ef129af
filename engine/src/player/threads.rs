//! Lazy SMP: several threads search the same root, and share the transposition table.
//!
//! The main thread, number 0, drives any search unit and decides when to stop. Helpers skip every
//! other depth, so as to run ahead of it. None can run ahead of a search unit, so beside one a helper
//! counts only if it proves a win.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::game::{Game, Spot};
use crate::search::{
    JobRecord, Ranking, Root, SearchResult, SearchUnit, Searcher, SharedState, ThreadData,
};

/// Nodes beyond the limits that may be spent on completing a proof's line. Few are needed, as the
/// transposition table holds most of the proof.
const PROOF_LINE_NODES: u64 = 500_000;
/// A search unit's table is too small for that, so it may also repeat the search this many times.
const PROOF_LINE_REPEATS: u64 = 3;

type OptionalUnit<'a> = Option<&'a mut (dyn SearchUnit + 'static)>;
type OnIteration<'a> = &'a mut dyn FnMut(&[SearchResult]) -> bool;

/// The root's moves, and what is wanted of them.
pub(super) enum RootTask {
    BestMove { root: Root, stop_if_forced: bool },
    MultiPv(Ranking),
}

/// What every thread is given.
#[derive(Clone, Copy)]
pub(super) struct SearchPlan<'a> {
    pub game: &'a Game,
    pub root: &'a RootTask,
    pub shared: &'a SharedState<'a>,
    pub last_depth: u32,
    pub handoff: u32,
}

impl SearchPlan<'_> {
    /// Returns the lines, and the unit's largest job. `on_iteration` sees the main thread's
    /// results, and returns whether to go on.
    pub fn run_threads(
        self,
        threads: &mut [ThreadData],
        unit: OptionalUnit,
        on_iteration: OnIteration,
    ) -> (Vec<SearchResult>, Option<JobRecord>) {
        let (main, helpers) = threads.split_at_mut(1);
        let (shared, helper_count) = (self.shared, helpers_that_fit(helpers.len()));
        let mut searcher = Searcher::new(self.game, &mut main[0], shared, 0);
        unit.into_iter().for_each(|unit| searcher.attach(unit, self.handoff));
        let mut lines = thread::scope(|scope| {
            let mut started = Vec::new();
            for (data, number) in helpers[..helper_count].iter_mut().zip(1..) {
                let active = shared.clock.map(|clock| clock.activate(number));
                let helper = move || {
                    let (_active, mut searcher) =
                        (active, Searcher::new(self.game, data, shared, number));
                    self.run_thread(&mut searcher, number as u32, &mut |_| true)
                };
                // If the system refuses a thread, the search goes on without it.
                started.extend(thread::Builder::new().spawn_scoped(scope, helper));
            }
            let active = shared.clock.map(|clock| clock.activate(0));
            let lines = self.run_thread(&mut searcher, 0, on_iteration);
            shared.done.store(true, Relaxed);
            drop(active);
            let others = started.into_iter().filter_map(|helper| helper.join().ok());
            others.fold(lines, |best, other| self.better(best, other))
        });
        lines.iter_mut().for_each(|line| line.nodes = shared.nodes.load(Relaxed));
        (lines, searcher.largest_job)
    }

    fn run_thread(
        self,
        searcher: &mut Searcher,
        thread: u32,
        on_iteration: OnIteration,
    ) -> Vec<SearchResult> {
        let depths =
            (1..=self.last_depth).filter(|it| thread == 0 || (it + thread).is_multiple_of(2));
        match self.root {
            RootTask::BestMove { root, stop_if_forced } => {
                let (mut root, mut pv) = (root.clone(), Vec::new());
                searcher.iterative_deepening(
                    &mut root,
                    depths,
                    *stop_if_forced,
                    |searcher, root| {
                        let result = self.result(searcher, root);
                        // A small table may have lost the end of a line that is still the best.
                        if !pv.starts_with(&result.pv) {
                            pv.clone_from(&result.pv);
                        }
                        on_iteration(&[SearchResult { pv: pv.clone(), ..result }])
                    },
                );
                // An unfinished iteration leaves only bounds in the table, which give no line.
                let last = self.result(searcher, &root);
                vec![if pv.first() == Some(&last.best) {
                    SearchResult { pv, ..last }
                } else {
                    last
                }]
            }
            RootTask::MultiPv(ranking) => {
                let mut latest = ranking.lines().unwrap_or_default();
                searcher.multi_pv(&mut ranking.clone(), self.game, depths, &mut |lines| {
                    on_iteration(&lines);
                    latest = lines;
                });
                latest
            }
        }
    }

    fn result(self, searcher: &mut Searcher, root: &Root) -> SearchResult {
        let ((spot, score), nodes) = (root.choice(), searcher.total_nodes());
        let pv = searcher.principal_variation(self.game, spot);
        SearchResult { best: spot.point(self.game.rules()), score, depth: root.depth, nodes, pv }
    }

    /// Of two threads' results, prefers in order: the quicker win, the deeper search, the first. In MultiPV, helpers only fill the transposition table.
    fn better(self, first: Vec<SearchResult>, second: Vec<SearchResult>) -> Vec<SearchResult> {
        let merit = |lines: &[SearchResult]| {
            let line = lines.first().filter(|_| matches!(self.root, RootTask::BestMove { .. }))?;
            Some((line.score.is_win().then_some(line.score), line.depth))
        };
        if merit(&second) > merit(&first) { second } else { first }
    }

    /// If `result` is a proved win or loss, extends its line to the five. That counts towards
    /// neither the search's nodes nor its board time.
    pub fn complete_proof(
        self,
        data: &mut ThreadData,
        unit: OptionalUnit,
        result: &mut SearchResult,
    ) {
        if !result.score.is_proved() {
            return;
        }
        let SharedState { tt, pruning, stop, clock, .. } = *self.shared;
        let repeats = if unit.is_some() && self.handoff > 0 { PROOF_LINE_REPEATS } else { 0 };
        let shared = SharedState::new(tt, pruning, stop, PROOF_LINE_NODES + repeats * result.nodes);
        let search = || {
            let mut searcher = Searcher::new(self.game, data, &shared, 0);
            unit.into_iter().for_each(|unit| searcher.attach(unit, self.handoff));
            let (first, plies) = (
                Spot::of(result.best, self.game.rules()),
                result.score.plies_to_end().unwrap_or(0),
            );
            let line = searcher.proof_line(self.game, first, result.score)?;
            if result.score.is_win() || line.len() >= plies as usize {
                return Ok(line);
            }
            // The move loses sooner than the search knew, so another may last longer.
            searcher.best_proof_line(self.game, plies).or(Err(line))
        };
        let line = match clock {
            Some(clock) => clock.unmetered(search),
            None => search(),
        };
        match line {
            Ok(line) => {
                (result.best, result.score) = (line[0], result.score.ending_after(line.len()));
                result.pv = line;
            }
            // A search that was stopped cannot find the line again.
            Err(start) if !stop.load(Relaxed) => result.pv = start,
            Err(_) => {}
        }
    }
}

/// How many of the `wanted` helper threads fit in the address space. Starting them until the system
/// refuses would leave none for the next allocation, which aborts.
fn helpers_that_fit(wanted: usize) -> usize {
    /// A stack, and what glibc maps while it makes a thread's heap. None of it is touched here.
    const THREAD_BYTES: usize = 130 << 20;
    let fit = |threads: &usize| {
        let mut probe = Vec::<u8>::new();
        let granted = probe.try_reserve_exact(threads.saturating_mul(THREAD_BYTES)).is_ok();
        std::hint::black_box(probe);
        granted
    };
    (1..=wanted).rfind(fit).unwrap_or(0)
}
