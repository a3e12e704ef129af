//! Finds what was wrong with each move.
//!
//! Every position is first searched on its own. The moves are then judged from the last to the
//! first, so that a move's refutation is already known. A move that seems to lose something is
//! compared with the alternatives, each searched in the same way.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gomoku_engine::{
    Engine, Game, Goal, Limits, Move, Outcome, Point, Proof, Score, SolveMode, Stone, solve,
    solve_any,
};

use super::{Fault, MoveVerdict, THOROUGH, for_black, solver_limits};

/// The share of the expected result that a move must give away to be a mistake...
const MISTAKE: f32 = 0.2;
/// ...and to be a blunder.
const BLUNDER: f32 = 0.4;
/// Walking into a loss of at most this many stones is a blunder however bad the position was.
const SHORT_LOSS_PLIES: u32 = 11;
/// Alternatives to a move are tried until this many have needed a search, or this many do not lose,
/// or the solver has spent the nodes of this many positions on refuting the others. A short loss
/// takes only a few nodes.
const MAX_SEARCHED_ALTERNATIVES: usize = 10;
const ENOUGH_ALTERNATIVES: usize = 2;
const REFUTING_POSITIONS: u32 = 3;

/// A position's score for the side to move, and its principal variation.
#[derive(Clone)]
struct Assessment {
    score: Score,
    /// The expected play; empty once the game is over.
    line: Vec<Point>,
}

/// The best of the other moves.
struct Alternative {
    point: Point,
    /// For the side that plays it.
    score: Score,
}

pub(super) struct Annotator<'a> {
    pub engine: &'a mut Engine,
    pub limits: Limits,
    pub stop: &'a AtomicBool,
}

impl Annotator<'_> {
    /// A verdict for each move and pass, or none if it is stopped. `progress` gets a first score for
    /// black after each.
    pub fn verdicts(
        &mut self,
        game: &Game,
        progress: &mut dyn FnMut(Score),
    ) -> Option<Vec<MoveVerdict>> {
        self.engine.clear();
        let mut assessments = Vec::new();
        for turns in 0..=game.history().len() {
            let position = game.after(turns);
            assessments.push(self.assess(&position));
            if self.stop.load(Relaxed) {
                return None;
            } else if turns > 0 {
                progress(for_black(assessments[turns].score, position.to_move()));
            }
        }
        let (mut verdicts, mut after) = (Vec::new(), assessments.pop()?);
        for (turns, mut before) in assessments.into_iter().enumerate().rev() {
            verdicts.push(self.judge(
                &game.after(turns),
                &game.after(turns + 1),
                &mut before,
                &after,
            ));
            after = before;
            if self.stop.load(Relaxed) {
                return None;
            }
        }
        verdicts.reverse();
        Some(verdicts)
    }

    /// Judges the move from `position` to `next`, and corrects `before` by what that shows.
    fn judge(
        &mut self,
        position: &Game,
        next: &Game,
        before: &mut Assessment,
        after: &Assessment,
    ) -> MoveVerdict {
        let (mover, played) = (position.to_move(), next.history().last().and_then(|it| it.point()));
        let choice = before.line.first().copied().or(played).unwrap_or(position.rules().centre());
        let verdict =
            |score, best, fault| MoveVerdict { score: for_black(score, mover), best, fault };
        let mut kept = -after.score;
        if before.score.is_win() {
            let moves = before.score.plies_to_end().unwrap_or(1).div_ceil(2) as usize;
            if played == Some(choice) && !kept.is_loss() {
                // Whatever proved the win goes on from this move.
                return verdict(
                    if kept.is_win() { kept } else { Score(before.score.0 + 1) },
                    choice,
                    None,
                );
            } else if played != Some(choice) {
                kept =
                    if kept.is_win() { kept } else { self.proved_win(next, mover).unwrap_or(kept) };
                // A slower win is still a win, unless the game could have ended there and then.
                let is_missed = !kept.is_win() || moves == 1 && next.outcome().is_none();
                return verdict(kept, choice, is_missed.then_some(Fault::MissedWin(moves)));
            }
        }
        if kept.is_win() {
            *before = Assessment { score: one_earlier(kept), line: played.into_iter().collect() };
            return verdict(kept, played.unwrap_or(choice), None);
        }
        let is_suspect = kept.is_loss() || cost(before.score, kept) >= MISTAKE;
        if !is_suspect || before.score.is_loss() {
            return verdict(kept, choice, None);
        }
        let hints = [choice].into_iter().chain(after.line.iter().copied()).collect();
        let (alternative, is_complete) =
            self.best_alternative(position, played, hints, kept.is_loss());
        let alternative = alternative.filter(|alternative| alternative.score > kept);
        let best =
            alternative.as_ref().map_or(played.unwrap_or(choice), |alternative| alternative.point);
        let score = one_earlier(alternative.as_ref().map_or(kept, |alternative| alternative.score));
        // With moves untried, the position is only as good as lost.
        let floor = if is_complete { -Score::INFINITE } else { -Score::EVALUATION_LIMIT };
        *before = Assessment { score: score.max(floor), line: vec![best] };
        verdict(kept, best, alternative.and_then(|alternative| fault(alternative.score, kept)))
    }

    fn assess(&mut self, game: &Game) -> Assessment {
        let Some(thought) =
            self.engine.think(game, Goal::Score, self.limits, self.stop, &mut |_| ())
        else {
            return Assessment { score: final_score(game), line: Vec::new() };
        };
        let mover = game.to_move();
        match solve(game, mover, SolveMode::Vct, solver_limits(self.limits, 1), self.stop).proof {
            Proof::Win(line) if thought.score <= Score::win_at(line.len() as i32) => {
                Assessment { score: Score::win_at(line.len() as i32), line }
            }
            _ => Assessment { score: thought.score, line: thought.pv },
        }
    }

    /// The score of a win by `attacker`, if one is proved, and the nodes spent.
    fn proof(&self, game: &Game, attacker: Stone, effort: u32) -> (Option<Score>, u64) {
        let solution = solve_any(
            game,
            attacker,
            SolveMode::Vct,
            solver_limits(self.limits, effort),
            self.stop,
        );
        let Proof::Win(line) = solution.proof else { return (None, solution.nodes) };
        (Some(Score::win_at(line.len() as i32)), solution.nodes)
    }

    /// The score of a win that `mover`, who has just moved, can be shown to keep.
    fn proved_win(&mut self, next: &Game, mover: Stone) -> Option<Score> {
        self.proof(next, mover, THOROUGH).0.or_else(|| {
            let longer =
                Limits { nodes: self.limits.nodes.map(|it| it.saturating_mul(4)), ..self.limits };
            Some(-self.engine.think(next, Goal::Score, longer, self.stop, &mut |_| ())?.score)
                .filter(|it| it.is_win())
        })
    }

    /// The best move other than `played`, and whether every move was tried. `hints` go first. If it
    /// is to be a `way_out` of a loss, it must also survive a longer attempt to refute it.
    fn best_alternative(
        &mut self,
        position: &Game,
        played: Option<Point>,
        hints: Vec<Point>,
        way_out: bool,
    ) -> (Option<Alternative>, bool) {
        let mut points: Vec<_> =
            self.engine.list_moves(position).iter().map(|it| it.point).collect();
        points.retain(|&point| Some(point) != played);
        points
            .sort_by_key(|point| hints.iter().position(|hint| hint == point).unwrap_or(usize::MAX));
        let (mut best, mut searched, mut sound, mut refuting) = (None::<Alternative>, 0, 0, 0);
        let refuting_nodes = solver_limits(self.limits, REFUTING_POSITIONS).nodes;
        for point in points {
            let is_spent = searched == MAX_SEARCHED_ALTERNATIVES || Some(refuting) > refuting_nodes;
            if is_spent || sound == ENOUGH_ALTERNATIVES || self.stop.load(Relaxed) {
                return (best, false);
            }
            let Ok(next) = position.clone().replayed([Move::At(point)]) else { continue };
            let score = match self.proof(&next, next.to_move(), 1) {
                (Some(win), nodes) => {
                    refuting += nodes;
                    -win
                }
                (None, _) => {
                    searched += 1;
                    self.searched(&next, best.as_ref().map(|best| best.score), way_out)
                }
            };
            sound += usize::from(!score.is_loss());
            if best.as_ref().is_none_or(|best| score > best.score) {
                best = Some(Alternative { point, score });
            }
        }
        (best, true)
    }

    /// The searched score of the move that led to `next`, for its player. A `way_out` that beats
    /// `best` is checked by the solver too.
    fn searched(&mut self, next: &Game, best: Option<Score>, way_out: bool) -> Score {
        let thought = self.engine.think(next, Goal::Score, self.limits, self.stop, &mut |_| ());
        let score = -thought.map_or_else(|| final_score(next), |thought| thought.score);
        if !way_out || score.plies_to_end().is_some() || best >= Some(score) {
            return score;
        }
        self.proof(next, next.to_move(), THOROUGH).0.map_or(score, |win| -win)
    }
}

