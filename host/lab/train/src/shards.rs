//! Self-play as a step of its own: whole games in files that any number of jobs can write side by
//! side, and that a fit can read in any combination. So their folder is not locked.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gomoku_engine::{Rules, Weights};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::games::{Episode, GameRunner};

const FORMAT: u32 = 1;
const EXTENSION: &str = "shard";
/// About twenty seconds of one core, which is all that an interruption loses.
const SHARD_GAMES: u64 = 200;

/// The games that one job is to play.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// The player, which also gives the rules.
    pub weights: Weights,
    /// Games in all.
    pub games: u64,
    /// Nodes searched for each move.
    pub nodes: u64,
    /// Fixes the games and names their files. Jobs that share a folder need different seeds.
    pub seed: u64,
}

/// The contents of one file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shard {
    format: u32,
    rule: String,
    size: u8,
    win: u8,
    nodes: u64,
    /// The checksum of the player's weights.
    weights: String,
    pub games: Vec<Episode>,
}

impl Shard {
    pub fn read(path: &Path) -> Result<Self> {
        let shard: Self = files::from_json(path, files::read(path))?;
        let (name, format) = (path.display(), shard.format);
        ensure!(format == FORMAT, "{name} has format {format}, and this program reads {FORMAT}");
        Ok(shard)
    }

    pub fn rules(&self) -> Result<Rules> {
        Ok(Rules::new(self.rule.parse()?, self.size, self.win)?)
    }
}

impl SelfPlay {
    /// Writes the shards that `folder` still lacks, and calls `progress` with each number of games
    /// that is done or found done. Returns how many positions the job's shards hold.
    ///
    /// # Errors
    /// If the folder cannot be written, or has this seed's games from another player.
    pub fn run(&self, folder: &Path, progress: &(dyn Fn(u64) + Sync)) -> Result<u64> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let (rules, weights) = (self.weights.rules(), self.weights.checksum());
        let (rule, size, win) = (rules.rule().to_string(), rules.size(), rules.win());
        let mut positions = 0;
        for index in 0..self.games.div_ceil(SHARD_GAMES) {
            let count = (self.games - index * SHARD_GAMES).min(SHARD_GAMES);
            let name = format!("{rule}-{size}-{win}-seed{}-{index:05}.{EXTENSION}", self.seed);
            let path = folder.join(name);
            let mut shard = if path.exists() {
                Shard::read(&path)?
            } else {
                let (rule, weights, nodes) = (rule.clone(), weights.clone(), self.nodes);
                Shard { format: FORMAT, rule, size, win, nodes, weights, games: Vec::new() }
            };
            ensure!(
                (&shard.weights, shard.nodes) == (&weights, self.nodes),
                "{} was played with other weights or nodes: choose another seed or folder",
                path.display()
            );
            if (shard.games.len() as u64) < count {
                shard.games = self.play(index, count, progress)?;
                files::write(&path, &serde_json::to_vec(&shard)?)?;
            } else {
                progress(count);
            }
            positions += shard.games.iter().map(|game| game.scores.len() as u64).sum::<u64>();
        }
        Ok(positions)
    }

    fn play(
        &self,
        index: u64,
        count: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Episode>> {
        let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ index << 32);
        let (stop, played) = (&AtomicBool::new(false), &|| progress(1));
        let runner = GameRunner { nodes: self.nodes, stop, played };
        runner.self_play(&self.weights, count, &mut random).context("a game could not be finished")
    }
}

/// The files among `paths`, and the shards in the folders among them at any depth, in name order.
pub(crate) fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in paths.iter().flat_map(|path| walkdir::WalkDir::new(path).sort_by_file_name()) {
        let entry = entry?;
        let is_shard = entry.path().extension().is_some_and(|extension| extension == EXTENSION);
        if !entry.path().is_dir() && (is_shard || entry.depth() == 0) {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}
