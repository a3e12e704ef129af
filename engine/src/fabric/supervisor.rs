//! An engine's hardware, with the model that checks it and stands in for it.
//!
//! The driver rejects answers that are impossible. The checks here catch those that are possible
//! but wrong. After any fault the hardware is dropped for good.

use std::time::Duration;

use super::model::{UnitModel, fabric_serves};
use crate::eval::{Score, Weights};
use crate::game::{Game, Rules};
use crate::search::{
    BoardClock, FirstMove, Job, JobRecord, JobResult, Limits, Node, NodeResult, PruningTables,
    Root, SearchUnit, arm_time,
};

/// The nodes of one job that a self-check repeats, on the hardware and on the model.
const SELF_CHECK_NODES: u32 = 256;
/// A self-check is due after this many nodes, so that it costs under 1% of board time.
const NODES_BETWEEN_SELF_CHECKS: u64 = 1 << 22;
/// A search has a self-check only if its time limit is at least this many times what that takes.
const MIN_TIME_FACTOR: u32 = 10;

/// What a self-check takes on the board's ARM: its nodes, and as much again to set up the model.
pub(crate) fn self_check_time() -> Duration {
    arm_time(2 * u64::from(SELF_CHECK_NODES))
}

/// The search units of one engine. Between searches they hold an empty board.
#[derive(Default)]
pub(crate) struct Supervisor {
    hardware: Option<Box<dyn SearchUnit>>,
    /// The weights of the game are not [tied](Weights::are_tied), so the hardware cannot load them.
    has_untied_weights: bool,
    /// It is made only once a search needs a unit.
    model: Option<UnitModel>,
    /// Why the hardware was dropped, until that is reported.
    pub fault: Option<String>,
    nodes_to_self_check: u64,
    /// [`Game::is_parity_flipped`] for the last position.
    is_parity_flipped: bool,
}

impl Supervisor {
    pub fn new(hardware: Box<dyn SearchUnit>) -> Self {
        Self { hardware: Some(hardware), ..Self::default() }
    }

    /// Whether there is working hardware that serves `rules`.
    pub fn serves(&self, rules: Rules) -> bool {
        self.hardware.is_some() && self.could_serve(rules)
    }

    /// Whether hardware would serve `rules`, with the weights that are loaded for them.
    pub fn could_serve(&self, rules: Rules) -> bool {
        fabric_serves(rules) && !(self.has_untied_weights && Weights::table_count(rules) > 1)
    }

    pub fn hardware(&mut self, rules: Rules) -> Option<&mut (dyn SearchUnit + 'static)> {
        let serves = self.serves(rules);
        self.hardware.as_deref_mut().filter(|_| serves)
    }

    /// The model, if a search under `rules` with this `handoff` uses a unit at all.
    pub fn model(&mut self, rules: Rules, handoff: u32) -> Option<&mut UnitModel> {
        let uses_unit = handoff > 0 || self.serves(rules);
        self.model.as_mut().filter(|_| uses_unit)
    }

    /// The unit that such a search uses: the hardware if it can, or else the model.
    pub fn unit(&mut self, rules: Rules, handoff: u32) -> Option<&mut (dyn SearchUnit + 'static)> {
        if self.serves(rules) { self.hardware(rules) } else { Some(self.model(rules, handoff)?) }
    }

    /// Loads new weights into the hardware, and discards the model that has the old ones.
    pub fn load(&mut self, weights: &Weights) {
        (self.model, self.has_untied_weights) = (None, !weights.are_tied());
        self.hardware(weights.rules()).into_iter().for_each(|hardware| hardware.load(weights));
    }

    /// Makes the model, if a search with this `handoff` will need it.
    pub fn prepare(&mut self, weights: &Weights, handoff: u32) {
        if handoff > 0 || self.serves(weights.rules()) {
            self.model.get_or_insert_with(|| UnitModel::new(weights));
        }
    }

    pub fn clear(&mut self) {
        self.model.iter_mut().for_each(SearchUnit::clear);
        self.hardware.iter_mut().for_each(|hardware| hardware.clear());
    }

