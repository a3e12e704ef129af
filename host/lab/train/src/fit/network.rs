//! Fitting a network to shards of self-play.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gomoku_engine::{Network, PatternValues, ShapeTable, Stone, Weights};
use rayon::prelude::*;

use super::examples::{Examples, Targets};
use super::optimiser::{mean_loss, optimise};
use super::{policy, value};
use crate::files;
use crate::folder::{Disk, Folder, refuse_overwrite};
use crate::shards::{self, Shard};

/// The search sees the next few moves for itself, so the evaluation learns what lies beyond them.
/// Such targets are noisy, and need tens of thousands of games.
const LAMBDA: f32 = 0.93;
/// One game in this many is kept out of the fit, to measure it on.
const HELD_OUT: usize = 25;
/// The policy has few weights, and each of its examples takes a kilobyte, so it learns from only
/// the last shards, which hold about this many games.
const POLICY_GAMES: usize = 30_000;
/// Passes over those.
const POLICY_EPOCHS: usize = 3;

/// A network to fit.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The weights to improve, which also give the rules. If they have no network, the fit starts
    /// from a random one.
    pub start: Weights,
    /// Shard files, and folders to search for them; the best games last. Any board size will do.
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
    pub weights: Weights,
    /// Games read.
    pub games: usize,
    /// Positions that the evaluation learnt from.
    pub positions: usize,
    /// The divergence of the evaluation from the expected result.
    pub value_loss: Option<f64>,
    /// The cross-entropy of the search's choice.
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
        let (games, [training, held_out]) = self.examples()?;
        ensure!(
            !training.value.is_empty(),
            "there are no games to learn from: `selfplay` makes them"
        );

        let random = &mut Rng::with_seed(self.seed);
        let mut colours = self.first_weights(random);
        let (value, policy) = (Vec::from_iter(&training.value), Vec::from_iter(&training.policy));
        let freeze_times = value::freeze_times(&value);
        let mut values = colours.iter().map(|(a, b)| value::layers(a, b, &freeze_times)).collect();
        let mut policies = colours.iter().map(|(a, b)| policy::layers(a, b)).collect();
        let part = |start: f32, share: f32| {
            move |done: f32| {
                progress(start + share * done);
                true
            }
        };
        optimise(&mut values, value, value::loss, self.epochs, self.pace, random, &part(0.0, 0.8));
        optimise(
            &mut policies,
            policy,
            policy::loss,
            POLICY_EPOCHS,
            self.pace,
            random,
            &part(0.8, 0.2),
        );
        for (index, (table, network)) in colours.iter_mut().enumerate() {
            value::store(&values[index], table, network);
            policy::store(&policies[index], table, network);
        }

        let weights = Weights::new(self.start.rules(), |index| colours[index].0.clone())
            .with_networks(|index| colours[index].1.clone());
        folder.write(files::WEIGHTS, &weights.to_string())?;
        let value_loss = mean_loss(&values, &held_out.value, value::loss);
        let policy_loss = mean_loss(&policies, &held_out.policy, policy::loss);
        Ok(Fitted { weights, games, positions: training.value.len(), value_loss, policy_loss })
    }

    fn first_weights(&self, random: &mut Rng) -> Vec<(ShapeTable, Network)> {
        let rules = self.start.rules();
        let first = |&stone: &Stone| {
            if let Some(network) = self.start.network(stone) {
                return (self.start.table(stone).clone(), network.clone());
            }
            let mut table = PatternValues::GUESS.weights(rules).table(stone).clone();
            let mut network = Network::ZERO;
            value::initialise(&mut table, &mut network, random);
            (table, network)
        };
        Stone::BOTH[..Weights::table_count(rules)].iter().map(first).collect()
    }

    /// The number of games, the examples to train on, and those held out.
    fn examples(&self) -> Result<(usize, [Examples; 2])> {
        let (mut games, mut all) = (0, <[Examples; 2]>::default());
        for paths in shards::find(&self.shards)?.rchunks(16) {
            let has_policy = !self.keeps_policy && games < POLICY_GAMES;
            let read = |path: &PathBuf| {
                let context = || format!("cannot learn from {}", path.display());
                self.shard_examples(&Shard::read(path)?, has_policy).with_context(context)
            };
            for (count, parts) in paths.par_iter().map(read).collect::<Result<Vec<_>>>()? {
                all.iter_mut().zip(parts).for_each(|(all, more)| all.append(more));
                games += count;
            }
        }
        Ok((games, all))
    }

    fn shard_examples(&self, shard: &Shard, has_policy: bool) -> Result<(usize, [Examples; 2])> {
        let (rules, wanted) = (shard.rules()?, self.start.rules());
        ensure!(
            self.any_rule || (rules.rule(), rules.win()) == (wanted.rule(), wanted.win()),
            "its games are {rules}, not {wanted}; --adapt accepts them"
        );
        let part = |is_held_out| {
            let games = shard
                .games
                .iter()
                .zip(1_usize..)
                .filter(|it| it.1.is_multiple_of(HELD_OUT) == is_held_out);
            let targets = Targets { lambda: LAMBDA, has_policy, has_vicinities: true };
            Examples::of(games.map(|it| it.0), rules, targets)
        };
        Ok((shard.games.len(), [part(false)?, part(true)?]))
    }
}
