//! Where a match's games start.

use fastrand::Rng;
use gomoku_engine::{Diagram, Engine, Game, Limits, Move, Point, Rules, Score, Settings};

/// Stones in a generated opening, at most.
const MAX_STONES: usize = 7;
/// Each search must find the opening level. Most candidates fail the first, cheap one.
const SEARCH_NODES: [u64; 3] = [1_000, 10_000, 50_000];
/// The score of a side that expects 56% of the points.
const LEVEL: i32 = (Score::PER_LOGIT / 4.0) as i32;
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
                turned(&games[(index % count) as usize], index / count)
            }
        }
    }
}

/// The `index`-th opening from `seed`: a few stones that our engine's search finds level.
pub fn balanced_opening(rules: Rules, seed: u64, index: u64) -> Game {
    let mut rng = Rng::with_seed(nth_seed(seed, index));
    let settings = Settings { seed: Some(0), hash_bytes: 1 << 20, ..Settings::default() };
    let mut engine = Engine::new(settings);
    let mut best = (i32::MAX, Game::new(rules));
    for game in (0..CANDIDATES).filter_map(|_| scattered(rules, &mut rng)) {
        let mut tilts = SEARCH_NODES.iter().filter_map(|&nodes| {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            Some(engine.best(&game, limits)?.score.0.abs())
        });
        match tilts.find(|&tilt| tilt > LEVEL) {
            None => return game,
            Some(tilt) if tilt < best.0 => best = (tilt, game),
            Some(_) => {}
        }
    }
    best.1
}

/// A few stones near each other, unless they end the game.
fn scattered(rules: Rules, rng: &mut Rng) -> Option<Game> {
    let (mut moves, most) = (rules.random_cluster(rng), MAX_STONES.min(rules.area() / 8));
    moves.truncate(rng.usize(most.min(3)..=most));
    Game::from_moves(rules, &moves).ok().filter(|game| game.outcome().is_none())
}

/// A seed for the `index`-th pair that shares nothing with those of neighbouring `seed`s.
pub fn nth_seed(seed: u64, index: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index).u64(..)
}

/// `game` under the symmetry that the low three bits of `symmetry` pick.
fn turned(game: &Game, symmetry: u64) -> Game {
    let flip = |at: u8, bit| if symmetry & bit == 0 { at } else { game.rules().size() - 1 - at };
    let turn = |point: &Point| {
        let (column, row) = (flip(point.column, 1), flip(point.row, 2));
        if symmetry & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }
    };
    let stones = game.start().stones.each_ref().map(|stones| stones.iter().map(turn).collect());
    let start = Game::from_diagram(game.rules(), &Diagram { stones, ..*game.start() });
    let moves = game.history().iter().map(|played| match played {
        Move::At(point) => Move::At(turn(point)),
        Move::Pass => Move::Pass,
    });
    start.ok().and_then(|start| start.replayed(moves).ok()).expect("every rule is symmetric")
}