    fn units(&mut self, rules: Rules) -> impl Iterator<Item = &mut (dyn SearchUnit + 'static)> {
        let serves = self.serves(rules);
        let hardware = self.hardware.as_deref_mut().filter(|_| serves);
        hardware.into_iter().chain(self.model.as_mut().map(|model| model as _))
    }

    /// Clears the tables if their entries would be taken for the wrong side in `game`. A unit makes
    /// its keys from the stones alone.
    pub fn match_parity(&mut self, game: &Game) {
        if self.is_parity_flipped != game.is_parity_flipped() {
            self.is_parity_flipped = game.is_parity_flipped();
            self.clear();
        }
    }

    pub fn play_game(&mut self, game: &Game) {
        self.units(game.rules()).for_each(|unit| unit.play_game(game));
    }

    pub fn undo_game(&mut self, game: &Game) {
        for unit in self.units(game.rules()) {
            game.spots().rev().for_each(|(spot, stone)| unit.undo(spot, stone));
        }
    }

    /// Drops the hardware if its driver reports a fault, and says whether it did.
    pub fn has_failed(&mut self) -> bool {
        let fault = self.hardware.as_ref().and_then(|hardware| hardware.fault());
        fault.map(|fault| (self.hardware, self.fault) = (None, Some(fault))).is_some()
    }

    fn fails_unless(&mut self, agrees: bool, difference: &str) -> bool {
        if !agrees {
            (self.hardware, self.fault) = (None, Some(format!("accelerator: {difference}")));
        }
        !agrees
    }

    /// Drops the hardware, and returns true, unless it gives the same evaluation and the same move
    /// list as the model.
    pub fn fails_root_check(&mut self, game: &Game) -> bool {
        if !self.serves(game.rules()) {
            return false;
        }
        let roots = self.units(game.rules()).map(|unit| Root::new(unit, game.to_move()));
        let agrees = roots.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]);
        self.has_failed() || self.fails_unless(agrees, "its answers differ from the model's")
    }

    /// Whether a search within `limits` should end with a self-check.
    pub fn is_self_check_due(&self, rules: Rules, limits: Limits) -> bool {
        let has_time = limits.time.is_none_or(|time| time >= self_check_time() * MIN_TIME_FACTOR);
        self.nodes_to_self_check == 0 && self.serves(rules) && has_time
    }

    pub fn count_nodes(&mut self, nodes: u64) {
        self.nodes_to_self_check = self.nodes_to_self_check.saturating_sub(nodes);
    }

    /// Drops the hardware, and returns true, unless it and the model repeat part of `job` alike.
    pub fn fails_self_check(
        &mut self,
        job: &JobRecord,
        tables: &PruningTables,
        clock: Option<&BoardClock>,
    ) -> bool {
        let (Some(hardware), Some(model)) = (&mut self.hardware, &mut self.model) else {
            return false;
        };
        self.nodes_to_self_check = NODES_BETWEEN_SELF_CHECKS;
        let Some(results) = repeat(hardware.as_mut(), job) else { return self.has_failed() };
        clock.inspect(|clock| clock.spend(0, self_check_time()));
        model.set_pruning(tables);
        let agrees = Some(results) == repeat(model, job);
        self.fails_unless(agrees, "its search differs from the model's")
    }
}

/// Repeats the start of `job`, and then a test of its later moves against its best. The start alone
/// would only walk down first moves, to which a deep node's pruning and reductions never apply.
fn repeat(unit: &mut dyn SearchUnit, job: &JobRecord) -> Option<Vec<JobResult>> {
    let NodeResult { score, best } =
        job.result.found.unwrap_or(NodeResult { score: job.node.alpha, best: None });
    let null_window = Node { alpha: score, beta: Score(score.0 + 1), ..job.node };
    let parts = [
        (job.node, job.first),
        (null_window, FirstMove::Searched { spot: best.unwrap_or_default() }),
    ];
    job.path.iter().for_each(|&(spot, stone)| unit.play(spot, stone));
    let run = |(node, first)| unit.self_check(Job { node, budget: SELF_CHECK_NODES / 2 }, first);
    let results = parts.into_iter().map(run).collect();
    job.path.iter().rev().for_each(|&(spot, stone)| unit.undo(spot, stone));
    results
}
