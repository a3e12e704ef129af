//! Searches a game's positions, from the last to the first.
//!
//! The move that was played needs no search: its score is that of the next position. So only the best
//! other move is searched, and whatever is learnt later in the game is carried back. That other move
//! has had less scrutiny, so wherever it seems much better, it is checked.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gomoku_engine::{
    Aim, Engine, Game, Goal, Move, MultiPv, Outcome, Point, Problem, Score, Stone,
};

use super::budget::Budget;
use super::judgement::{Line, Position, best_lines, cost, turning_point};
use super::{Progress, Subject, for_black};

/// Shares of a position's budget: for the first graph, the solver and the best other move. The rest
/// is for checks.
const GLANCE: f32 = 0.02;
const PROOF: f32 = 0.15;
const SEARCH: f32 = 0.35;
/// The most that a first check takes. The turning point has a second, this many times as long.
const CHECK: f32 = 1.5;
const SECOND_CHECK: f32 = 3.0;
/// A move is checked if it seems to give away this share of the expected result.
const SUSPECT: f32 = 0.1;
/// A better move has failed its check if its expected result falls by this much.
const FALL: f32 = 0.05;
/// Once this many of the best other moves have failed, the rest are taken to fail too.
const MAX_FAILURES: usize = 4;

pub(super) struct Annotator<'a> {
    pub engine: &'a mut Engine,
    pub subject: &'a Subject,
    pub budget: Budget,
    pub stop: &'a AtomicBool,
}

