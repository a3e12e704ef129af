//! The state of one search thread: its position, its node count, and its search unit if it has one.

use std::sync::atomic::Ordering::Relaxed;

use super::board_clock::{ARM_LARGE_NODE_INSTRUCTIONS, ARM_NODE_INSTRUCTIONS, instruction_time};
use super::node::{Node, NodeResult, PLY};
use super::node_rules::NodeRules;
use super::search_unit::{FirstMove, Job, SearchUnit, unit_knows_fouls};
use super::shared::{JobRecord, SharedState};
use super::vcf::VcfSearch;
use crate::eval::Score;
use crate::game::{Game, Spot, Stone};
use crate::position::{
    EvalCache, MoveFilter, Position, ScoredMove, Scorer, SearchMove, StaticEval,
};

/// The ARM's instructions between checks of the limits: 2 ms on the board.
const CHECK_PERIOD: u64 = 256 * ARM_NODE_INSTRUCTIONS;

/// The search has reached a limit, or has been told to stop.
pub(crate) struct Stopped;

/// What a thread keeps from one search to the next.
pub(crate) struct ThreadData {
    pub position: Position,
    cache: EvalCache,
    /// What the board's ARM would spend on a node.
    node_instructions: u64,
}

impl ThreadData {
    /// `is_large` says whether `position` has the large network.
    pub fn new(position: Position, is_large: bool) -> Self {
        let (entries, node_instructions) = match is_large {
            true => (EvalCache::LARGE, ARM_LARGE_NODE_INSTRUCTIONS),
            false => (EvalCache::SMALL, ARM_NODE_INSTRUCTIONS),
        };
        Self { position, cache: EvalCache::new(entries), node_instructions }
    }
}

/// One thread's search. The search itself is in `root`, `alpha_beta` and `multi_pv`.
pub(crate) struct Searcher<'a> {
    pub position: &'a mut Position,
    cache: &'a mut EvalCache,
    /// If there is one, every stone is played on it too, and it gives the evaluations and the
    /// moves.
    unit: Option<&'a mut (dyn SearchUnit + 'static)>,
    /// Nodes of at most this depth are searched by `unit`.
    handoff_depth: i32,
    /// The unit's job that took the most nodes.
    pub largest_job: Option<JobRecord>,
    pub rules: NodeRules<'a>,
    pub vcf: Option<Box<VcfSearch>>,
    pub shared: &'a SharedState<'a>,
    thread: usize,
    node_instructions: u64,
    /// Nodes not yet added to the shared count.
    uncounted: u64,
    /// The value of `uncounted` at which the limits are next checked.
    next_check: u64,
}

impl<'a> Searcher<'a> {
    /// A search of `game` in software, by thread number `thread`.
    pub fn new(
        game: &Game,
        data: &'a mut ThreadData,
        shared: &'a SharedState<'a>,
        thread: usize,
    ) -> Self {
        data.position.set(game);
        Self {
            position: &mut data.position,
            cache: &mut data.cache,
            unit: None,
            handoff_depth: i32::MIN,
            largest_job: None,
            rules: NodeRules::new(shared.pruning, game.rules()),
            vcf: VcfSearch::new(game, shared.pruning.chase_steps),
            shared,
            thread,
            node_instructions: data.node_instructions,
            uncounted: 0,
            next_check: 0,
        }
    }

    /// Takes all evaluations and moves from `unit`, which must hold the same position, and hands it
    /// the subtrees of up to `handoff` plies. With zero it is handed none.
    pub fn attach(&mut self, unit: &'a mut (dyn SearchUnit + 'static), handoff: u32) {
        if handoff > 0 {
            self.handoff_depth = handoff.min(255) as i32 * PLY;
            unit.set_pruning(self.shared.pruning);
            unit.new_generation();
        }
        self.unit = Some(unit);
    }

    /// Goes on in software alone.
    pub fn detach(&mut self) {
        (self.unit, self.handoff_depth) = (None, i32::MIN);
    }

    /// Whether it judges every foul rightly, so that its wins and losses are true.
    #[inline(always)]
    pub fn knows_fouls(&self) -> bool {
        self.unit.is_none() || unit_knows_fouls(self.position.rules())
    }

    /// The search unit, if it is handed any subtrees.
    pub fn searching_unit(&mut self) -> Option<&mut (dyn SearchUnit + 'static)> {
        self.unit.as_deref_mut().filter(|_| self.handoff_depth > 0)
    }

    /// Whether `node` is shallow enough to go to the search unit.
    #[inline(always)]
    pub fn hands_off(&self, node: &Node) -> bool {
        node.depth <= self.handoff_depth
    }

    /// Has the unit search `node`. Returns its score and its best move.
    pub fn search_in_unit(
        &mut self,
        node: Node,
        first: FirstMove,
    ) -> Result<(Score, Option<SearchMove>), Stopped> {
        let job = Job { node, budget: self.check_limits()?.try_into().unwrap_or(u32::MAX) };
        let (shared, thread, unit) = (self.shared, self.thread, self.unit.as_mut().ok_or(Stopped)?);
        let result = unit.search(job, first, &mut || shared.must_stop(thread));
        shared.nodes.fetch_add(result.nodes.into(), Relaxed);
        self.next_check = 0;
        if result.nodes > self.largest_job.as_ref().map_or(0, |job| job.result.nodes) {
            let stones = self.position.stones();
            let path = stones[stones.len() - node.ply as usize..].to_vec();
            self.largest_job = Some(JobRecord { path, node, first, result });
        }
        let NodeResult { score, best } = result.found.ok_or(Stopped)?;
        Ok((score, best.map(|spot| SearchMove { spot, four: result.best_is_four })))
    }

    /// Counts a node that is about to be searched, unless the search must stop.
    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.uncounted >= self.next_check {
            self.check_limits()?;
        }
        self.uncounted += 1;
        Ok(())
    }

    /// Adds this thread's nodes to the shared count, and returns that.
    pub fn total_nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.uncounted);
        self.next_check = 0;
        if let Some(clock) = self.shared.clock {
            clock.spend(self.thread, instruction_time(own * self.node_instructions));
        }
        self.shared.nodes.fetch_add(own, Relaxed) + own
    }

    /// Returns how many more nodes may be searched.
    #[cold]
    fn check_limits(&mut self) -> Result<u64, Stopped> {
        let left = self.shared.node_limit.saturating_sub(self.total_nodes());
        let has_failed = || self.unit.as_ref().is_some_and(|unit| unit.fault().is_some());
        if self.shared.must_stop(self.thread) || has_failed() || left == 0 {
            return Err(Stopped);
        }
        self.next_check = left.min(CHECK_PERIOD / self.node_instructions);
        Ok(left)
    }
}

impl Scorer for Searcher<'_> {
    #[inline(always)]
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.position.play(spot, stone);
        self.unit.iter_mut().for_each(|unit| unit.play(spot, stone));
        self.vcf.iter_mut().for_each(|vcf| vcf.toggle(spot, stone));
    }

    #[inline(always)]
    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.position.undo(spot, stone);
        self.unit.iter_mut().for_each(|unit| unit.undo(spot, stone));
        self.vcf.iter_mut().for_each(|vcf| vcf.toggle(spot, stone));
    }

    #[inline(always)]
    fn evaluate(&mut self, side: Stone) -> StaticEval {
        match &mut self.unit {
            Some(unit) => unit.evaluate(side),
            None => self.cache.evaluate(self.position, side),
        }
    }

    #[inline(always)]
    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        match &mut self.unit {
            Some(unit) => unit.next_move(side, filter, after),
            None => self.cache.next_move(self.position, side, filter, after),
        }
    }
}
