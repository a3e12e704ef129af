//! Where a match's games start.

use fastrand::Rng;
use gomoku_engine::{Engine, Game, Rules, Score, Settings, Symmetry};

/// Stones in a generated opening, at most.
const MAX_STONES: usize = 7;
/// Each search must find the opening level. Most candidates fail the first, cheap one.
const SEARCH_NODES: [u64; 3] = [1_000, 10_000, 50_000];
/// The score of a side that expects 56% of the points.
const TOLERANCE: i32 = (Score::PER_LOGIT / 4.0) as i32;
/// Some small boards have no level opening; the best of this many candidates then serves.
const CANDIDATES: usize = 200;

/// A source of openings.
pub enum Openings {
    /// These in order, and then again under each of the board's other seven symmetries. Not empty.
    Listed(Vec<Game>),
    /// A new [`balanced_opening`] for each pair.
    Balanced,
}

impl Openings {
    pub(crate) fn nth(&self, rules: Rules, seed: u64, index: u64) -> Game {
        match self {
            Self::Balanced => balanced_opening(rules, seed, index),
            Self::Listed(games) => {
                let count = games.len() as u64;
                games[(index % count) as usize]
                    .transformed(Symmetry::ALL[(index / count % 8) as usize])
            }
        }
    }
}

/// The `index`-th opening from `seed`: a few stones that our engine's search finds level.
pub fn balanced_opening(rules: Rules, seed: u64, index: u64) -> Game {
    let mut rng = Rng::with_seed(nth_seed(seed, index));
    let settings = Settings { seed: Some(0), hash_bytes: 1 << 20, ..Settings::default() };
    let candidates = (0..CANDIDATES).filter_map(|_| random_opening(rules, &mut rng));
    let balanced = Engine::new(settings).most_balanced(candidates, &SEARCH_NODES, TOLERANCE);
    balanced.unwrap_or_else(|| Game::new(rules))
}

/// A few stones near each other.
fn random_opening(rules: Rules, rng: &mut Rng) -> Option<Game> {
    let (mut moves, most) = (rules.random_cluster(rng), MAX_STONES.min(rules.area() / 8));
    moves.truncate(rng.usize(most.min(3)..=most));
    Game::from_moves(rules, &moves).ok()
}

/// A seed for the `index`-th pair that shares nothing with those of neighbouring `seed`s.
pub fn nth_seed(seed: u64, index: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index).u64(..)
}
