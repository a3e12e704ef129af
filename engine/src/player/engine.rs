//! The engine's state between moves: its settings, tables, evaluators and hardware.

use std::sync::Arc;
use std::time::Duration;

use super::level::Level;
use super::settings::{MoveInfo, NetworkChoice, Settings};
use crate::eval::{Evaluator, LargeWeights, Weights};
use crate::fabric::Supervisor;
use crate::game::{Game, Rules};
use crate::pattern::Threat;
use crate::position::{MoveFilter, Position, ScoredMove, Scorer};
use crate::search::{
    BOARD_HANDOFF, BoardClock, MAX_THREADS, SearchUnit, ThreadData, TranspositionTable,
};
use crate::solver::Proofs;

/// Makes a thread's position, unless its evaluator does not serve the rules.
type PositionFactory = Box<dyn Fn(Rules) -> Option<Position> + Send>;

/// A computer player.
///
/// ```
/// use gomoku_engine::{Engine, Game, Limits, Rules, Settings};
/// let game = Game::parse(Rules::default(), "h8g8i8a1j8a3k8").unwrap();
/// let result = Engine::new(Settings::default()).best(&game, Limits::depth(4)).unwrap();
/// assert_eq!(result.best.to_string(), "l8");
/// ```
pub struct Engine {
    pub(super) settings: Settings,
    pub(super) tt: TranspositionTable,
    pub(super) threads: Vec<ThreadData>,
    pub(super) fabric: Supervisor,
    pub(super) clock: Option<Arc<BoardClock>>,
    pub(super) proofs: Proofs,
    models_unit: bool,
    custom_position: Option<PositionFactory>,
    /// The small network that is loaded.
    weights: Option<Weights>,
    /// The large network that `threads` have, if they have one.
    large: Option<LargeWeights>,
}

impl Engine {
    /// An engine with no hardware.
    pub fn new(settings: Settings) -> Self {
        let tt = TranspositionTable::new(settings.hash_bytes);
        let (threads, fabric, clock, models_unit, custom_position, weights, large) =
            Default::default();
        let proofs = Proofs::default();
        Self {
            settings,
            tt,
            threads,
            fabric,
            clock,
            proofs,
            models_unit,
            custom_position,
            weights,
            large,
        }
    }

    /// An engine that uses `hardware` for the rules it serves, for as long as it works.
    pub fn with_accelerator(settings: Settings, hardware: Box<dyn SearchUnit>) -> Self {
        Self { fabric: Supervisor::new(hardware), ..Self::new(settings.for_board()) }
    }

    /// An engine that searches as one with hardware does, but on the search unit's model.
    pub fn with_model(settings: Settings) -> Self {
        Self { models_unit: true, ..Self::new(settings.for_board()) }
    }

    /// The same engine with another [`Evaluator`] for its software search. `make` is called for
    /// each thread, and gives `None` for rules that are left to the networks. A search unit,
    /// its model and the thread that drives them always keep the small network.
    pub fn with_evaluator<E: Evaluator>(
        self,
        make: impl Fn(Rules) -> Option<E> + Send + 'static,
    ) -> Self {
        let position = move |rules| Some(Position::with_evaluator(rules, make(rules)?));
        Self { custom_position: Some(Box::new(position)), weights: None, ..self }
    }

    /// The same engine with its time limits measured by `clock`, as the board would spend them.
    pub fn in_board_time(self, clock: Arc<BoardClock>) -> Self {
        Self { clock: Some(clock), settings: self.settings.for_board(), ..self }
    }

    /// The board time of the last search, for an engine [in board time](Engine::in_board_time).
    pub fn board_time(&self) -> Option<Duration> {
        self.clock.as_ref().map(|clock| clock.now(0))
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings. The transposition table is kept unless its entries no longer apply.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings.hash_bytes != before.hash_bytes {
            // Free the old table first, so that the two never count against a memory limit
            // together.
            self.tt = TranspositionTable::new(0);
            self.tt = TranspositionTable::new(self.settings.hash_bytes);
        }
        if self.settings.weights != before.weights {
            self.weights = None;
        } else if (self.settings.level, self.settings.tuning) != (before.level, before.tuning) {
            self.clear();
        }
    }

