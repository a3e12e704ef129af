//! Background tasks and their replies. Both can be serialised, for a worker that shares no memory
//! with the console, as in a browser.

use std::time::Duration;

use gomoku_engine::{Act, Game, MultiPv, Point, Proof, Rules, Score, SearchResult, Stage, Stone};
use serde::{Deserialize, Serialize};

use crate::review::{MoveVerdict, Reason};
use crate::{Computer, SearchReport, coach::Advice, serde_as};

/// On a clock, a hard move may take this many times the usual time.
pub(crate) const MAX_TIME_FACTOR: f32 = 2.5;

/// Identifies one request for a task, in its replies and when it is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RequestId(pub u32);

/// Work that takes too long for the console's own thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Play a move, in about this long if the game is timed.
    Move(#[serde(with = "serde_as::game")] Game, Computer, Option<Duration>),
    /// Defend a puzzle as long as possible.
    Defend(#[serde(with = "serde_as::game")] Game),
    /// Glance at the position after each number of the game's moves, from this one on.
    Chances(#[serde(with = "serde_as::game")] Game, usize),
    /// Evaluate the position.
    Evaluate(#[serde(with = "serde_as::game")] Game),
    /// Say whether this colour should accept a draw.
    Draw(#[serde(with = "serde_as::game")] Game, Stone),
    /// Review every move.
    Review(#[serde(with = "serde_as::game")] Game),
    /// Train the player's own opponent for this many more games.
    Train(#[serde(with = "serde_as::rules")] Rules, u64),
    /// Take a turn of an opening procedure, in about this long if the game is timed.
    Opening(#[serde(with = "serde_as::game")] Game, Stage, Computer, Option<Duration>),
    /// Search ever deeper for at most this long, and report the best lines at each depth.
    Analyse(#[serde(with = "serde_as::game")] Game, MultiPv, Duration),
    /// Prove a win for the side to move.
    Prove(#[serde(with = "serde_as::game")] Game),
    /// Advise a person. If they have asked for a hint (true), the search is longer.
    Coach(#[serde(with = "serde_as::game")] Game, bool),
}

/// A result of a [`Task`], which may have several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The computer's stone, or its turn of an opening.
    Acts(Vec<Act>),
    /// The defender's stone, and the moves that the attacker then needs, if a win is proved.
    Defence(Point, Option<usize>),
    /// The score for black; in a review, a first one after the next move.
    Evaluation(Score),
    /// Black's chances in the next position, from 0 to 1.
    Chance(f32),
    /// Whether the draw is accepted.
    Draw(bool),
    /// The verdict on the next move of the game under review.
    Verdict(MoveVerdict),
    /// Training has played this many of the task's games.
    Trained(u64),
    /// The trainee's whole curve: games played, and Elo gained over the untrained start.
    Curve(Vec<(u64, f32)>),
    /// Something to tell the player.
    Notice(String),
    /// The task has ended. Every task's last reply is this.
    Done,
    /// The lines so far.
    Lines(Vec<SearchResult>),
    /// What the solver found.
    Proof(Proof),
    /// For each move under review, why it is marked. These come before the verdicts.
    Reasons(Vec<Option<Reason>>),
    /// The coach's advice.
    Advice(Advice),
    /// How the search for a move is going. Only a task runner with an FPGA sends it.
    Search(SearchReport),
}
