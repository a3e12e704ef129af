//! Shards as a stream of training examples, in bounded memory.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gomoku_engine::Rules;
use rayon::prelude::*;

use crate::games::Episode;
use crate::shards::Shard;

/// Shards are read and shuffled together until they have this many positions, whose examples take
/// up to 2.5 KB each.
const CHUNK_POSITIONS: usize = 50_000;
/// One game in this many is kept out of the fit, to measure it on...
const HELD_OUT: usize = 25;
/// ...in shards of about this many positions in all.
const MEASURED_POSITIONS: usize = 3_000_000;

/// Makes the examples of some games. Its random numbers differ from pass to pass.
pub(super) type Extract<'a, E> = &'a (dyn Fn(&[&Episode], Rules, Rng) -> Result<Vec<E>> + Sync);

/// The shards of a fit.
pub(super) struct Stream {
    /// Each with its positions.
    shards: Vec<(PathBuf, usize)>,
    pub games: usize,
    pub positions: usize,
}

impl Stream {
    /// Reads each shard once, and leaves out those that repeat another's games. They must be for
    /// the rule and the win length of `wanted`, if that is given.
    pub fn open(paths: &[PathBuf], wanted: Option<Rules>) -> Result<Self> {
        let summary = |path: PathBuf| {
            let shard = Shard::read(&path)?;
            let check = |rules: Rules| {
                let wanted = wanted.unwrap_or(rules);
                ensure!(
                    (rules.rule(), rules.win()) == (wanted.rule(), wanted.win()),
                    "its games are {rules}, not {wanted}; --adapt accepts them"
                );
                Ok(rules.to_string())
            };
            let context = || format!("cannot learn from {}", path.display());
            let rules = shard.rules().and_then(check).with_context(context)?;
            let moves: Vec<_> = shard.games.iter().map(|game| &game.moves).collect();
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((rules, moves));
            Ok((hash, shard.games.len(), (path, shard.positions())))
        };
        let mut all: Vec<_> =
            Shard::find(paths)?.into_par_iter().map(summary).collect::<Result<_>>()?;
        let mut seen = HashSet::new();
        all.retain(|it| seen.insert(it.0));
        let games = all.iter().map(|it| it.1).sum();
        let shards: Vec<_> = all.into_iter().map(|it| it.2).collect();
        Ok(Self { games, positions: shards.iter().map(|it| it.1).sum(), shards })
    }

    /// Passes `epochs` times over the training examples, a chunk at a time. `learn` gets each chunk
    /// with the shares of the fit that are done before and after it. Shards that make one chunk are
    /// given once, with their number of passes. Returns how many examples a pass has.
    pub fn train<E: Send>(
        &self,
        epochs: usize,
        random: &mut Rng,
        extract: Extract<E>,
        mut learn: impl FnMut(&[E], usize, [f32; 2], &mut Rng),
    ) -> Result<usize> {
        let (reads, passes) =
            if self.positions <= CHUNK_POSITIONS { (1, epochs) } else { (epochs, 1) };
        let (mut done, mut examples) = (0, 0);
        let share = |done: usize| done as f32 / (reads * self.positions).max(1) as f32;
        for _ in 0..reads {
            for (chunk, positions) in self.chunks(random) {
                let chunk = read(&chunk, false, extract, random.u64(..))?;
                learn(&chunk, passes, [share(done), share(done + positions)], random);
                (done, examples) = (done + positions, examples + chunk.len());
            }
        }
        Ok(examples / reads)
    }

    /// The means of `losses` over examples that are held out, where it gives any.
    pub fn measure<E: Send>(
        &self,
        extract: Extract<E>,
        losses: impl Fn(&E) -> [Option<f32>; 2],
    ) -> Result<[Option<f64>; 2]> {
        let (mut sums, chunks) = ([(0.0, 0.0); 2], self.chunks(&mut Rng::with_seed(0)));
        for (chunk, _) in chunks.iter().take(MEASURED_POSITIONS / CHUNK_POSITIONS) {
            for example in read(chunk, true, extract, 0)? {
                for ((sum, count), loss) in sums.iter_mut().zip(losses(&example)) {
                    *sum += f64::from(loss.unwrap_or_default());
                    *count += f64::from(loss.is_some());
                }
            }
        }
        Ok(sums.map(|(sum, count)| (count > 0.0).then(|| sum / count)))
    }

    /// The shards in a random order and in chunks, each with its positions.
    fn chunks(&self, random: &mut Rng) -> Vec<(Vec<&PathBuf>, usize)> {
        let (mut shards, mut chunks) = (Vec::from_iter(&self.shards), Vec::<(Vec<_>, _)>::new());
        random.shuffle(&mut shards);
        for (path, positions) in shards {
            match chunks.last_mut() {
                Some((chunk, held)) if *held < CHUNK_POSITIONS => {
                    chunk.push(path);
                    *held += positions;
                }
                _ => chunks.push((vec![path], *positions)),
            }
        }
        chunks
    }
}

fn read<E: Send>(
    chunk: &[&PathBuf],
    is_held_out: bool,
    extract: Extract<E>,
    seed: u64,
) -> Result<Vec<E>> {
    let examples = |path: &&PathBuf| {
        let shard = Shard::read(path)?;
        let games = shard.games.iter().zip(1_usize..);
        let games = games.filter(|it| it.1.is_multiple_of(HELD_OUT) == is_held_out).map(|it| it.0);
        let examples = extract(&Vec::from_iter(games), shard.rules()?, Rng::with_seed(seed));
        examples.with_context(|| format!("cannot learn from {}", path.display()))
    };
    let each: Vec<Vec<E>> = chunk.par_iter().map(examples).collect::<Result<_>>()?;
    Ok(each.into_iter().flatten().collect())
}