    /// Forgets what the solver has proved.
    pub fn clear_proofs(&mut self) {
        self.proofs = Proofs::default();
    }

    /// Empties the transposition tables.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.fabric.clear();
    }

    /// Whether games under `rules` are searched on hardware.
    pub fn accelerated(&self, rules: Rules) -> bool {
        self.fabric.serves(rules)
    }

    /// If the hardware has failed since the last call, the reason. The engine goes on in software.
    pub fn take_fault(&mut self) -> Option<String> {
        self.fabric.fault.take()
    }

    /// Loads the weights for `rules`. Otherwise the first search does that, and in its own time.
    pub fn prepare(&mut self, rules: Rules) {
        let large = self.large_weights(rules);
        let is_loaded = |it: &Weights| it.rules() == rules && large == self.large;
        let weights = self.weights.take().filter(is_loaded).unwrap_or_else(|| {
            let given = self.settings.weights.clone().filter(|it| it.rules() == rules);
            let weights = given.unwrap_or_else(|| Weights::shipped_network(rules));
            if !std::mem::take(&mut self.threads).is_empty() {
                self.tt.clear();
            }
            self.fabric.load(&weights);
            weights
        });
        self.threads.resize_with(self.settings.threads.clamp(1, MAX_THREADS), || {
            let custom = self.custom_position.as_ref().and_then(|make| make(rules));
            let position = custom.or_else(|| large.as_ref().map(Position::large));
            let position = position.unwrap_or_else(|| Position::new(&weights));
            ThreadData::new(position, large.is_some())
        });
        self.fabric.prepare(&weights, self.handoff(rules));
        (self.weights, self.large) = (Some(weights), large);
    }

    fn large_weights(&self, rules: Rules) -> Option<LargeWeights> {
        let Settings { network, weights, level, handoff, .. } = &self.settings;
        let has_weights = weights.as_ref().is_some_and(|it| it.rules() == rules);
        match network {
            NetworkChoice::Large(weights) if weights.rules() == rules => Some(weights.clone()),
            NetworkChoice::Small => None,
            _ if handoff.is_some() || has_weights || *level != Level::Master => None,
            _ => LargeWeights::shipped(rules),
        }
    }

    /// Every legal move with its policy score and its threats, best first.
    pub fn list_moves(&mut self, game: &Game) -> Vec<MoveInfo> {
        let (rules, side) = (game.rules(), game.to_move());
        self.prepare(rules);
        self.fabric.play_game(game);
        let mut listed = self.fabric.hardware(rules).map(|it| it.moves(side, MoveFilter::All));
        self.fabric.undo_game(game);
        if self.fabric.has_failed() {
            listed = None;
            self.tt.clear();
        }
        let position = &mut self.threads[0].position;
        position.set(game);
        let (moves, features) =
            (listed.unwrap_or_else(|| position.moves(side, MoveFilter::All)), position.features());
        let info = |ScoredMove { spot, policy: score, .. }| {
            let threat = |stone| features.patterns(spot, stone).map(Threat::of).unwrap_or_default();
            MoveInfo { point: spot.point(rules), score, own: threat(side), foe: threat(!side) }
        };
        moves.into_iter().map(info).collect()
    }

    /// The depth in plies up to which subtrees go to a search unit.
    pub(super) fn handoff(&self, rules: Rules) -> u32 {
        let has_unit =
            self.accelerated(rules) || self.models_unit && self.fabric.could_serve(rules);
        self.settings.handoff.unwrap_or(if has_unit { BOARD_HANDOFF } else { 0 })
    }

    /// A generator for one position's random choices. With a seed, it depends only on `salt`.
    pub(super) fn random(&self, salt: u64) -> fastrand::Rng {
        let seeded = |seed| fastrand::Rng::with_seed(seed ^ salt);
        self.settings.seed.map_or_else(fastrand::Rng::new, seeded)
    }
}
