//! Fitting a network to shards of self-play.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::stream::Stream;
use super::{large, small};
use crate::any_weights::AnyWeights;
use crate::files;
use crate::folder::{Disk, Folder, refuse_overwrite};

/// The search sees the next few moves for itself, so the evaluation learns what lies beyond them.
/// Such targets are noisy, and need tens of thousands of games.
pub(super) const LAMBDA: f32 = 0.93;

/// A network to fit.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The weights to improve, which also give the rules. A table gets a random small network, and
    /// a large network of zeros is made random.
    pub start: AnyWeights,
    /// Shard files, and folders to search for them. Any board size will do.
    pub shards: Vec<PathBuf>,
    /// Whether to accept games played under another rule.
    pub any_rule: bool,
    /// Passes over the positions.
    pub epochs: usize,
    /// The learning rate, as a share of the full one.
    pub pace: f32,
    /// Whether to leave the policy as it is.
    pub keeps_policy: bool,
    /// Fixes the result.
    pub seed: u64,
}

/// What came of a [`Fit`]. The losses are in nats a position, on the games that were held out.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The new weights.
    pub weights: AnyWeights,
    /// Games read.
    pub games: usize,
    /// Positions that the evaluation learnt from.
    pub positions: usize,
    /// The divergence of the evaluation from the expected result.
    pub value_loss: Option<f64>,
    /// The cross-entropy of the player's moves.
    pub policy_loss: Option<f64>,
}

impl Fit {
    /// Enough for a few million positions.
    pub const DEFAULT_EPOCHS: usize = 8;

    /// Fits, and writes `best.weights` in `folder`. `progress` is told what share is done.
    ///
    /// # Errors
    /// If a shard is unreadable or for another game, there is none, or the folder is in use or has
    /// weights already.
    pub fn run(&self, folder: &Path, progress: &dyn Fn(f32)) -> Result<Fitted> {
        let folder = Disk::open(folder)?;
        refuse_overwrite(&folder)?;
        let stream = Stream::open(&self.shards, (!self.any_rule).then(|| self.start.rules()))?;
        let progress = &|done| {
            progress(done);
            true
        };
        let fitted = match &self.start {
            AnyWeights::Small(start) => small::fit(self, start, &stream, progress)?,
            AnyWeights::Large(start) => large::fit(self, start, &stream, progress)?,
        };
        ensure!(fitted.positions > 0, "there are no games to learn from: `selfplay` makes them");
        files::write(&folder.path().join(files::WEIGHTS), &fitted.weights.to_bytes())?;
        Ok(fitted)
    }
}
