//! Judges each move of a game.

mod annotator;
mod motif;
mod reason;

use std::{fmt, sync::atomic::AtomicBool};

use gomoku_engine::{Engine, Game, Limits, Point, Score, Stone};
use serde::{Deserialize, Serialize};

use crate::words;
use annotator::Annotator;
pub use motif::Motif;
pub(crate) use motif::fives;
pub use reason::{Cause, Reason, reasons};

/// The solver works this many times as long before a win is called missed or a move a way out.
const THOROUGH: u32 = 4;

/// What was wrong with a move.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveVerdict {
    /// The score for black after the move.
    pub score: Score,
    /// The better move if there is a fault, and else what the engine would have played.
    pub best: Point,
    /// What was wrong with the move, if anything.
    pub fault: Option<Fault>,
}

impl MoveVerdict {
    /// The nodes that a review searches for each position, unless it is told otherwise.
    pub const NODES: u64 = 60_000;
}

/// A score for black, in words.
pub fn describe(score: Score) -> String {
    let leader = words::capital(if score.0 >= 0 { Stone::Black } else { Stone::White });
    match (score.plies_to_end(), (score.expectation() - 0.5).abs()) {
        (Some(0), _) => format!("{leader} has won"),
        (Some(plies), _) => format!("{leader} wins in {}", plies.div_ceil(2)),
        (None, ..0.07) => "Even".to_owned(),
        (None, lead) => format!("{leader} {:.0}%", (50.0 + 100.0 * lead).min(99.0)),
    }
}

/// Turns a score for `stone` into one for black, or back.
pub(crate) fn for_black(score: Score, stone: Stone) -> Score {
    if stone == Stone::Black { score } else { -score }
}

pub(crate) fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// The solver's limits for a task that is worth this many positions. Each has the search's `limits`,
/// but at most 50,000 nodes.
fn solver_limits(limits: Limits, positions: u32) -> Limits {
    const MAX_NODES: u64 = 50_000;
    let nodes = limits.nodes.map_or(MAX_NODES, |nodes| nodes.min(MAX_NODES));
    let time = limits.time.map(|time| time.saturating_mul(positions));
    Limits { nodes: Some(nodes * u64::from(positions)), time, ..limits }
}

/// A verdict on each move and pass of `game`, or none if `stop` is raised. A later move may change
/// the verdict on an earlier one, so meanwhile `progress` gets only a first score for black after each.
pub fn verdicts(
    engine: &mut Engine,
    game: &Game,
    limits: Limits,
    stop: &AtomicBool,
    progress: &mut dyn FnMut(Score),
) -> Option<Vec<MoveVerdict>> {
    Annotator { engine, limits, stop }.verdicts(game, progress)
}
