//! One decision: the root's moves, the threads that search them, and the answer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use web_time::Instant;

use super::Engine;
use super::glance::glance;
use super::level::Handicap;
use super::pace::Pace;
use super::task::{Task, Top};
use super::taste::Taste;
use crate::search::ranking::Ranking;
use crate::search::root::{MAX_DEPTH, Root, RootMove};
use crate::search::watch::Watch;
use crate::search::worker::{HandOff, Team};
use crate::set_up::{clear_away, is_out_of_step, set_up};
use crate::{BOARD_HANDOFF, Game, Level, Limits, Point, Question, Score, Spot, Thought, stone_key};

/// Nodes that may go on spelling out a proof's line, beyond the limits. Few are needed, as the hash
/// table holds most of the proof.
const LINE_NODES: u64 = 500_000;
/// A search unit's table is too small for that, so it may take this many times the proof's nodes more.
const LINE_PROOFS: u64 = 3;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose<'a> {
    /// A move, within the limits.
    Move,
    /// A move, for about this much effort.
    PacedMove(Limits),
    /// A score, even where the move is forced.
    Appraisal,
    /// That, and the whole line of a win or a loss.
    Study,
    /// Several moves.
    Analysis(&'a Question),
}

impl Engine {
    /// [`Engine::think`] with no way to interrupt it and no progress reports.
    pub fn best(&mut self, game: &Game, limits: Limits) -> Option<Thought> {
        self.think(game, limits, &AtomicBool::new(false), &mut |_| ())
    }

