//! The games of a run: self-play to learn from, and matches to judge by. Each game depends only on
//! its own seed, so a run comes out the same on any number of threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use gomoku_elo::Pairs;
use gomoku_engine::{
    Engine, Game, Goal, Limits, Point, Rules, SearchResult, Settings, Stone, Tuning, Weights,
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::any_weights::AnyWeights;
use crate::policy::Policy;

const HASH_BYTES: usize = 1 << 20;
/// Games that a thread plays on one engine, to spread the cost of starting it.
const GAMES_PER_TASK: usize = 8;

/// Openings have up to this many stones.
const MOST_OPENING_STONES: usize = 9;
/// The share of openings in which some stones lie far from the rest, as tournaments like them.
const SCATTERED_SHARE: f32 = 0.3;
/// Random openings tried in search of a fair one...
const OPENING_TRIALS: usize = 6;
/// ...which a short search scores within this many points of level.
const FAIR_SCORE: i32 = 200;
const OPENING_NODES: u64 = 500;

/// The share of self-play moves chosen at random. The search spends most of its nodes on positions
/// after poor moves, so the evaluation has to meet those too.
const EXPLORATION: f32 = 0.08;
/// Most random moves are among this many of the best scored...
const PLAUSIBLE_MOVES: usize = 12;
/// ...and this share is any point near the last stone, so that untrained weights see every shape.
const BLIND_SHARE: f32 = 0.3;

/// Drawn games go on long after they have much to teach. From this many stones...
pub(crate) const LATE_STONES: usize = 100;
/// ...a move gets this fraction of the nodes, and a fit takes this fraction of the positions.
pub(crate) const LATE_SHARE: usize = 5;

/// A self-play game with what the player thought along the way.
#[derive(Serialize, Deserialize)]
pub struct Episode {
    /// Every move, opening included, run together.
    pub moves: String,
    /// The search's choice for each move after the opening, likewise. Exploration departs from it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub choices: String,
    /// The score before each of those moves, for the side to move.
    pub scores: Vec<i32>,
    /// In a game of the teacher, these take the place of `choices`. One that is empty marks a
    /// position that the teacher did not see.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<Policy>,
}

/// One side of a match.
#[derive(Clone, Copy)]
pub(crate) struct Contender<'a> {
    pub weights: &'a Weights,
    pub tuning: Tuning,
}

impl Contender<'_> {
    fn engine(self) -> Engine {
        let weights = Some(self.weights.clone());
        engine(Settings { weights, tuning: self.tuning, ..Settings::default() })
    }
}

impl<'a> From<&'a Weights> for Contender<'a> {
    fn from(weights: &'a Weights) -> Self {
        Self { weights, tuning: Tuning::default() }
    }
}

/// Plays games at a fixed number of nodes a move.
pub(crate) struct GameRunner<'a> {
    pub nodes: u64,
    pub stop: &'a AtomicBool,
    /// Called after each game.
    pub played: &'a (dyn Fn() + Sync),
}

