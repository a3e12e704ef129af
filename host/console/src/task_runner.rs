//! Runs the console's tasks on the engine.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gomoku_engine::{
    Act, Engine, Game, Goal, Level, Limits, MAX_MOVES, Outcome, Problem, Rules, SearchResult,
    Settings, Solution, Stone, Weights,
};

use gomoku_train::{Disk, Folder, Trainee};

use crate::review::{self, Progress, Review};
use crate::task::MAX_TIME_FACTOR;
use crate::{Computer, IdleReason, Reply, SearchReport, Task, coach, save_format};

/// Advice is limited by nodes, so that it is the same on every machine.
const EVALUATION_NODES: u64 = 30_000;
const GLANCE_NODES: u64 = 3000;
const COACH_NODES: u64 = 50_000;
const ADVICE_NODES: u64 = 200_000;
/// For the solver: in a puzzle, and when a proof is asked for.
const PUZZLE_NODES: u64 = 600_000;
const PROOF_NODES: u64 = 3_000_000;

/// The least time between reports of a search, which keeps their figures readable.
const REPORT_PERIOD: Duration = Duration::from_millis(250);

/// Where replies go. Training sends them from several threads.
type Sink<'a> = &'a (dyn Fn(Reply) + Sync);

/// The player's files, as tasks need them. Paths are relative to the player's folder.
pub trait UserFiles {
    /// The weights in this file, if it is there and sound.
    fn read_weights(&self, path: &Path) -> Option<Weights>;

    /// The folder of a training run. One that is missing may be left so, unless `create` is set.
    ///
    /// # Errors
    /// If it cannot be used.
    fn open_folder(&self, path: &Path, create: bool) -> anyhow::Result<Option<impl Folder>>;
}

/// For a console that keeps no files.
pub struct NoFiles;

impl UserFiles for NoFiles {
    fn read_weights(&self, _: &Path) -> Option<Weights> {
        None
    }

    fn open_folder(&self, _: &Path, _: bool) -> anyhow::Result<Option<impl Folder>> {
        Ok(None::<Disk>)
    }
}

/// The FPGA behind the playing engine.
struct Fpga {
    /// The nodes that its search unit has searched, as its driver counts them.
    nodes: Arc<AtomicU64>,
    is_on: bool,
    /// The engine not in use: the FPGA's while that is switched off, and otherwise the software
    /// one.
    other: Option<Engine>,
}

/// Runs tasks with two engines: one plays, and one gives advice.
pub struct TaskRunner<F> {
    /// Plays and scores points, on the accelerator if there is one.
    player: Engine,
    /// Advises, at full strength whatever the opponent's level.
    adviser: Engine,
    limits: Limits,
    weights: Option<Weights>,
    files: F,
    fabric: Option<Fpga>,
    /// The last notice about the set-up, which is not repeated.
    told: Option<String>,
}

/// How long the computer thinks unless it is told otherwise.
pub const THINKING_TIME: Duration = Duration::from_secs(1);

impl<F: UserFiles> TaskRunner<F> {
    /// `player` moves within `limits`. With none, it takes [`THINKING_TIME`] or what a clock allows.
    pub fn new(player: Engine, limits: Limits, files: F) -> Self {
        let Settings { seed, weights, network, .. } = player.settings().clone();
        let adviser = Settings {
            seed: seed.or(Some(0)),
            level: Level::Master,
            network,
            ..Settings::default()
        };
        let adviser = Engine::new(adviser);
        Self { player, adviser, limits, weights, files, fabric: None, told: None }
    }

    /// Makes it report each search for a move. The accelerator's driver adds its node count to
    /// `nodes`.
    pub fn count_fpga_nodes(&mut self, nodes: Arc<AtomicU64>) {
        self.fabric = Some(Fpga { nodes, is_on: true, other: None });
    }

    /// Switches that accelerator on or off, for the tasks that follow.
    pub fn use_fpga(&mut self, is_on: bool) {
        if let Some(fabric) = self.fabric.as_mut().filter(|fabric| fabric.is_on != is_on) {
            let software = || Engine::new(self.player.settings().clone());
            std::mem::swap(fabric.other.get_or_insert_with(software), &mut self.player);
            fabric.is_on = is_on;
        }
    }