    /// Chooses a move, or `None` if the game is over. It calls `progress` after each iteration,
    /// and however early it is stopped it has a legal move. Unless only the depth is limited, it
    /// answers at once when it has no choice.
    pub fn think(
        &mut self,
        game: &Game,
        limits: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&Thought),
    ) -> Option<Thought> {
        self.choose(game, limits, Purpose::Move, stop, progress)
    }

    /// [`Engine::think`] on a game's clock: within `limits`, it spends about the time or the nodes
    /// of `usual`, less if the choice is settled and more if it wavers or the score falls.
    pub fn think_paced(
        &mut self,
        game: &Game,
        limits: Limits,
        usual: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&Thought),
    ) -> Option<Thought> {
        self.choose(game, limits, Purpose::PacedMove(usual), stop, progress)
    }

    /// [`Engine::think`] for the score's sake: it searches on when the move is forced.
    pub fn appraise(&mut self, game: &Game, limits: Limits, stop: &AtomicBool) -> Option<Thought> {
        self.choose(game, limits, Purpose::Appraisal, stop, &mut |_| ())
    }

    /// [`Engine::appraise`], where a win or a loss comes with its line up to the five.
    pub fn study(
        &mut self,
        game: &Game,
        limits: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&Thought),
    ) -> Option<Thought> {
        self.choose(game, limits, Purpose::Study, stop, progress)
    }

    fn choose(
        &mut self,
        game: &Game,
        limits: Limits,
        purpose: Purpose,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&Thought),
    ) -> Option<Thought> {
        let plain = self.glance(game).or_else(|| game.winning_move());
        if let Some(point) = plain.filter(|_| game.outcome().is_none()) {
            self.clock.as_ref().inspect(|clock| clock.start(self.settings.threads, None));
            let wins = game.board().wins(point, game.to_move());
            return Some(unsearched(point, if wins { Score::win_at(1) } else { Score(0) }));
        }
        let progress = &mut |lines: &[Thought]| lines.iter().for_each(&mut *progress);
        self.decide(game, limits, purpose, stop, progress).pop().or_else(|| {
            // Every empty point is a foul.
            let point = game.board().empty_points().find(|_| game.outcome().is_none())?;
            Some(unsearched(point, -Score::win_at(1)))
        })
    }

    /// The move, if the level plays this one at a glance.
    fn glance(&self, game: &Game) -> Option<Point> {
        let Handicap { glances, oversight, .. } = self.settings.level.handicap();
        let keys =
            game.stones().map(|(point, stone)| stone_key(Spot::of(point, game.rules()), stone));
        let mut random = self.random(keys.fold(1, |all, key| all ^ key));
        let oversight = (random.u8(..100) < glances).then_some(f32::from(oversight) / 100.0)?;
        glance(game, oversight, self.settings.style, &mut random)
    }

    /// The lines that `purpose` asks for, from hardware that has passed its checks or else from
    /// the model.
    pub(super) fn decide(
        &mut self,
        game: &Game,
        limits: Limits,
        purpose: Purpose,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&[Thought]),
    ) -> Vec<Thought> {
        let (start, clock, mut pace) = (Instant::now(), self.clock.clone(), Pace::default());
        let goes_on = &mut |lines: &[Thought]| {
            progress(lines);
            let (Purpose::PacedMove(usual), [thought]) = (purpose, lines) else { return true };
            let elapsed = clock.as_ref().map_or_else(|| start.elapsed(), |clock| clock.now(0));
            let by_time = usual.time.map_or(0.0, |time| elapsed.div_duration_f32(time));
            let by_nodes = usual.nodes.map_or(0.0, |nodes| thought.nodes as f32 / nodes as f32);
            pace.goes_on(thought, by_time.max(by_nodes))
        };
        let rehearsal = self.rehearsal_due(game, limits);
        let time = limits.time.map(|time| time - rehearsal.unwrap_or_default());
        let mut deadline = time.and_then(|time| start.checked_add(time));
        if let Some(clock) = &self.clock {
            clock.start(self.settings.threads, time);
            deadline = None;
        }
        if game.outcome().is_some() {
            return Vec::new();
        }
        self.prepare(game.rules());
        if self.out_of_step != is_out_of_step(game) {
            // A search unit makes its own keys, from the stones alone.
            self.out_of_step = !self.out_of_step;
            self.clear_units();
        }
        let key = self.set_up(game);
        let root = Root::new(&mut self.models[0], game.to_move(), key);
        let lines = loop {
            self.audit_moves(game, &root);
            let Some(top) = self.top(game, &root, limits, purpose) else { break Vec::new() };
            let (lines, sample) =
                self.search(game, &top, (limits, deadline), purpose, stop, goes_on);
            let nodes = lines.first().map_or(0, |line| line.nodes);
            self.nodes_to_rehearsal = self.nodes_to_rehearsal.saturating_sub(nodes);
            let sample = sample.filter(|_| rehearsal.is_some() && self.accelerated(game.rules()));
            if !self.drop_faulty_hardware()
                && !sample.is_some_and(|it| self.fails_rehearsal(game, &it, self.level(purpose)))
            {
                break lines;
            }
            // Finding the fault may have used up the time; a move made with no search would be worse.
            deadline =
                deadline.max(limits.time.and_then(|time| Instant::now().checked_add(time / 4)));
        };
        self.clear_away(game);
        lines
    }

    fn level(&self, purpose: Purpose) -> Level {
        if matches!(purpose, Purpose::Analysis(_)) { Level::Master } else { self.settings.level }
    }

    fn top(&mut self, game: &Game, root: &Root, limits: Limits, purpose: Purpose) -> Option<Top> {
        match purpose {
            Purpose::Analysis(question) => {
                Some(Top::Ranking(Ranking::new(&mut self.models[0], game, root.key, question)))
            }
            _ => {
                let is_move = matches!(purpose, Purpose::Move | Purpose::PacedMove(_));
                let hurry = is_move && (limits.depth.is_none() || limits.time.is_some());
                self.tasted_root(game, root.clone()).map(|root| Top::Choice { root, hurry })
            }
        }
    }

    /// The moves to search, as the level and style see them.
    fn tasted_root(&mut self, game: &Game, mut root: Root) -> Option<Root> {
        let (rules, random) = (game.rules(), self.random(root.key));
        let (handicap, style) = (&self.settings.level.handicap(), self.settings.style);
        let scorer = self.models[0].scorer();
        let mut taste = Taste { scorer, game, handicap, style, random };
        if rules.win() > 5 {
            keep_near_stones(&mut root, game);
        }
        taste.colour(&mut root);
        if game.stone_count() == 0 {
            root.insist_on(Spot::of(rules.centre(), rules));
        }
        (!root.moves.is_empty()).then_some(root)
    }

    /// The decision, and the largest search that it handed off.
    fn search(
        &mut self,
        game: &Game,
        top: &Top,
        (limits, deadline): (Limits, Option<Instant>),
        purpose: Purpose,
        stop: &AtomicBool,
        goes_on: &mut dyn FnMut(&[Thought]) -> bool,
    ) -> (Vec<Thought>, Option<HandOff>) {
        let level = self.level(purpose);
        let (limits, margins) = (level.limits(limits), &self.margins(level));
        let accelerated = self.accelerated(game.rules());
        self.table.age();
        let sample = Mutex::new(None);
        let team = &Team {
            table: &self.table,
            stop,
            done: AtomicBool::new(false),
            deadline,
            clock: self.clock.as_deref(),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            sample: &sample,
            watch: &Watch::default(),
        };
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let handoff = self.settings.handoff.unwrap_or(if accelerated { BOARD_HANDOFF } else { 0 });
        let task = Task { game, top, margins, team, last_depth, has_unit: handoff > 0 };

        let mut hardware = self.hardware.as_deref_mut().filter(|_| accelerated);
        let (first_model, helpers) = self.models.split_at_mut(1);
        let room = room_for(helpers.len());
        let mut lines = thread::scope(|scope| {
            let mut started = Vec::new();
            for (model, number) in helpers[..room].iter_mut().zip(1..) {
                let runner = team.clock.map(|clock| clock.runner(number as usize));
                let helper = move || {
                    let _runner = runner;
                    set_up(model, game);
                    let lines = task.run(model, 0, number, &mut |_| true);
                    clear_away(model, game);
                    lines
                };
                // A thread that the system refuses is only a helper fewer.
                started.extend(thread::Builder::new().spawn_scoped(scope, helper));
            }
            let runner = team.clock.map(|clock| clock.runner(0));
            let lines = match hardware.as_deref_mut() {
                Some(hardware) => task.run(hardware, handoff, 0, goes_on),
                None => task.run(&mut first_model[0], handoff, 0, goes_on),
            };
            team.done.store(true, Relaxed);
            drop(runner);
            let others = started.into_iter().filter_map(|helper| helper.join().ok());
            // A helper's ranking lacks the depths that it skipped, and only fills the hash table.
            let others: Vec<_> = others.filter(|_| matches!(top, Top::Choice { .. })).collect();
            let is_lost = |point| team.watch.loss(Spot::of(point, game.rules())).is_some();
            others.into_iter().fold(lines, |first, second| surer(first, second, is_lost))
        });
        lines.iter_mut().for_each(|line| line.nodes = team.nodes.load(Relaxed));
        if let (Purpose::Study, [thought]) = (purpose, &mut lines[..])
            && thought.score.is_proved()
        {
            let (done, nodes, sample) = (false.into(), 0.into(), &Mutex::new(None));
            let node_limit = LINE_NODES + if handoff > 0 { LINE_PROOFS * thought.nodes } else { 0 };
            let (deadline, clock, watch) = (None, None, &Watch::default());
            let team = &Team { done, nodes, deadline, clock, node_limit, sample, watch, ..*team };
            let task = Task { team, ..task };
            let spell_out = || match hardware {
                Some(hardware) => task.whole_line(hardware, handoff, thought),
                None => task.whole_line(&mut self.models[0], handoff, thought),
            };
            // Its nodes are not among the decision's, so neither is its board time.
            let line = match &self.clock {
                Some(clock) => clock.unmetered(spell_out),
                None => spell_out(),
            };
            // A search that was stopped cannot find the line again.
            if !stop.load(Relaxed) {
                thought.pv = line;
            }
        }
        (lines, sample.into_inner().ok().flatten())
    }
}

