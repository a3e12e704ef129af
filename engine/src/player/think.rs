//! From a game to a move: the engine's entry points, and the search that they share.

use std::sync::atomic::AtomicBool;

use web_time::Instant;

use super::beginner::beginner_move;
use super::engine::Engine;
use super::level::{Handicap, Level};
use super::root_bias::bias_root;
use super::threads::{RootTask, SearchPlan};
use super::time_manager::TimeManager;
use crate::eval::Score;
use crate::fabric::self_check_time;
use crate::game::{Game, Point, Rules, zobrist_key};
use crate::position::Scorer;
use crate::search::{
    Limits, MAX_DEPTH, MultiPv, PruningTables, Ranking, Root, SearchResult, SharedState,
    unit_knows_fouls,
};
use crate::solver::{Problem, Solution, solve};

/// What [`Engine::think`] is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A move. A forced move is played at once, unless the depth is limited and the time is not.
    Move,
    /// A move on a game's clock. It takes about the time or the nodes given here: less if the best
    /// move is stable, and more, up to the limits, if that changes or the score falls.
    TimedMove(Limits),
    /// A score, so the search goes on even if the move is forced.
    Score,
    /// As `Score`, and a win or a loss comes with its whole line, up to the five.
    Proof,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Request<'a> {
    Think(Goal),
    Analyse(&'a MultiPv),
}

impl Engine {
    /// [`Engine::think`] for a move, with no way to interrupt it and no progress reports.
    pub fn best(&mut self, game: &Game, limits: Limits) -> Option<SearchResult> {
        self.think(game, Goal::Move, limits, &AtomicBool::new(false), &mut |_| ())
    }

