//! Judges each move of a game.

mod annotator;
mod budget;
mod judgement;
mod motif;
mod reason;
mod variations;

use std::{fmt, sync::atomic::AtomicBool};

use gomoku_engine::{Engine, Game, Limits, Outcome, Point, Rule, Score, Stone};
use gomoku_records::{Tree, rule_that_differs};
use serde::{Deserialize, Serialize};

use crate::serde_as::{self, Named};
use crate::words;
use annotator::Annotator;
use budget::Budget;
use judgement::{LOST, best_lines, losers_chances, turning_point};
pub use motif::Motif;
pub(crate) use motif::fives;
pub use reason::{Cause, Reason};
pub(crate) use variations::nodes;

/// Within this much of half the expected result, a position is called even.
const EVEN: f32 = 0.07;

/// A game to review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// Its moves.
    #[serde(with = "serde_as::game")]
    pub game: Game,
    /// How many of them an opening procedure or a tournament laid. Their aim is balance, so none is
    /// marked.
    pub opening_stones: usize,
    /// Who won, on the board or otherwise.
    pub winner: Option<Stone>,
}

impl Subject {
    /// `game`, which is the main line of `tree`.
    pub fn new(game: Game, tree: &Tree) -> Self {
        let outcome = game.outcome().or(tree.ruling().map(|ruling| ruling.outcome));
        let winner = if let Some(Outcome::Win(stone)) = outcome { Some(stone) } else { None };
        let laid = if game.start().iter().next().is_none() { tree.opening_stones() } else { 0 };
        Self { opening_stones: laid.min(game.history().len()), game, winner }
    }
}

/// How far a review has got.
pub enum Progress {
    /// A first score for black after the next move, which may yet change.
    Score(Score),
    /// About this share of the work is done.
    Share(f32),
}

/// What was wrong with a move. Stored reviews have these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// It gave away a fifth of a game or more, or turned a long loss into a short one.
    Mistake,
    /// It gave away two fifths or more, or walked into a forced loss that could be avoided.
    Blunder,
    /// There was a forced win in this many moves, and none is found after the move.
    MissedWin(usize),
}

impl Fault {
    /// Its sign on a graph and in a listing.
    pub const fn sign(self) -> char {
        match self {
            Self::Mistake => '?',
            Self::Blunder => 'x',
            Self::MissedWin(_) => '!',
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mistake => f.write_str("mistake"),
            Self::Blunder => f.write_str("blunder"),
            Self::MissedWin(moves) => write!(f, "missed a win in {moves}"),
        }
    }
}

/// What the engine makes of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveVerdict {
    /// The score for black after the move.
    pub score: Score,
    /// The better move if there is a fault, and else what the engine would have played.
    pub best: Point,
    /// What was wrong with the move, if anything...
    pub fault: Option<Fault>,
    /// ...and then why.
    pub reason: Option<Reason>,
}

/// What the engine makes of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// A verdict on each move and pass.
    pub moves: Vec<MoveVerdict>,
    /// As in the [`Subject`].
    pub opening_stones: usize,
    /// As in the [`Subject`].
    pub winner: Option<Stone>,
    /// The number, from 1, of the move that lost the game.
    pub turning_point: Option<usize>,
    /// Whether there is none because the loser never had a chance.
    pub is_lost_from_opening: bool,
    /// Another rule that fits the game, and under which one of the engine's lines would end otherwise.
    pub other_rule: Option<Named<Rule>>,
    /// The nodes that it took.
    pub nodes: u64,
}

impl Review {
    /// The nodes for each position, unless a review is told otherwise.
    pub const NODES: u64 = 120_000;