    /// Does `task`, or as much of it as comes before `stop` is set. Its last reply is [`Reply::Done`].
    pub fn run(&mut self, task: &Task, stop: &AtomicBool, send: Sink) {
        let reply = match task {
            Task::Move(game, computer, share) => {
                self.configure_player(*computer, game.rules(), send);
                let limits = self.limits_within(share.map(|usual| usual.mul_f32(MAX_TIME_FACTOR)));
                let usual = Limits {
                    time: share.filter(|&it| Some(it) < limits.time),
                    ..Limits::default()
                };
                let thought = self.think(game, [limits, usual], stop, send);
                thought.map(|thought| Reply::Acts(vec![Act::Stone(thought.best)]))
            }
            Task::Opening(game, stage, computer, share) => {
                self.configure_player(*computer, game.rules(), send);
                Some(Reply::Acts(self.player.open(game, *stage, self.limits_within(*share), stop)))
            }
            Task::Analyse(game, question, time) => {
                self.configure_player(Computer::STRONGEST, game.rules(), send);
                let limits = if self.limits == Limits::default() {
                    self.limits_within(Some(*time))
                } else {
                    self.limits
                };
                let progress = &mut |lines: &[SearchResult]| send(Reply::Lines(lines.to_vec()));
                Some(Reply::Lines(self.player.analyse(game, question, limits, stop, progress)))
            }
            &Task::Coach(ref game, moves) => {
                let win = match moves {
                    Some(moves) => self.solve_puzzle(game, game.to_move(), moves, stop),
                    None => self.solve(game, Problem::shortest(game.to_move()), COACH_NODES, stop),
                };
                let limits = Limits::nodes(COACH_NODES);
                self.adviser.clear();
                Some(Reply::Advice(coach::advise(
                    &mut self.adviser,
                    game,
                    win.line(),
                    limits,
                    stop,
                )))
            }
            &Task::Solve(ref game, moves) => {
                Some(Reply::Proof(self.solve_puzzle(game, game.to_move(), moves, stop).proof))
            }
            Task::Prove(game, excluded) => {
                let (excluded, shortening_nodes) = (excluded.clone(), PUZZLE_NODES);
                let problem =
                    Problem { excluded, shortening_nodes, ..Problem::any_win(game.to_move()) };
                Some(Reply::Proof(self.solve(game, problem, PROOF_NODES, stop).proof))
            }
            Task::Defend(game, moves) => self.defend(game, *moves, stop),
            Task::Evaluate(game) => self
                .evaluate(game, EVALUATION_NODES, stop)
                .map(|thought| Reply::Evaluation(review::for_black(thought.score, game.to_move()))),
            Task::Chances(game, first) => {
                for moves in (*first..=game.history().len()).take_while(|_| !stop.load(Relaxed)) {
                    send(Reply::Chance(self.chance(&game.after(moves), stop)));
                }
                None
            }
            Task::Draw(game, stone) => self.evaluate(game, ADVICE_NODES, stop).map(|thought| {
                let own = if game.to_move() == *stone { thought.score } else { -thought.score };
                Reply::Draw(own.accepts_draw(game))
            }),
            Task::Review(subject) => {
                let progress = &mut |progress| match progress {
                    Progress::Score(score) => send(Reply::Evaluation(score)),
                    Progress::Share(share) => send(Reply::Reviewing(share)),
                };
                Review::of(&mut self.adviser, subject, Limits::nodes(Review::NODES), stop, progress)
                    .map(Reply::Review)
            }
            &Task::Train(rules, games) => (self.train(rules, games, stop, send).err())
                .map(|error| Reply::Notice(format!("Training stopped: {}", error.root_cause()))),
        };
        if let Some(fault) = self.player.take_fault() {
            send(Reply::Notice(format!(
                "The accelerator failed, so the model takes over: {fault}"
            )));
        }
        reply.into_iter().chain([Reply::Done]).for_each(send);
    }

    /// Sends the trainee's curve, and again after each generation of `games` more games.
    fn train(&self, rules: Rules, games: u64, stop: &AtomicBool, send: Sink) -> anyhow::Result<()> {
        let path = trainee_folder(rules);
        let Some(folder) = self.files.open_folder(&path, games > 0)? else {
            return Ok(());
        };
        Trainee(rules).train(folder, games, self.player.settings().seed, stop, &|progress| {
            match progress {
                gomoku_train::Progress::Curve(curve) => send(Reply::Curve(curve)),
                gomoku_train::Progress::Played(games) => send(Reply::Trained(games)),
            }
        })
    }

    /// Chooses a move, and reports the search if there is an FPGA.
    fn think(
        &mut self,
        game: &Game,
        [limits, usual]: [Limits; 2],
        stop: &AtomicBool,
        send: Sink,
    ) -> Option<SearchResult> {
        let Some(Fpga { nodes, is_on, .. }) = &self.fabric else {
            return self.player.think(game, Goal::TimedMove(usual), limits, stop, &mut |_| ());
        };
        let idle_reason = |player: &Engine| match is_on {
            false => Some(IdleReason::SwitchedOff),
            true if !has_accelerator(player) => Some(IdleReason::Failed),
            true => (!player.accelerated(game.rules())).then_some(IdleReason::UnsupportedRules),
        };
        let (start, before, mut due) = (Instant::now(), nodes.load(Relaxed), REPORT_PERIOD);
        let level = self.player.settings().level.number();
        let report = |thought: &SearchResult, idle_reason: Option<IdleReason>| {
            let fpga_nodes = idle_reason.map_or(Ok(nodes.load(Relaxed) - before), Err);
            let (depth, nodes, time) = (thought.depth, thought.nodes, start.elapsed());
            send(Reply::Search(SearchReport { level, depth, nodes, fpga_nodes, time }));
        };
        let at_first = idle_reason(&self.player);
        let thought =
            self.player.think(game, Goal::TimedMove(usual), limits, stop, &mut |thought| {
                if start.elapsed() >= due {
                    due = start.elapsed() + REPORT_PERIOD;
                    report(thought, at_first);
                }
            });
        thought.inspect(|thought| report(thought, idle_reason(&self.player)))
    }

