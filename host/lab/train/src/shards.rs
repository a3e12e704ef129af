//! Self-play as a step of its own: whole games in files that any number of jobs can write side by
//! side, and that a fit can read in any combination. So a job locks its seed, not its folder.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use gomoku_engine::Rules;
use gomoku_files::Lock;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::any_weights::AnyWeights;
use crate::files;
use crate::games::{Episode, GameRunner};

/// Format 2 adds the teacher's policies.
const FORMAT: u32 = 2;
const EXTENSION: &str = "shard";
/// About twenty seconds of one core, which is all that an interruption loses.
const SHARD_GAMES: u64 = 200;

/// The games that one job is to play.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// The player, which also gives the rules.
    pub weights: AnyWeights,
    /// Games in all.
    pub games: u64,
    /// Nodes searched for each move.
    pub nodes: u64,
    /// Fixes the games and names their files. Jobs that share a folder need different seeds.
    pub seed: u64,
}

/// The contents of one file.
#[derive(Serialize, Deserialize)]
pub struct Shard {
    format: u32,
    rule: String,
    size: u8,
    win: u8,
    nodes: u64,
    /// The checksum of the player's weights.
    weights: String,
    /// Its games.
    pub games: Vec<Episode>,
}

impl Shard {
    /// The `games` of the player with these `weights` and `nodes`.
    pub fn new(rules: Rules, weights: String, nodes: u64, games: Vec<Episode>) -> Self {
        let format = if games.iter().all(|game| game.policies.is_empty()) { 1 } else { FORMAT };
        let (rule, size, win) = (rules.rule().to_string(), rules.size(), rules.win());
        Self { format, rule, size, win, nodes, weights, games }
    }

    /// The file name of a job's shard.
    pub fn name(rules: Rules, seed: u64, index: usize) -> String {
        let (rule, size, win) = (rules.rule(), rules.size(), rules.win());
        format!("{rule}-{size}-{win}-seed{seed}-{index:05}.{EXTENSION}")
    }

    /// The files among `paths`, and the shards in the folders among them at any depth, in name
    /// order.
    ///
    /// # Errors
    /// If a folder cannot be read, or links to one that holds it.
    pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let (mut found, walk) = (Vec::new(), |path| WalkDir::new(path).follow_links(true));
        for entry in paths.iter().flat_map(|path| walk(path).sort_by_file_name()) {
            let entry = entry?;
            let is_shard = entry.path().extension().is_some_and(|it| it == EXTENSION);
            if !entry.file_type().is_dir() && (is_shard || entry.depth() == 0) {
                found.push(entry.into_path());
            }
        }
        Ok(found)
    }

    /// # Errors
    /// If the file cannot be read, or is no shard of a known format.
    pub fn read(path: &Path) -> Result<Self> {
        let shard: Self = files::from_json(path, files::read(path))?;
        let (name, format) = (path.display(), shard.format);
        let is_known = (1..=FORMAT).contains(&format);
        ensure!(is_known, "{name} has format {format}, and this program reads 1 to {FORMAT}");
        Ok(shard)
    }

    /// # Errors
    /// If the file cannot be written.
    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, &serde_json::to_vec(self)?)
    }

    /// # Errors
    /// If the shard names no game that can be played.
    pub fn rules(&self) -> Result<Rules> {
        Ok(Rules::new(self.rule.parse()?, self.size, self.win)?)
    }

    /// How many positions have a score.
    pub fn positions(&self) -> usize {
        self.games.iter().map(|game| game.scores.len()).sum()
    }
}

impl SelfPlay {
    /// Writes the shards that `folder` still lacks, and calls `progress` with each number of games
    /// that is done or found done. Returns how many positions the job's games have.
    ///
    /// # Errors
    /// If the folder cannot be written, has this seed's games from another player, or is being
    /// filled by a job with the same seed.
    pub fn run(&self, folder: &Path, progress: &(dyn Fn(u64) + Sync)) -> Result<u64> {
        let (rules, weights) = (self.weights.rules(), self.weights.checksum());
        let lock = folder.join(".locks").join(Shard::name(rules, self.seed, 0));
        let _lock = Lock::folder(&lock).map_err(|error| match error.kind() {
            ErrorKind::ResourceBusy => anyhow!(
                "another job is writing the games of seed {} to {}: give this one its own --seed",
                self.seed,
                folder.display()
            ),
            _ => anyhow!(error).context(format!("cannot write to {}", folder.display())),
        })?;
        let mut positions = 0;
        for index in 0..self.games.div_ceil(SHARD_GAMES) {
            let count = (self.games - index * SHARD_GAMES).min(SHARD_GAMES);
            let path = folder.join(Shard::name(rules, self.seed, index as usize));
            let mut shard = match path.exists() {
                true => Shard::read(&path)?,
                false => Shard::new(rules, weights.clone(), self.nodes, Vec::new()),
            };
            ensure!(
                (&shard.weights, shard.nodes) == (&weights, self.nodes),
                "{} was played with other weights or nodes: choose another seed or folder",
                path.display()
            );
            if (shard.games.len() as u64) < count {
                shard.games = self.play(index, count, progress)?;
                shard.write(&path)?;
            } else {
                progress(count);
            }
            shard.games.truncate(count as usize);
            positions += shard.positions() as u64;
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