/// What is wrong with a move that keeps `kept`, if another has the score `alternative`.
fn fault(alternative: Score, kept: Score) -> Option<Fault> {
    let loses_in = |score: Score| score.plies_to_end().filter(|_| score.is_loss());
    let is_far_longer = loses_in(alternative)
        .zip(loses_in(kept))
        .is_some_and(|(long, short)| long > SHORT_LOSS_PLIES && long >= 2 * short);
    match (cost(alternative, kept), loses_in(kept)) {
        // Against a loss that only a long proof finds, a person still has chances.
        (_, Some(..=SHORT_LOSS_PLIES)) if is_far_longer => Some(Fault::Mistake),
        _ if alternative.is_loss() => None,
        _ if alternative.is_win() => {
            Some(Fault::MissedWin(alternative.plies_to_end()? as usize / 2 + 1))
        }
        (BLUNDER.., _) | (MISTAKE.., Some(_)) | (_, Some(..=SHORT_LOSS_PLIES)) => {
            Some(Fault::Blunder)
        }
        (MISTAKE.., None) => Some(Fault::Mistake),
        _ => None,
    }
}

fn cost(possible: Score, kept: Score) -> f32 {
    possible.expectation() - kept.expectation()
}

/// The same score one move earlier, for the same side.
fn one_earlier(score: Score) -> Score {
    if score.plies_to_end().is_some() { Score(score.0 - score.0.signum()) } else { score }
}

fn final_score(game: &Game) -> Score {
    match game.outcome() {
        Some(Outcome::Win(winner)) if winner == game.to_move() => Score::WIN,
        Some(Outcome::Win(_)) => -Score::WIN,
        _ => Score(0),
    }
}
