//! The computer as a player: it keeps the accelerators and the hash table between moves, and turns
//! a game and some limits into a move.

mod analysis;
mod audit;
mod glance;
mod level;
mod opener;
mod pace;
mod settings;
mod style;
mod swap2;
mod task;
mod taste;
mod think;

pub use level::Level;
pub use settings::{Prospect, Settings};
pub use style::Style;
pub use swap2::Swap2Choice;

use std::sync::Arc;
use std::time::Duration;

use crate::scorer::moves;
use crate::search::table::SharedTable;
use crate::set_up::{clear_away, set_up};
use crate::{
    Accelerator, BoardClock, Filter, Game, Margins, ModelAccelerator, Pattern, Rules, Threat,
    Weights, fabric_serves,
};

/// A computer player.
///
/// ```
/// use gomoku_engine::{Engine, Game, Limits, Rules, Settings};
/// let game = Game::parse(Rules::default(), "h8g8i8a1j8a3k8").unwrap();
/// let limits = Limits { depth: Some(4), ..Limits::default() };
/// let thought = Engine::new(Settings::default()).best(&game, limits).unwrap();
/// assert_eq!(thought.best.to_string(), "l8");
/// ```
pub struct Engine {
    settings: Settings,
    hardware: Option<Box<dyn Accelerator>>,
    fault: Option<String>,
    clock: Option<Arc<BoardClock>>,
    table: SharedTable,
    /// What the models and the hardware are loaded with. All hold an empty board between calls.
    loaded: Option<Weights>,
    /// One for each thread. Where the hardware serves, the first thread uses that instead.
    models: Vec<ModelAccelerator>,
    /// Whether the last position searched was [out of step](crate::set_up::is_out_of_step).
    out_of_step: bool,
    /// Nodes that the hardware may still search before it is checked again.
    nodes_to_rehearsal: u64,
}

impl Engine {
    /// An engine on the software model.
    pub fn new(settings: Settings) -> Self {
        let table = SharedTable::new(settings.hash_bytes);
        Self {
            settings,
            hardware: None,
            fault: None,
            clock: None,
            table,
            loaded: None,
            models: Vec::new(),
            out_of_step: false,
            nodes_to_rehearsal: 0,
        }
    }

    /// An engine that uses `hardware` for the rules it serves, for as long as it works.
    pub fn with_accelerator(settings: Settings, hardware: Box<dyn Accelerator>) -> Self {
        Self { hardware: Some(hardware), ..Self::new(settings) }
    }

    /// The same engine with its time limits measured by `clock`, as the board would spend them.
    pub fn in_board_time(self, clock: Arc<BoardClock>) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// The board time that the last decision took, for an engine [in it](Engine::in_board_time).
    pub fn board_time(&self) -> Option<Duration> {
        self.clock.as_ref().map(|clock| clock.now(0))
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings. What earlier searches learnt is kept unless it no longer applies.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings.hash_bytes != before.hash_bytes {
            // Free the old table first, so that the two never count against a memory limit together.
            self.table = SharedTable::new(0);
            self.table = SharedTable::new(self.settings.hash_bytes);
        }
        if self.settings.weights != before.weights {
            self.loaded = None;
        } else if (self.settings.level, self.settings.tuning) != (before.level, before.tuning) {
            self.clear();
        }
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.table.clear();
        self.clear_units();
    }

    fn clear_units(&mut self) {
        self.models.iter_mut().for_each(Accelerator::forget);
        self.hardware.iter_mut().for_each(|hardware| hardware.forget());
    }

    /// Whether games under `rules` are searched on hardware rather than on the model.
    pub fn accelerated(&self, rules: Rules) -> bool {
        self.hardware.is_some() && fabric_serves(rules)
    }

    fn given(&self, rules: Rules) -> Option<&Weights> {
        self.settings.weights.as_ref().filter(|weights| weights.rules() == rules)
    }

    /// Why the hardware was given up for the model, once, after that has happened.
    pub fn take_fault(&mut self) -> Option<String> {
        self.fault.take()
    }

    /// Readies the tables for `rules`, which the first search would otherwise do in its own time.
    pub fn prepare(&mut self, rules: Rules) {
        let weights = match self.loaded.take() {
            Some(weights) if weights.rules() == rules => weights,
            _ => self.load(rules),
        };
        let threads = self.settings.threads.clamp(1, Settings::MAX_THREADS);
        self.models.resize_with(threads, || ModelAccelerator::new(&weights));
        if self.accelerated(rules) {
            self.models[0].gather();
        }
        self.loaded = Some(weights);
    }

    fn load(&mut self, rules: Rules) -> Weights {
        let weights = self.given(rules).cloned().unwrap_or_else(|| Weights::strongest(rules));
        if !self.models.is_empty() {
            self.models.clear();
            self.table.clear();
        }
        if let Some(hardware) = self.serving(rules) {
            hardware.load(&weights);
        }
        weights
    }

    /// Every legal move with its move score and threats, best first.
    pub fn survey(&mut self, game: &Game) -> Vec<Prospect> {
        let (rules, side) = (game.rules(), game.to_move());
        self.prepare(rules);
        self.set_up(game);
        let candidates = loop {
            let candidates = match self.serving(rules) {
                Some(hardware) => moves(hardware, side, Filter::All),
                None => moves(&mut self.models[0], side, Filter::All),
            };
            if !self.drop_faulty_hardware() {
                break candidates;
            }
        };
        let scorer = self.models[0].scorer();
        let threat =
            |spot, stone| Threat::of(scorer.patterns(spot, stone).unwrap_or([Pattern::Dead; 4]));
        let prospects = candidates.iter().map(|candidate| Prospect {
            point: candidate.spot.point(rules),
            score: candidate.score,
            own: threat(candidate.spot, side),
            foe: threat(candidate.spot, !side),
        });
        let prospects = prospects.collect();
        self.clear_away(game);
        prospects
    }

    /// Puts `game`'s position on the first model and on any hardware that serves it, and gives its
    /// key.
    fn set_up(&mut self, game: &Game) -> u64 {
        if let Some(hardware) = self.serving(game.rules()) {
            set_up(hardware, game);
        }
        set_up(&mut self.models[0], game)
    }

    fn clear_away(&mut self, game: &Game) {
        if let Some(hardware) = self.serving(game.rules()) {
            clear_away(hardware, game);
        }
        clear_away(&mut self.models[0], game);
    }

    fn serving(&mut self, rules: Rules) -> Option<&mut (dyn Accelerator + 'static)> {
        self.hardware.as_deref_mut().filter(|_| fabric_serves(rules))
    }

    /// Gives the hardware up if it has failed, and says whether it had.
    fn drop_faulty_hardware(&mut self) -> bool {
        let Some(fault) = self.hardware.as_ref().and_then(|hardware| hardware.fault()) else {
            return false;
        };
        self.drop_hardware(fault);
        true
    }

    fn drop_hardware(&mut self, fault: String) {
        (self.hardware, self.fault) = (None, Some(fault));
        self.table.clear();
    }

    fn margins(&self, level: Level) -> Margins {
        Margins::new(&level.tuning(self.settings.tuning))
    }

    fn random(&self, salt: u64) -> fastrand::Rng {
        self.settings
            .seed
            .map_or_else(fastrand::Rng::new, |seed| fastrand::Rng::with_seed(seed ^ salt))
    }
}
