//! Fitting a network to shards of self-play: the evaluation to each position's expected result,
//! and the move scores to the search's choice. The two share no weights, and are fitted in turn.

mod descend;
mod layer;
mod policy;
mod value;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gomoku_engine::{
    Coefficients, ModelScorer, Network, Pattern, Pursuit, Shape, Stone, Table, Weights,
};
use rayon::prelude::*;

use crate::files;
use crate::folder::{Disk, Folder, spare_weights};
use crate::games::{LATE_SHARE, LATE_STONES};
use crate::samples::{Moment, replay};
use crate::shards::{self, Shard};
use descend::{descend, mean_loss};
use policy::Chosen;
use value::Valued;

/// The search sees the next few moves for itself, so the evaluation learns what lies beyond them.
/// Such targets are noisy, and need tens of thousands of games.
const LAMBDA: f32 = 0.93;
/// One game in this many is kept out of the fit, to measure it on.
const HELD_OUT: usize = 25;
/// The move scores have few weights, and a position takes a kilobyte for them, so they learn from
/// the last shards that hold about this many games.
const POLICY_GAMES: usize = 30_000;
/// They pass over them this many times.
const POLICY_EPOCHS: usize = 3;

/// A network to fit.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The weights to improve, which also give the rules. If they have no network, the fit starts
    /// from a random one.
    pub start: Weights,
    /// Shard files, and folders to search for them; the best games last. Any board size will do.
    pub shards: Vec<PathBuf>,
    /// Whether games under another rule will too.
    pub any_rule: bool,
    /// Passes over the positions.
    pub epochs: usize,
    /// The size of the steps, up to 1.
    pub pace: f32,
    /// Whether to leave the move scores as they are.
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

/// Those to learn from, then those held out.
#[derive(Default)]
struct Examples {
    valued: [Vec<Valued>; 2],
    chosen: [Vec<Chosen>; 2],
    games: usize,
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
        spare_weights(&folder)?;
        let Examples { mut valued, mut chosen, games } = self.examples()?;
        ensure!(!valued[0].is_empty(), "there are no games to learn from: `selfplay` makes them");

        let mut random = Rng::with_seed(self.seed);
        let mut colours = self.first_weights(&mut random);
        let settling = value::settling(&valued[0]);
        let mut values = colours.iter().map(|(a, b)| value::layers(a, b, &settling)).collect();
        let mut orders = colours.iter().map(|(a, b)| policy::layers(a, b)).collect();
        descend(&mut values, &mut valued[0], self.epochs, self.pace, &mut random, &|done| {
            progress(0.8 * done)
        });
        let then = |done| progress(0.8 + 0.2 * done);
        descend(&mut orders, &mut chosen[0], POLICY_EPOCHS, self.pace, &mut random, &then);
        for (index, (table, network)) in colours.iter_mut().enumerate() {
            value::store(&values[index], table, network);
            policy::store(&orders[index], table, network);
        }

        let weights = Weights::new(self.start.rules(), |index| colours[index].0.clone())
            .with_networks(|index| colours[index].1.clone());
        folder.write(files::WEIGHTS, &weights.to_string())?;
        let (value_loss, policy_loss) =
            (mean_loss(&values, &valued[1]), mean_loss(&orders, &chosen[1]));
        Ok(Fitted { weights, games, positions: valued[0].len(), value_loss, policy_loss })
    }

    fn first_weights(&self, random: &mut Rng) -> Vec<(Table, Network)> {
        let rules = self.start.rules();
        let first = |&stone: &Stone| {
            if let Some(network) = self.start.network(stone) {
                return (self.start.table(stone).clone(), network.clone());
            }
            let mut table = Coefficients::GUESS.weights(rules).table(stone).clone();
            let mut network = Network::IDLE;
            value::initialise(&mut table, &mut network, random);
            (table, network)
        };
        Stone::BOTH[..Weights::table_count(rules)].iter().map(first).collect()
    }

    fn examples(&self) -> Result<Examples> {
        let mut all = Examples::default();
        for paths in shards::find(&self.shards)?.rchunks(16) {
            let with_choices = !self.keeps_policy && all.games < POLICY_GAMES;
            let study = |path: &PathBuf| {
                let context = || format!("cannot learn from {}", path.display());
                self.study(&Shard::read(path)?, with_choices).with_context(context)
            };
            for mut more in paths.par_iter().map(study).collect::<Result<Vec<_>>>()? {
                for part in 0..2 {
                    all.valued[part].append(&mut more.valued[part]);
                    all.chosen[part].append(&mut more.chosen[part]);
                }
                all.games += more.games;
            }
        }
        Ok(all)
    }

    fn study(&self, shard: &Shard, with_choices: bool) -> Result<Examples> {
        let (rules, wanted) = (shard.rules()?, self.start.rules());
        ensure!(
            self.any_rule || (rules.rule(), rules.win()) == (wanted.rule(), wanted.win()),
            "its games are {rules}, not {wanted}; --adapt accepts them"
        );
        let mut scorer = ModelScorer::new(&Coefficients::GUESS.weights(rules));
        let mut examples = Examples { games: shard.games.len(), ..Examples::default() };
        for (episode, number) in shard.games.iter().zip(1_usize..) {
            let part = usize::from(number.is_multiple_of(HELD_OUT));
            replay(episode, rules, LAMBDA, &mut scorer, |moment: &Moment, scorer| {
                let stones = moment.game.stone_count();
                if stones >= LATE_STONES && !stones.is_multiple_of(LATE_SHARE) {
                    return;
                }
                // The search has no need of the network where a run of fours wins.
                let pursuit = Pursuit::of(moment.game);
                if pursuit != Pursuit::Wins {
                    examples.valued[part].push(Valued::of(moment, scorer));
                    let chosen = with_choices.then(|| Chosen::of(moment, &pursuit, scorer));
                    examples.chosen[part].extend(chosen.flatten());
                }
            })?;
        }
        Ok(examples)
    }
}

/// The terms that each shape shares: one for each of its patterns but the commonest, and one for
/// each pair that have a stone to build on.
fn shape_terms() -> Vec<Vec<usize>> {
    let count = Pattern::ALL.len();
    let terms = |patterns: [Pattern; 4]| {
        let singles =
            patterns.into_iter().filter(|&it| it != Pattern::OpenOne).map(|it| it as usize);
        let pairs =
            (0..4).flat_map(|high| (0..high).map(move |low| (patterns[low], patterns[high])));
        let pairs = pairs.filter(|&(low, _)| low > Pattern::OpenOne);
        singles.chain(pairs.map(|(low, high)| (1 + low as usize) * count + high as usize)).collect()
    };
    Shape::all().map(terms).collect()
}
