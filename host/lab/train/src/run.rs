//! A training run: its folder, and the step from one generation to the next.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gomoku_engine::Weights;

use crate::any_weights::AnyWeights;
use crate::curve::Generation;
use crate::fit::{Examples, fit_table, table_examples};
use crate::folder::{Disk, Folder, refuse_overwrite};
use crate::games::{Episode, GameRunner};
use crate::plan::{Method, Plan, RunState};
use crate::{evolve, files};

pub(crate) const STATE_FILE: &str = "run.json";

/// Descent learns from the games of this many of the latest generations.
const REMEMBERED_GENERATIONS: u32 = 4;
/// A match has one pair of games for each this many games of its generation...
const GAMES_PER_MATCH_PAIR: u64 = 6;
/// ...within these bounds.
const MATCH_PAIRS: RangeInclusive<u64> = 10..=200;

/// A run in its folder.
pub struct Run<F = Disk> {
    folder: F,
    /// How many the run is to play in all.
    pub(crate) games: u64,
    state: RunState,
    start: Weights,
    champion: Weights,
    /// The positions of each remembered generation, oldest first.
    memory: VecDeque<Examples>,
}

impl Run {
    /// Starts a run in `folder`, or resumes the one there.
    ///
    /// # Errors
    /// If the folder is in use or cannot be written, or holds a damaged run or one with another
    /// plan. Only the number of games may differ.
    pub fn open(folder: &Path, plan: Plan) -> Result<Self> {
        ensure!(
            plan.start.is_table(),
            "these weights have a network, which learns from shards: see `selfplay` and --shards"
        );
        Self::open_in(Disk::open(folder)?, plan)
    }
}

impl<F: Folder> Run<F> {
    pub(crate) fn open_in(folder: F, plan: Plan) -> Result<Self> {
        let state = if folder.has(STATE_FILE) {
            let path = folder.path().join(STATE_FILE);
            let state: RunState = files::from_json(&path, folder.read(STATE_FILE))?;
            let place = folder.path().display();
            state.check(&plan).with_context(|| format!("cannot resume the run in {place}"))?;
            state
        } else {
            refuse_overwrite(&folder)?;
            let state = RunState::new(&plan);
            folder.write(STATE_FILE, &serde_json::to_string(&state)?)?;
            state
        };
        let champion = state.champion.parse().context("the run's champion is unreadable")?;
        let (Plan { games, start, .. }, memory) = (plan, VecDeque::new());
        let mut run = Self { folder, games, state, start, champion, memory };
        if run.state.method == Method::Descent {
            let next = run.latest().generation + 1;
            for generation in next.saturating_sub(REMEMBERED_GENERATIONS - 1).max(1)..next {
                let name = games_file(generation);
                let episodes: Vec<Episode> =
                    files::from_json(&run.folder.path().join(&name), run.folder.read(&name))?;
                run.memory.push_back(table_examples(&episodes, run.start.rules())?);
            }
        }
        run.publish()?;
        Ok(run)
    }

    pub(crate) fn folder(&self) -> &F {
        &self.folder
    }

    /// The best weights so far.
    pub fn champion(&self) -> &Weights {
        &self.champion
    }

    /// The start and every generation since.
    pub fn curve(&self) -> &[Generation] {
        &self.state.curve
    }

    /// The last entry of the curve.
    pub fn latest(&self) -> Generation {
        self.curve().last().copied().unwrap_or(Generation::START)
    }

    /// The seed that reproduces the run.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// Plays, judges and saves one generation on all the threads, telling `progress`
    /// how many of the plan's games that amounts to as it goes. Returns `None`, with nothing
    /// changed, if the plan is complete or `stop` is raised.
    ///
    /// # Errors
    /// If the folder cannot be written.
    pub fn advance(
        &mut self,
        stop: &AtomicBool,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Option<Generation>> {
        let mut row = self.latest();
        let (done, games) =
            (row.games, self.games.saturating_sub(row.games).min(self.state.next_games(row.games)));
        if games == 0 {
            return Ok(None);
        }
        (row.generation, row.games) = (row.generation + 1, done + games);
        let mut random =
            Rng::with_seed(self.state.seed.wrapping_add(u64::from(row.generation) << 32));
        let (episodes, pairs) = match self.state.method {
            Method::Descent => (
                games,
                (games / GAMES_PER_MATCH_PAIR).clamp(*MATCH_PAIRS.start(), *MATCH_PAIRS.end()),
            ),
            Method::Evolve => (0, games.div_ceil(2)),
        };
        let played = AtomicU64::new(0);
        let count =
            || progress(done + games * (played.fetch_add(1, Relaxed) + 1) / (episodes + 4 * pairs));
        let runner = GameRunner { nodes: self.state.nodes, stop, played: &count };

        let (mut genes, mut fresh) = (self.state.genes, Examples::default());
        let challenger = if self.state.method == Method::Descent {
            let Some(episodes) =
                runner.self_play(&AnyWeights::Small(self.champion.clone()), episodes, &mut random)
            else {
                return Ok(None);
            };
            self.folder.write(&games_file(row.generation), &serde_json::to_string(&episodes)?)?;
            fresh = table_examples(&episodes, self.start.rules())?;
            let all: Vec<_> = self.memory.iter().chain([&fresh]).collect();
            fit_table(&self.champion, &all, &mut random, stop)
        } else {
            genes = evolve::mutate(genes, &mut random);
            Some(evolve::express(genes, &self.start))
        };
        let Some(challenger) = challenger else { return Ok(None) };
        let Some(row) = self.judge(&challenger, row, &runner, pairs, &mut random) else {
            return Ok(None);
        };

        if row.accepted {
            (self.state.genes, self.state.champion) = (genes, challenger.to_string());
            self.champion = challenger;
        }
        self.memory.push_back(fresh);
        self.state.curve.push(row);
        self.save()?;
        progress(row.games);
        Ok(Some(row))
    }

    /// Fills in `row` from the challenger's match against the champion and, if it wins, the start.
    fn judge(
        &self,
        challenger: &Weights,
        mut row: Generation,
        runner: &GameRunner,
        pairs: u64,
        random: &mut Rng,
    ) -> Option<Generation> {
        row.score_against_previous =
            runner.play_match([challenger.into(), (&self.champion).into()], pairs, random)?.score();
        row.accepted = row.score_against_previous > 0.5;
        if row.accepted {
            row.set_win_rate(
                runner
                    .play_match([challenger.into(), (&self.start).into()], pairs, random)?
                    .score(),
                2 * pairs,
            );
        }
        Some(row)
    }

    /// Completes the generation, and lets go of the games that the next will not learn from.
    fn save(&mut self) -> Result<()> {
        self.folder.write(STATE_FILE, &serde_json::to_string(&self.state)?)?;
        if self.memory.len() == REMEMBERED_GENERATIONS as usize {
            self.memory.pop_front();
            self.folder.remove(&games_file(self.latest().generation + 1 - REMEMBERED_GENERATIONS));
        }
        self.publish()
    }

    /// Writes the files that are for the user. All follow from `run.json`.
    fn publish(&self) -> Result<()> {
        self.folder.write(files::WEIGHTS, &self.state.champion)?;
        self.folder.illustrate(self.curve())
    }
}

fn games_file(generation: u32) -> String {
    format!("games-{generation}.json")
}