impl Annotator<'_> {
    /// What is known of each position, or nothing if it is stopped.
    pub fn run(&mut self, progress: &mut dyn FnMut(Progress)) -> Option<Vec<Position>> {
        self.engine.clear();
        self.engine.clear_proofs();
        let (game, length) = (&self.subject.game, self.subject.game.history().len());
        let position = |turns| Position::new(game.after(turns), game.history().get(turns).copied());
        let mut positions: Vec<_> = (0..=length).map(position).collect();
        for Position { game, .. } in &positions[1..] {
            progress(Progress::Score(for_black(self.search(game, GLANCE).score, game.to_move())));
        }
        for turns in (self.subject.opening_stones.min(length)..=length).rev() {
            self.examine(&mut positions[turns..]);
            // The checks take about as long as all that comes before them.
            progress(Progress::Share(0.5 * (length + 1 - turns) as f32 / (length + 1) as f32));
        }
        let mut share = 0.5;
        while let Some((turns, effort)) = self.next_check(&positions) {
            self.check(&mut positions[turns..], effort);
            share += (1.0 - share) / 6.0;
            progress(Progress::Share(share));
        }
        (!self.stop.load(Relaxed)).then_some(positions)
    }

    /// Gives the first of `positions` its first search. The others have had theirs.
    fn examine(&mut self, positions: &mut [Position]) {
        let played = best_lines(&positions[1..]).first().map(|next| next.before(None).score);
        let (position, mover) = (positions[0].game.clone(), positions[0].game.to_move());
        let attacker = if played.is_some_and(Score::is_loss) { !mover } else { mover };
        self.prove(&mut positions[0], attacker, PROOF);
        if positions[0].proof.is_none() && !played.is_some_and(Score::is_win) {
            positions[0].other = match played {
                Some(_) => self.best_other(&positions[0], SEARCH),
                None => Some(self.search(&position, CHECK - 1.0)),
            };
        }
    }

    /// The position that most needs a check, if that can be afforded, and the effort to give it.
    fn next_check(&self, positions: &[Position]) -> Option<(usize, f32)> {
        let lines = best_lines(positions);
        let turning = turning_point(self.subject, &lines);
        let unchecked = |&turns: &usize| positions[turns].checks == 0;
        let loss = |turns: usize| cost(lines[turns].score, lines[turns + 1].before(None).score);
        let is_suspect = |&turns: &usize| {
            loss(turns) >= SUSPECT
                || positions[turns].fault(&lines[turns], &lines[turns + 1]).is_some()
        };
        let suspects = (self.subject.opening_stones..positions.len() - 1).filter(unchecked);
        let worst = suspects.filter(is_suspect).max_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        let first = turning.filter(unchecked).or(worst).map(|turns| (turns, 1.0));
        let second = turning.filter(|&turns| positions[turns].checks == 1);
        let (turns, effort) = first.or(second.map(|turns| (turns, SECOND_CHECK)))?;
        (self.budget.has(CHECK * effort / 2.0) && !self.stop.load(Relaxed))
            .then_some((turns, effort))
    }

    /// Tries to show that the move in the first of `positions` was no worse than the other.
    fn check(&mut self, positions: &mut [Position], effort: f32) {
        let (lines, share) = (best_lines(positions), effort * CHECK / 5.0);
        let [position, next, ..] = positions else { return };
        let (mover, best) = (position.game.to_move(), &lines[0]);
        if position.failed.is_empty() {
            // The shortest wins explain best, and may be missing altogether.
            self.prove(next, if best.score.is_win() { mover } else { !mover }, share);
        }
        let (false, Some(&point)) = (best.score.plies_to_end().is_some(), best.moves.first())
        else {
            self.prove(position, if best.score.is_win() { mover } else { !mover }, share);
            position.checks += 1;
            return;
        };
        let mut child = Position::new(position.game.clone(), None);
        child.game.play(point).ok();
        self.prove(&mut child, !mover, share);
        let reply = child.proof.unwrap_or_else(|| self.search(&child.game, 1.5 * share));
        let checked = reply.before(Some(Move::At(point)));
        let has_failed = cost(best.score, checked.score) > FALL || checked.score.is_loss();
        position.failed.push(checked);
        let checked = position.failed.iter().max_by_key(|line| line.score).cloned();
        let fresh = if has_failed { self.best_other(position, 1.5 * share) } else { None };
        let is_better = |fresh: &Line| Some(fresh.score) > checked.as_ref().map(|it| it.score);
        position.other = match fresh.filter(is_better) {
            Some(fresh) if position.failed.len() < MAX_FAILURES => {
                return position.other = Some(fresh);
            }
            // With moves untried, the position is only as good as lost.
            Some(fresh) if !fresh.score.is_loss() => checked.map(Line::unproved),
            fresh => fresh.or(checked),
        };
        position.failed.clear();
        position.checks += 1;
    }

    fn search(&mut self, game: &Game, share: f32) -> Line {
        let limits = self.budget.search(share);
        let Some(found) = self.engine.think(game, Goal::Score, limits, self.stop, &mut |_| ())
        else {
            let score = match game.outcome() {
                Some(Outcome::Win(winner)) if winner == game.to_move() => Score::WIN,
                Some(Outcome::Win(_)) => -Score::WIN,
                _ => Score(0),
            };
            return Line { score, moves: Vec::new() };
        };
        self.budget.spent += found.nodes;
        Line { score: found.score, moves: found.pv }
    }

    /// The best move that is neither the one played nor one that has failed, nor a mirror image.
    fn best_other(&mut self, position: &Position, share: f32) -> Option<Line> {
        let failed = position.failed.iter().filter_map(|line| line.moves.first().copied());
        let known = position.played.and_then(Move::point).into_iter().chain(failed);
        let with_twins = |point: Point| position.game.twins(point).into_iter().chain([point]);
        let request = MultiPv { aim: Aim::Best(1), excluded: known.flat_map(with_twins).collect() };
        let limits = self.budget.search(share);
        let found =
            self.engine.analyse(&position.game, &request, limits, self.stop, &mut |_| ()).pop()?;
        self.budget.spent += found.nodes;
        Some(Line { score: found.score, moves: found.pv })
    }

    /// Gives `position` the shortest win for `attacker` that is found, if one is.
    fn prove(&mut self, position: &mut Position, attacker: Stone, share: f32) {
        let (game, limits) = (&position.game, self.budget.solver(share));
        if game.outcome().is_some() {
            return;
        }
        // A long win is seldom shown to be the shortest, and the attempt would take all that it got.
        let shortening_nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes / 2);
        let problem = Problem { shortening_nodes, ..Problem::any_win(attacker) };
        let solution = self.engine.solve(game, &problem, limits, self.stop);
        self.budget.spent += solution.nodes;
        if let Some((moves, line)) = solution.moves().zip(solution.line()) {
            let plies = 2 * moves as i32;
            let score = if game.to_move() == attacker {
                Score::win_at(plies - 1)
            } else {
                -Score::win_at(plies)
            };
            position.proof = Some(Line { score, moves: line });
        }
    }
}
