//! The opponent that a player trains at the console.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use fastrand::Rng;
use gomoku_engine::{Rules, Weights};
use serde::{Deserialize, Serialize};

use crate::curve::Generation;
use crate::files;
use crate::folder::Folder;
use crate::games::GameRunner;
use crate::plan::{Method, Plan};
use crate::run::{Run, STATE_FILE};

/// Nodes a move in its games: few, so that the curve rises while one watches.
const NODES: u64 = 500;
/// The pairs of games for each point of its curve.
const RATING_PAIRS: u64 = 20;
const RATINGS_FILE: &str = "ratings.json";

/// The run's own curve is against its start, which the first generation already beats in every game.
/// So the trainee also plays the built-in table.
#[derive(Serialize, Deserialize)]
struct Ratings {
    version: u32,
    /// Games of training, and the share of the points after them.
    curve: Vec<(u64, f32)>,
}

/// The run that learns these rules from nothing.
#[derive(Clone, Copy)]
pub struct Trainee(pub Rules);

/// What a trainee tells as it goes.
pub enum Progress {
    /// The whole curve, which is empty until it has learnt something: games played, and its share of
    /// the points against the built-in table.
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

    /// The trainee whose state is in the file of this path, if it has learnt something.
    pub fn trained(path: &str, read: impl FnOnce() -> Option<Vec<u8>>) -> Option<Self> {
        #[derive(Deserialize)]
        struct State {
            curve: Vec<Generation>,
        }
        let folder = path.strip_suffix(STATE_FILE)?.rsplit('/').nth(1)?;
        let mut parts = folder.rsplitn(3, '-');
        let (win, size) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let rules = Rules::new(parts.next()?.parse().ok()?, size, win).ok()?;
        let state: State = serde_json::from_slice(&read()?).ok()?;
        has_learnt(&state.curve).then_some(Self(rules))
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
        // A curve that is missing or damaged starts again.
        let stored = run.folder().read(RATINGS_FILE).ok();
        let stored = stored.and_then(|text| serde_json::from_str(&text).ok());
        let mut ratings = stored.unwrap_or(Ratings { version: 1, curve: vec![(0, 0.0)] });
        loop {
            if has_learnt(run.curve()) {
                self.rate(&run, &mut ratings, stop)?;
                tell(Progress::Curve(ratings.curve.clone()));
            }
            if run.advance(stop, &|done| tell(Progress::Played(done - before)))?.is_none() {
                return Ok(());
            }
        }
    }

    /// Adds the latest generation to `ratings`, unless it is there or `stop` is raised.
    fn rate(self, run: &Run<impl Folder>, ratings: &mut Ratings, stop: &AtomicBool) -> Result<()> {
        let (latest, (games, share)) =
            (run.latest(), ratings.curve.last().copied().unwrap_or_default());
        if games >= latest.games {
            return Ok(());
        }
        let is_changed = run.curve().iter().any(|row| row.accepted && row.games > games);
        let play = || {
            let (runner, table) =
                (GameRunner { nodes: NODES, stop, played: &|| () }, Weights::shipped_table(self.0));
            // Every generation has the same openings.
            let random = &mut Rng::with_seed(run.seed());
            Some(
                runner
                    .play_match([run.champion().into(), (&table).into()], RATING_PAIRS, random)?
                    .score() as f32,
            )
        };
        ratings
            .curve
            .extend(if is_changed { play() } else { Some(share) }.map(|it| (latest.games, it)));
        run.folder().write(RATINGS_FILE, &serde_json::to_string(ratings)?)
    }
}

fn has_learnt(curve: &[Generation]) -> bool {
    curve.iter().any(|row| row.accepted && row.generation > 0)
}

#[test]
fn the_curve_starts_with_the_first_generation_and_shows_what_later_ones_add() {
    use crate::folder::Disk;
    let (home, trainee) = (tempfile::tempdir().unwrap(), Trainee(Rules::default()));
    let folder = home.path().join(trainee.folder());
    let train = |games, stop: bool| {
        let curve = std::sync::Mutex::new(Vec::new());
        let tell = |progress| {
            if let Progress::Curve(whole) = progress {
                *curve.lock().unwrap() = whole;
            }
        };
        trainee.train(Disk::open(&folder).unwrap(), games, Some(1), &stop.into(), &tell).unwrap();
        let name = format!("trainee/{}/{STATE_FILE}", trainee.folder());
        let stored = Trainee::trained(&name, || std::fs::read(folder.join(STATE_FILE)).ok());
        (curve.into_inner().unwrap(), stored.is_some())
    };
    assert_eq!(train(20, true), (Vec::new(), false));
    let (curve, is_trained) = train(100, false);
    assert!(is_trained && curve[1].1 < curve[curve.len() - 1].1, "{curve:?}");
    assert_eq!(train(0, false).0, curve);
}