impl GameRunner<'_> {
    /// `count` games of `weights` against themselves, or `None` if stopped.
    pub fn self_play(
        &self,
        weights: &AnyWeights,
        count: u64,
        random: &mut Rng,
    ) -> Option<Vec<Episode>> {
        seeds(count, random)
            .map_init(
                || engine(weights.settings()),
                |engine, seed| self.episode(engine, weights.rules(), seed),
            )
            .collect()
    }

    /// `pairs` pairs of games from the first contender's side, or `None` if stopped.
    pub fn play_match(
        &self,
        contenders: [Contender; 2],
        pairs: u64,
        random: &mut Rng,
    ) -> Option<Pairs> {
        let rules = contenders[0].weights.rules();
        let pair = |engines: &mut [Engine; 2], seed| {
            let opening = opening(&mut engines[0], rules, &mut Rng::with_seed(seed));
            Some([self.points(engines, &opening, 0)?, self.points(engines, &opening, 1)?])
        };
        let results: Option<Vec<_>> =
            seeds(pairs, random).map_init(|| contenders.map(Contender::engine), pair).collect();
        let mut tally = Pairs::default();
        results?.into_iter().for_each(|points| tally.add(points));
        Some(tally)
    }

    /// The first engine's points from a game in which engine number `black` is black.
    fn points(&self, engines: &mut [Engine; 2], opening: &Game, black: usize) -> Option<f64> {
        engines.iter_mut().for_each(Engine::clear);
        let mut game = opening.clone();
        while game.outcome().is_none() {
            let result = self.think(&mut engines[game.to_move().index() ^ black], &game)?;
            game.play(result.best).ok()?;
        }
        (self.played)();
        Some(game.outcome()?.points(Stone::BOTH[black]))
    }

    fn episode(&self, engine: &mut Engine, rules: Rules, seed: u64) -> Option<Episode> {
        let mut random = Rng::with_seed(seed);
        let mut game = opening(engine, rules, &mut random);
        let (mut choices, mut scores) = (String::new(), Vec::new());
        while game.outcome().is_none() {
            let share = if game.stone_count() < LATE_STONES { 1 } else { LATE_SHARE as u64 };
            let runner = GameRunner { nodes: self.nodes.div_ceil(share), ..*self };
            let SearchResult { best, score, .. } = runner.think(engine, &game)?;
            choices += &best.to_string();
            scores.push(score.0);
            let explores = score.plies_to_end().is_none() && random.f32() < EXPLORATION;
            let exploration_move =
                if explores { exploration_move(engine, &game, &mut random) } else { None };
            game.play(exploration_move.unwrap_or(best)).ok()?;
        }
        (self.played)();
        Some(Episode { moves: game.to_string(), choices, scores, policies: Vec::new() })
    }

    fn think(&self, engine: &mut Engine, game: &Game) -> Option<SearchResult> {
        let limits = Limits::nodes(self.nodes);
        engine
            .think(game, Goal::Move, limits, self.stop, &mut |_| ())
            .filter(|_| !self.stop.load(Relaxed))
    }
}

fn seeds(count: u64, random: &mut Rng) -> impl ParallelIterator<Item = u64> {
    let seeds: Vec<u64> = (0..count).map(|_| random.u64(..)).collect();
    seeds.into_par_iter().with_min_len(GAMES_PER_TASK)
}

fn engine(settings: Settings) -> Engine {
    Engine::new(Settings { seed: Some(0), hash_bytes: HASH_BYTES, ..settings })
}

/// A few random stones anywhere on the board, unless they make no legal game.
pub fn random_opening(rules: Rules, random: &mut Rng) -> Option<Game> {
    let mut points = rules.random_cluster(random);
    points.truncate(1 + random.u32(..MOST_OPENING_STONES as u32) as usize);
    points.truncate(rules.area() / 4);
    if random.f32() < SCATTERED_SHARE {
        for point in points.iter_mut() {
            if random.bool() {
                *point = rules.random_cluster(random)[0];
            }
        }
    }
    Game::from_moves(rules, &points).ok()
}

/// The fairest of several random openings.
fn opening(engine: &mut Engine, rules: Rules, random: &mut Rng) -> Game {
    engine.clear();
    let candidates = (0..OPENING_TRIALS).filter_map(|_| random_opening(rules, random));
    let balanced = engine.most_balanced(candidates, &[OPENING_NODES], FAIR_SCORE);
    balanced.unwrap_or_else(|| Game::new(rules))
}

/// A move other than the search's, unless a threat leaves no room for one.
fn exploration_move(engine: &mut Engine, game: &Game, random: &mut Rng) -> Option<Point> {
    let mut moves = engine.list_moves(game);
    if moves.iter().any(|info| info.foe.force >= gomoku_engine::Force::OpenFour) {
        return None;
    }
    if random.f32() < BLIND_SHARE {
        let last = *game.moves().last()?;
        moves.retain(|info| info.point.distance(last) <= 2);
    } else {
        moves.truncate(PLAUSIBLE_MOVES);
    }
    random.choice(moves).map(|info| info.point)
}
