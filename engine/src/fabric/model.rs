//! The model of the whole search unit.

use super::cycles::CycleCount;
use super::datapath::Datapath;
use super::scheduler::Scheduler;
use crate::eval::Weights;
use crate::game::{Rules, Spot, Stone};
use crate::position::{MoveFilter, Position, ScoredMove, Scorer, StaticEval};
use crate::search::{
    FirstMove, Job, JobResult, NodeRules, PruningTables, SearchUnit, Tuning, VcfBoard,
};

/// Whether the fabric can play under these rules, given [tied](Weights::are_tied) weights.
pub fn fabric_serves(rules: Rules) -> bool {
    VcfBoard::serves(rules) && rules.size() <= Spot::NARROW_SIZE
}

/// A [`SearchUnit`] in plain Rust, with the same answers, node counts and cycles as the fabric. It
/// also serves the rules that the fabric does not.
///
/// ```
/// use gomoku_engine::*;
/// let game = Game::parse(Rules::default(), "h8i9j8").unwrap();
/// let mut model = UnitModel::new(&Weights::shipped_network(game.rules()));
/// model.play_game(&game);
/// let job = Job { node: Node::root(game.to_move(), 6), budget: 10_000 };
/// let result = model.search(job, FirstMove::Any, &mut || false);
/// assert!(result.found.is_some() && model.cycles().total() > 4 * u64::from(result.nodes));
/// ```
pub struct UnitModel {
    datapath: Datapath,
    pruning: PruningTables,
}

impl UnitModel {
    /// An empty board under `weights`.
    pub fn new(weights: &Weights) -> Self {
        Self { datapath: Datapath::new(weights), pruning: PruningTables::new(&Tuning::default()) }
    }

    /// The cycles of all its searches so far.
    pub fn cycles(&self) -> CycleCount {
        self.datapath.cycles
    }

    /// The position that it holds.
    pub fn position(&mut self) -> &mut Position {
        &mut self.datapath.positions[0]
    }

    /// [`SearchUnit::search`], where `abort` is told the total of [`UnitModel::cycles`].
    pub fn search_timed(
        &mut self,
        job: Job,
        first: FirstMove,
        abort: &mut dyn FnMut(u64) -> bool,
    ) -> JobResult {
        // Between jobs only the first context follows the host's stones.
        let [host, others @ ..] = &mut *self.datapath.positions;
        others.iter_mut().for_each(|other| other.copy_stones(host));
        let rules = NodeRules::new(&self.pruning, host.rules());
        Scheduler::run(&mut self.datapath, rules, job, first, abort)
    }
}

impl Scorer for UnitModel {
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.position().play(spot, stone);
    }

    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.position().undo(spot, stone);
    }

    fn evaluate(&mut self, side: Stone) -> StaticEval {
        self.datapath.cache.evaluate(&mut self.datapath.positions[0], side)
    }

    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        self.datapath.cache.next_move(&mut self.datapath.positions[0], side, filter, after)
    }
}

impl SearchUnit for UnitModel {
    fn load(&mut self, weights: &Weights) {
        self.datapath.load(weights);
    }

    fn set_pruning(&mut self, tables: &PruningTables) {
        self.pruning.clone_from(tables);
    }

    fn clear(&mut self) {
        self.datapath.table.clear();
    }

    fn new_generation(&mut self) {
        self.datapath.table.new_generation();
        self.datapath.table.clear_self_check_area();
    }

    fn search(&mut self, job: Job, first: FirstMove, abort: &mut dyn FnMut() -> bool) -> JobResult {
        self.search_timed(job, first, &mut |_| abort())
    }

    fn self_check(&mut self, job: Job, first: FirstMove) -> Option<JobResult> {
        self.datapath.table.clear_self_check_area();
        self.datapath.table.is_self_check = true;
        let result = self.search(job, first, &mut || false);
        self.datapath.table.is_self_check = false;
        Some(result)
    }

    fn hash_move(&mut self) -> Option<Spot> {
        let key = self.position().key();
        Some(self.datapath.table.probe(key)?.best?.spot)
    }

    fn fault(&self) -> Option<String> {
        None
    }
}
