//! From what is known of each position to its score, the faults and the turning point. Nothing here
//! searches.

use gomoku_engine::{Game, Move, Point, Score};

use super::{Fault, Subject};

/// The share of the expected result that a move must give away to be a mistake...
const MISTAKE: f32 = 0.2;
/// ...and to be a blunder.
const BLUNDER: f32 = 0.4;
/// A win of at most this many moves should be seen, whatever the chances without it.
const SHORT_WIN: u32 = 6;
/// Even in a lost position, a move should not lose within this many if another lasts twice as long.
const QUICK_LOSS: u32 = 3;
/// A side has lost if its expected result stays below this.
pub(super) const LOST: f32 = 0.15;
/// The least that a move must give away for good to be the turning point.
const LEAST_TURN: f32 = 0.05;

/// A score for the side to move, and the play that leads to it.
#[derive(Clone)]
pub(super) struct Line {
    pub score: Score,
    pub moves: Vec<Point>,
}

impl Line {
    /// The same from the position before, where the other side `played`. A line holds no pass.
    pub fn before(&self, played: Option<Move>) -> Self {
        let further = if self.score.plies_to_end().is_some() { self.score.0.signum() } else { 0 };
        let first = played.and_then(Move::point);
        let moves = first.map(|first| [&[first], &self.moves[..]].concat()).unwrap_or_default();
        Self { score: Score(further - self.score.0), moves }
    }

    /// The same, but never a proved loss.
    pub fn unproved(self) -> Self {
        Self { score: self.score.max(-Score::EVALUATION_LIMIT), ..self }
    }
}

/// A position of the game, and what has been found in it.
pub(super) struct Position {
    pub game: Game,
    /// None in the last position.
    pub played: Option<Move>,
    /// The best move but that one.
    pub other: Option<Line>,
    /// The solver's win for either side.
    pub proof: Option<Line>,
    /// The other moves that the present check has tried.
    pub failed: Vec<Line>,
    /// How many checks it has passed.
    pub checks: u32,
}

impl Position {
    pub fn new(game: Game, played: Option<Move>) -> Self {
        Self { game, played, other: None, proof: None, failed: Vec::new(), checks: 0 }
    }

    /// What was wrong with the move, given the `best` line here and that in the `next` position.
    pub fn fault(&self, best: &Line, next: &Line) -> Option<Fault> {
        let (possible, kept) = (best.score, next.before(None).score);
        let moves = |score: Score| score.plies_to_end().map(|plies| plies.div_ceil(2));
        let (wins_in, loses_in) =
            (moves(possible).filter(|_| possible.is_win()), moves(kept).filter(|_| kept.is_loss()));
        if possible <= kept || best.moves.first().copied() == self.played?.point() {
            return None;
        }
        match (wins_in, loses_in, cost(possible, kept)) {
            // A slower win is still a win, unless the game could have ended there and then.
            (Some(2..), ..) if kept.is_win() => None,
            (Some(moves @ ..=SHORT_WIN), ..) | (Some(moves), _, MISTAKE..) => {
                Some(Fault::MissedWin(moves as usize))
            }
            (_, Some(quick), _) if possible <= -Score::EVALUATION_LIMIT => {
                let lasts_longer = moves(possible).is_none_or(|long| long > 2 * quick);
                (quick <= QUICK_LOSS && lasts_longer).then_some(Fault::Mistake)
            }
            (_, _, BLUNDER..) | (_, Some(_), MISTAKE..) | (_, Some(..=SHORT_WIN), _) => {
                Some(Fault::Blunder)
            }
            (_, _, MISTAKE..) => Some(Fault::Mistake),
            _ => None,
        }
    }
}

/// The share of the expected result between two scores.
pub(super) fn cost(possible: Score, kept: Score) -> f32 {
    possible.expectation() - kept.expectation()
}

/// The best line in each of `positions`, which run to the end of the game: the minimax of the move
/// that was played and the best other, unless the solver knows better.
pub(super) fn best_lines(positions: &[Position]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for Position { played, other, proof, .. } in positions.iter().rev() {
        let played = lines.last().map(|next| next.before(*played));
        let searched = other.iter().cloned().chain(played).max_by_key(|line| line.score);
        let is_quicker = |line: &Line| {
            proof.as_ref().is_none_or(|it| it.score.is_win() && line.score > it.score)
        };
        let best = searched.filter(is_quicker).or(proof.clone());
        lines.push(best.expect("the last position has been searched"));
    }
    lines.reverse();
    lines
}

/// The loser's expected result in each position.
pub(super) fn losers_chances(subject: &Subject, lines: &[Line]) -> Option<Vec<f32>> {
    let (loser, first) = (!subject.winner?, subject.game.start().to_move);
    let chances = lines.iter().enumerate().map(|(turns, line)| {
        let is_to_move = (first == loser) == turns.is_multiple_of(2);
        if is_to_move { line.score } else { -line.score }.expectation()
    });
    Some(chances.collect())
}

/// The turns before the move by which the loser gave away the most that never came back. What it
/// had above an even game does not count. There is none if it was not lost at the end.
pub(super) fn turning_point(subject: &Subject, lines: &[Line]) -> Option<usize> {
    let chances = losers_chances(subject, lines).filter(|it| it.last() < Some(&LOST))?;
    let (mut later, mut worst) = (0.0_f32, (None, LEAST_TURN));
    for turns in (subject.opening_stones..chances.len() - 1).rev() {
        later = later.max(chances[turns + 1]);
        let lost_for_good = chances[turns].min(0.5) - later;
        if lost_for_good >= worst.1 {
            worst = (Some(turns), lost_for_good);
        }
    }
    worst.0
}
