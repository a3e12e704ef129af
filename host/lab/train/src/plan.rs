//! What a run is to do, and the record of how far it has come.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use gomoku_engine::Weights;
use serde::{Deserialize, Serialize};

use crate::curve::Generation;
use crate::evolve;

/// The version of `run.json` and of the game files beside it.
const FORMAT: u32 = 1;

/// The first generations by descent each take one part in this many of the run's games...
const FIRST_SHARE: u64 = 15;
/// ...within these bounds.
const FIRST_GAMES: RangeInclusive<u64> = 20..=200;
/// From trained weights they take one part in this many instead.
const TRAINED_SHARE: u64 = 3;
/// Later gains are smaller, so later generations add one game for each this many already played...
const GROWTH_DIVISOR: u64 = 4;
/// ...up to this many.
const MOST_GAMES: u64 = 3000;
/// A generation by mutation is one match of this many games.
const EVOLUTION_GAMES: u64 = 50;

/// How challengers are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Gradient descent on self-play.
    #[default]
    Descent,
    /// Random changes to the worth of a few line patterns.
    Evolve,
}

/// What a run is to do.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The weights to start from, which also give the rules.
    pub start: Weights,
    /// Training games in all: self-play for descent, the deciding matches for mutation.
    pub games: u64,
    /// How challengers are made.
    pub method: Method,
    /// Nodes searched for each move.
    pub nodes: u64,
    /// Fixes the whole run. `None` picks one, or keeps that of the run being resumed.
    pub seed: Option<u64>,
}

impl Plan {
    /// Enough to learn from, and quick.
    pub const DEFAULT_NODES: u64 = 2000;
}

/// The contents of `run.json`. Writing it is what completes a generation.
#[derive(Serialize, Deserialize)]
pub(crate) struct RunState {
    format: u32,
    pub method: Method,
    pub nodes: u64,
    pub seed: u64,
    first_games: u64,
    start: String,
    pub champion: String,
    pub genes: evolve::Genes,
    pub curve: Vec<Generation>,
}

impl RunState {
    pub fn new(plan: &Plan) -> Self {
        let first_games = match plan.method {
            // Weights that already play well need many games to improve on.
            Method::Descent if plan.start != Weights::zero(plan.start.rules()) => {
                plan.games.div_ceil(TRAINED_SHARE).clamp(*FIRST_GAMES.start(), MOST_GAMES)
            }
            Method::Descent => {
                plan.games.div_ceil(FIRST_SHARE).clamp(*FIRST_GAMES.start(), *FIRST_GAMES.end())
            }
            Method::Evolve => EVOLUTION_GAMES,
        };
        Self {
            format: FORMAT,
            method: plan.method,
            nodes: plan.nodes,
            seed: plan.seed.unwrap_or_else(|| fastrand::u32(..).into()),
            first_games,
            start: plan.start.to_string(),
            champion: plan.start.to_string(),
            genes: evolve::Genes::default(),
            curve: vec![Generation::START],
        }
    }

    /// The size of the generation that follows `done` games.
    pub fn next_games(&self, done: u64) -> u64 {
        match self.method {
            Method::Descent => (done / GROWTH_DIVISOR).min(MOST_GAMES).max(self.first_games),
            Method::Evolve => self.first_games,
        }
    }

    pub fn check(&self, plan: &Plan) -> Result<()> {
        ensure!(
            self.format == FORMAT,
            "its format is {}, and this program reads {FORMAT}",
            self.format
        );
        let start: Weights = self.start.parse()?;
        ensure!(start.rules() == plan.start.rules(), "it is for {}", start.rules());
        ensure!(start == plan.start, "it started from other weights");
        ensure!(self.method == plan.method, "it uses the other method");
        ensure!(self.nodes == plan.nodes, "it searches {} nodes a move", self.nodes);
        ensure!(plan.seed.is_none_or(|seed| seed == self.seed), "its seed is {}", self.seed);
        Ok(())
    }
}
