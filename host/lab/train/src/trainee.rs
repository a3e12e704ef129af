//! The opponent that a player trains at the console.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use gomoku_engine::{Rules, Weights};

use crate::files;
use crate::folder::Folder;
use crate::plan::{Method, Plan};
use crate::run::{Run, STATE_FILE};

/// Nodes a move in its games: few, so that the curve rises while one watches.
const NODES: u64 = 500;

/// The run that learns these rules from nothing.
#[derive(Clone, Copy)]
pub struct Trainee(pub Rules);

/// What a trainee tells as it goes.
pub enum Progress {
    /// The whole curve: games played, and Elo gained over the start.
    Curve(Vec<(u64, f32)>),
    /// So many of the new games are played.
    Played(u64),
}

impl Trainee {
    /// The file in its folder that holds its weights.
    pub const WEIGHTS: &str = files::WEIGHTS;

    /// The name of its folder.
    pub fn folder(self) -> String {
        format!("{}-{}-{}", self.0.rule(), self.0.size(), self.0.win())
    }

    /// Tells the curve, and again after each generation of `games` more games. A run keeps the
    /// `seed` that it began with.
    ///
    /// # Errors
    /// If the folder cannot be used.
    pub fn train(
        self,
        folder: impl Folder,
        games: u64,
        seed: Option<u64>,
        stop: &AtomicBool,
        tell: &(dyn Fn(Progress) + Sync),
    ) -> Result<()> {
        let is_new = !folder.has(STATE_FILE);
        if is_new && games == 0 {
            return Ok(());
        }
        let (start, seed) = (Weights::zero(self.0), seed.filter(|_| is_new));
        let plan = Plan { start, games, method: Method::Descent, nodes: NODES, seed };
        let mut run = Run::open_in(folder, plan)?;
        let before = run.latest().games;
        run.games += before;
        loop {
            tell(Progress::Curve(run.curve().iter().map(|it| (it.games, it.elo as f32)).collect()));
            if run.advance(stop, &|done| tell(Progress::Played(done - before)))?.is_none() {
                return Ok(());
            }
        }
    }
}