    /// Chooses a move, or `None` if the game is over. It calls `progress` after each iteration, and
    /// has a legal move however early `stop` is raised.
    ///
    /// ```
    /// use gomoku_engine::{Engine, Game, Goal, Limits, Rules, Settings};
    /// let game = Game::parse(Rules::default(), "h8a1i8a3j8a5").unwrap();
    /// let (mut engine, stop) = (Engine::new(Settings::default()), false.into());
    /// let result = engine.think(&game, Goal::Proof, Limits::nodes(1000), &stop, &mut |_| ()).unwrap();
    /// assert_eq!((result.score.to_string().as_str(), result.pv.len()), ("win in 2", 3));
    /// ```
    pub fn think(
        &mut self,
        game: &Game,
        goal: Goal,
        limits: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> Option<SearchResult> {
        let unsearched =
            |best, score| SearchResult { best, score, depth: 1, nodes: 0, pv: vec![best] };
        let obvious = self.beginner_move(game).or_else(|| game.winning_move());
        if let Some(point) = obvious.filter(|_| game.outcome().is_none()) {
            self.clock.as_ref().inspect(|clock| clock.start(self.settings.threads, None));
            let wins = game.board().wins(point, game.to_move());
            return Some(unsearched(point, if wins { Score::win_at(1) } else { Score(0) }));
        }
        let (start, clock, mut manager) =
            (Instant::now(), self.clock.clone(), TimeManager::default());
        let on_iteration = &mut |lines: &[SearchResult]| {
            lines.iter().for_each(&mut *progress);
            let (Goal::TimedMove(usual), [result]) = (goal, lines) else { return true };
            let elapsed = clock.as_ref().map_or_else(|| start.elapsed(), |clock| clock.now(0));
            let by_time = usual.time.map_or(0.0, |time| elapsed.div_duration_f32(time));
            let by_nodes = usual.nodes.map_or(0.0, |nodes| result.nodes as f32 / nodes as f32);
            manager.should_continue(result, by_time.max(by_nodes))
        };
        self.search(game, Request::Think(goal), limits, stop, on_iteration).pop().or_else(|| {
            // Every empty point is a foul.
            let point = game.board().empty_points().find(|_| game.outcome().is_none())?;
            Some(unsearched(point, -Score::win_at(1)))
        })
    }

    /// The lines that `request` asks for, in order of merit, or none if there is no move. A win or
    /// a loss is proved, and its line ends the game. `progress` gets the answer so far after each
    /// iteration, and now and then within a long one. The level and the style play no part.
    ///
    /// ```
    /// use gomoku_engine::{Aim, Engine, Game, Limits, Rules, Settings};
    /// let game = Game::parse(Rules::default(), "h8a1i8a3j8").unwrap();
    /// let (mut engine, stop) = (Engine::new(Settings::default()), false.into());
    /// let lines = engine.analyse(&game, &Aim::Defences.into(), Limits::depth(6), &stop, &mut |_| ());
    /// assert_eq!(lines.len(), 220);
    /// assert!(lines[2..].iter().all(|line| line.score.is_loss()));
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        request: &MultiPv,
        limits: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&[SearchResult]),
    ) -> Vec<SearchResult> {
        self.search(game, Request::Analyse(request), limits, stop, &mut |lines| {
            progress(lines);
            true
        })
    }

    /// Answers `problem` in software, guided by this engine's network. `limits.depth` bounds the
    /// stones in the line. Wins that it has proved since [`Engine::clear_proofs`] are known at once.
    ///
    /// ```
    /// use gomoku_engine::{Engine, Game, Limits, Problem, Rules, Settings, Stone};
    /// let game = Game::parse(Rules::default(), "h8a1i8a3j8a5").unwrap();
    /// let (mut engine, problem) = (Engine::new(Settings::default()), Problem::shortest(Stone::Black));
    /// let solution = engine.solve(&game, &problem, Limits::nodes(1000), &false.into());
    /// assert_eq!((solution.moves(), solution.is_shortest()), (Some(2), true));
    /// ```
    pub fn solve(
        &mut self,
        game: &Game,
        problem: &Problem,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Solution {
        self.prepare(game.rules());
        solve(&mut self.threads[0].position, &mut self.proofs, game, problem, limits, stop)
    }

    /// The move, if the level plays this one like a beginner, with no search.
    fn beginner_move(&self, game: &Game) -> Option<Point> {
        let Handicap { unsearched, oversight, .. } = self.settings.level.handicap();
        let mut random =
            self.random(game.spots().fold(1, |key, (at, stone)| key ^ zobrist_key(at, stone)));
        let oversight = (random.u8(..100) < unsearched).then_some(f32::from(oversight) / 100.0)?;
        beginner_move(game, oversight, self.settings.style, &mut random)
    }

    /// Searches `game`. If the hardware fails a check before or after, it starts again without it.
    fn search(
        &mut self,
        game: &Game,
        request: Request,
        limits: Limits,
        stop: &AtomicBool,
        on_iteration: &mut dyn FnMut(&[SearchResult]) -> bool,
    ) -> Vec<SearchResult> {
        let rules = game.rules();
        let self_check_is_due = self.fabric.is_self_check_due(rules, limits);
        let time = limits.time.map(|time| time - self_check_time() * self_check_is_due.into());
        let mut deadline = time.and_then(|time| Instant::now().checked_add(time));
        if let Some(clock) = &self.clock {
            clock.start(self.settings.threads, time);
            deadline = None;
        }
        if game.outcome().is_some() {
            return Vec::new();
        }
        let level =
            if let Request::Think(_) = request { self.settings.level } else { Level::Master };
        let (own_limits, pruning) =
            (level.limits(limits), PruningTables::new(&level.tuning(self.settings.tuning)));
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);

        self.prepare(rules);
        self.fabric.match_parity(game);
        self.fabric.play_game(game);
        self.threads[0].position.set(game);
        let lines = loop {
            if self.fabric.fails_root_check(game) {
                self.tt.clear();
            }
            let root = Root::new(self.root_scorer(rules), game.to_move());
            let Some(root) = self.root_task(game, root, request, limits) else { break Vec::new() };
            self.tt.new_generation();
            let (clock, node_limit) = (self.clock.as_deref(), own_limits.nodes.unwrap_or(u64::MAX));
            let shared =
                &SharedState::new(&self.tt, &pruning, stop, node_limit).timed(deadline, clock);
            // Where a unit's proofs can be false, it only chooses moves.
            let (handoff, is_sound) = (self.handoff(rules), unit_knows_fouls(rules));
            let uses_unit = is_sound || handoff > 0 && matches!(request, Request::Think(_));
            let plan = SearchPlan {
                game,
                root: &root,
                shared,
                last_depth,
                handoff: handoff * u32::from(uses_unit),
            };
            let unit = self.fabric.unit(rules, handoff).filter(|_| uses_unit);
            let (mut lines, largest_job) = plan.run_threads(&mut self.threads, unit, on_iteration);
            if let (Request::Think(Goal::Proof), [result]) = (request, &mut lines[..]) {
                let unit = self.fabric.unit(rules, handoff).filter(|_| is_sound);
                plan.complete_proof(&mut self.threads[0], unit, result);
            }

            self.fabric.count_nodes(lines.first().map_or(0, |line| line.nodes));
            let checked_job = largest_job.filter(|_| self_check_is_due);
            if !self.fabric.has_failed()
                && !checked_job
                    .is_some_and(|job| self.fabric.fails_self_check(&job, &pruning, clock))
            {
                break lines;
            }
            self.tt.clear();
            // Finding the fault may have used up the time, and a move with no search would be
            // worse.
            deadline =
                deadline.max(limits.time.and_then(|time| Instant::now().checked_add(time / 4)));
        };
        self.fabric.undo_game(game);
        lines
    }

    /// What lists the root's moves. Where a unit searches, that is its model, so that the whole
    /// thread uses one network. In renju the list must have the real fouls.
    fn root_scorer(&mut self, rules: Rules) -> &mut dyn Scorer {
        match self.fabric.model(rules, self.handoff(rules)) {
            Some(model) if unit_knows_fouls(rules) => model,
            _ => &mut self.threads[0].position,
        }
    }

    /// The root's moves as `request`, the level and the style want them, unless there is none.
    fn root_task(
        &mut self,
        game: &Game,
        mut root: Root,
        request: Request,
        limits: Limits,
    ) -> Option<RootTask> {
        match request {
            Request::Analyse(lines) => {
                Some(RootTask::MultiPv(Ranking::new(self.root_scorer(game.rules()), game, lines)))
            }
            Request::Think(goal) => {
                let random = self.random(self.threads[0].position.key());
                bias_root(
                    &mut root,
                    game,
                    self.threads[0].position.features(),
                    &self.settings,
                    random,
                );
                let wants_move = matches!(goal, Goal::Move | Goal::TimedMove(_));
                let stop_if_forced =
                    wants_move && (limits.depth.is_none() || limits.time.is_some());
                (!root.moves.is_empty()).then_some(RootTask::BestMove { root, stop_if_forced })
            }
        }
    }
}