/// Patterns see only the last four stones of a line, so with a longer one to make, the first stones
/// leave every point alike. This keeps the game together until they matter.
fn keep_near_stones(root: &mut Root, game: &Game) {
    let is_near = |RootMove { candidate, .. }: &RootMove| {
        let point = candidate.spot.point(game.rules());
        game.stones().any(|(stone, _)| stone.distance(point) <= 2)
    };
    if root.is_quiet() && root.moves.iter().any(is_near) {
        root.narrow(is_near);
    }
}

/// Of two threads' answers, the quicker win, or else a move that is not proved lost, or else the
/// deeper search, or else the first.
fn surer(
    first: Vec<Thought>,
    second: Vec<Thought>,
    is_lost: impl Fn(Point) -> bool,
) -> Vec<Thought> {
    let rank = |lines: &[Thought]| {
        let line = lines.first()?;
        Some((line.score.is_win().then_some(line.score), !is_lost(line.best), line.depth))
    };
    if rank(&second) > rank(&first) { second } else { first }
}

fn unsearched(best: Point, score: Score) -> Thought {
    Thought { best, score, depth: 1, nodes: 0, pv: vec![best] }
}

/// How many of the `wanted` helper threads fit in the address space. Starting them until the system
/// refuses would leave none for the next allocation, which aborts.
fn room_for(wanted: usize) -> usize {
    /// A stack, and what glibc maps while it makes a thread's heap. None of it is touched here.
    const THREAD_BYTES: usize = 130 << 20;
    let fit = |threads: &usize| {
        let mut probe = Vec::<u8>::new();
        let granted = probe.try_reserve_exact(threads.saturating_mul(THREAD_BYTES)).is_ok();
        std::hint::black_box(probe);
        granted
    };
    (1..=wanted).rfind(fit).unwrap_or(0)
}