    /// The limits, with at most `time` if a clock or a task sets one.
    fn limits_within(&self, time: Option<Duration>) -> Limits {
        let usual = (self.limits == Limits::default() && time.is_none()).then_some(THINKING_TIME);
        Limits { time: self.limits.time.into_iter().chain(time).chain(usual).min(), ..self.limits }
    }

    /// Gives the playing engine the level, style and weights of `computer`.
    fn configure_player(&mut self, computer: Computer, rules: Rules, send: Sink) {
        let mut notice = (has_accelerator(&self.player) && !self.player.accelerated(rules))
            .then(|| format!("The accelerator does not serve {rules}, so the model takes over."));
        let weights = if computer.trained {
            let learnt = self.files.read_weights(&trainee_folder(rules).join(Trainee::WEIGHTS));
            learnt.filter(|weights| *weights != Weights::zero(rules)).or_else(|| {
                notice =
                    Some(format!("Your trainee has not learnt {rules}, so the computer plays."));
                self.weights.clone()
            })
        } else {
            self.weights.clone()
        };
        self.player.configure(|settings| {
            (settings.level, settings.style, settings.weights) =
                (computer.level, computer.style, weights);
        });
        if notice != self.told {
            notice.iter().cloned().map(Reply::Notice).for_each(send);
            self.told = notice;
        }
    }

    /// Black's chances, by a short search.
    fn chance(&mut self, game: &Game, stop: &AtomicBool) -> f32 {
        if let Some(Outcome::Win(stone)) = game.outcome() {
            return f32::from(stone == Stone::Black);
        }
        let thought =
            self.adviser.think(game, Goal::Score, Limits::nodes(GLANCE_NODES), stop, &mut |_| ());
        thought.map_or(0.5, |it| review::for_black(it.score, game.to_move()).expectation())
    }

    fn evaluate(&mut self, game: &Game, budget: u64, stop: &AtomicBool) -> Option<SearchResult> {
        // An earlier task may have been stopped at any point, so its table entries would make the
        // result vary.
        self.adviser.clear();
        self.adviser.think(game, Goal::Score, Limits::nodes(budget), stop, &mut |_| ())
    }

    /// The adviser keeps its proofs, so a win that one task has found, every later one knows.
    fn solve(&mut self, game: &Game, problem: Problem, nodes: u64, stop: &AtomicBool) -> Solution {
        self.adviser.solve(game, &problem, Limits::nodes(nodes), stop)
    }

    /// A win in a puzzle, in which one of `moves` is expected. Shortening would take long to come down
    /// to that, so it is asked for by its length.
    fn solve_puzzle(
        &mut self,
        game: &Game,
        attacker: Stone,
        moves: usize,
        stop: &AtomicBool,
    ) -> Solution {
        let problem = Problem { shortening_nodes: COACH_NODES, ..Problem::any_win(attacker) };
        let first = self.solve(game, problem.clone(), PUZZLE_NODES, stop);
        let moves = moves.min(MAX_MOVES) as u32;
        if first.moves() <= Some(moves) || first.least_moves > moves {
            return first;
        }
        let depth = Some(2 * moves - u32::from(game.to_move() == attacker));
        let quick = self.adviser.solve(
            game,
            &problem,
            Limits { depth, ..Limits::nodes(PROOF_NODES) },
            stop,
        );
        if quick.moves().is_some() { quick } else { first }
    }

    /// The longest defence against a proved win or, if the solver finds none, the engine's best move.
    fn defend(&mut self, game: &Game, moves: usize, stop: &AtomicBool) -> Option<Reply> {
        let win = self.solve_puzzle(game, !game.to_move(), moves, stop);
        let left = win.moves().map(|moves| moves as usize);
        let longest = win.line().and_then(|line| line.first().copied());
        let reply = longest.or_else(|| Some(self.evaluate(game, ADVICE_NODES, stop)?.best))?;
        Some(Reply::Defence(reply, left))
    }
}

fn trainee_folder(rules: Rules) -> PathBuf {
    Path::new(save_format::TRAINEES).join(Trainee(rules).folder())
}

fn has_accelerator(engine: &Engine) -> bool {
    engine.accelerated(Rules::default())
}