    /// Reviews `subject`, unless `stop` is raised. All its searches together keep to `limits` times the
    /// number of positions.
    pub fn of(
        engine: &mut Engine,
        subject: &Subject,
        limits: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<Self> {
        let Subject { ref game, opening_stones, winner } = *subject;
        let budget = Budget::new(limits, game.history().len() as u32 + 1);
        let mut annotator = Annotator { engine, subject, budget, stop };
        let (positions, nodes) = (annotator.run(progress)?, annotator.budget.spent);
        let lines = best_lines(&positions);
        let fault = |turns: usize| positions[turns].fault(&lines[turns], &lines[turns + 1]);
        let faults: Vec<_> = (0..game.history().len()).map(fault).collect();

        // A side that never stood well may still have had a way to go on.
        let chances = losers_chances(subject, &lines).filter(|it| it.last() < Some(&LOST));
        let is_losers = |&turns: &usize| Some(!positions[turns].game.to_move()) == winner;
        let ends_it = |&turns: &usize| {
            faults[turns] == Some(Fault::Blunder) && lines[turns + 1].score.is_win()
        };
        let last_blunder = || (0..faults.len()).rev().filter(is_losers).find(ends_it);
        let turning =
            turning_point(subject, &lines).or(chances.as_ref().and_then(|_| last_blunder()));

        let verdict = |turns: usize| {
            let ([before, after], best) =
                ([turns, turns + 1].map(|it| &positions[it].game), &lines[turns]);
            let played = game.history()[turns].point();
            let choice = best.moves.first().copied().or(played).unwrap_or(game.rules().centre());
            let fault = faults[turns].or((turning == Some(turns)).then_some(Fault::Mistake));
            let explain = |fault| {
                reason::explain(engine, fault, [before, after], [best, &lines[turns + 1]], choice)
            };
            let score = for_black(lines[turns + 1].score, after.to_move());
            MoveVerdict { score, best: choice, fault, reason: fault.map(explain) }
        };
        let moves: Vec<_> = (0..faults.len()).map(verdict).collect();
        let is_marked = |turns: usize| {
            moves[turns.saturating_sub(1)..].iter().take(2).any(|it| it.fault.is_some())
        };
        let shown = lines
            .iter()
            .enumerate()
            .filter(|(turns, line)| is_marked(*turns) || line.score.plies_to_end().is_some());
        let shown: Vec<_> = shown.map(|(turns, line)| (turns, &line.moves[..])).collect();
        Some(Self {
            other_rule: rule_that_differs(game, &shown).map(Named),
            moves,
            opening_stones,
            winner,
            turning_point: turning.map(|turns| turns + 1),
            is_lost_from_opening: turning.is_none()
                && chances.is_some_and(|it| it[opening_stones] < LOST),
            nodes,
        })
    }

    /// How `game`, which this is a review of, was lost.
    pub fn summary(&self, game: &Game) -> Option<String> {
        let loser = words::capital(!self.winner?);
        Some(match self.turning_point {
            Some(number) => {
                format!(
                    "{loser} lost the game at move {number}, {}.",
                    game.history().get(number - 1)?
                )
            }
            None if self.is_lost_from_opening => format!("{loser} was lost from the opening."),
            None => format!("No move of {loser}'s lost the game."),
        })
    }

    /// For the move of this `number`, if the opening laid it, how the opening is judged.
    pub fn opening_remark(&self, number: usize) -> Option<String> {
        let score =
            self.moves.get(number.checked_sub(1)?).filter(|_| number <= self.opening_stones)?.score;
        Some(match leader(score) {
            _ if number < self.opening_stones => "An opening stone.".to_owned(),
            Some(stone) => format!("The opening favours {stone}."),
            None => "The opening is balanced.".to_owned(),
        })
    }
}

/// Who is ahead by a score for black.
fn leader(score: Score) -> Option<Stone> {
    let stone = if score.0 >= 0 { Stone::Black } else { Stone::White };
    ((score.expectation() - 0.5).abs() >= EVEN).then_some(stone)
}

/// A score for black, in words.
pub fn describe(score: Score) -> String {
    let Some(stone) = leader(score) else { return "Even".to_owned() };
    let name = words::capital(stone);
    match score.plies_to_end() {
        Some(0) => format!("{name} has won"),
        Some(plies) => format!("{name} wins in {}", plies.div_ceil(2)),
        None => format!("{name} {}%", words::percent(for_black(score, stone))),
    }
}

/// Turns a score for `stone` into one for black, or back.
pub(crate) fn for_black(score: Score, stone: Stone) -> Score {
    if stone == Stone::Black { score } else { -score }
}
