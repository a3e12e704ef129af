//! Background tasks and their replies. Both can be serialised, for a worker that shares no memory
//! with the console, as in a browser.

use std::time::Duration;

use gomoku_engine::{Act, Game, MultiPv, Point, Proof, Rules, Score, SearchResult, Stage, Stone};
use serde::{Deserialize, Serialize};

use crate::review::{Review, Subject};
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
    /// Defend a puzzle as long as possible. After a best move, the attacker has this many left.
    Defend(#[serde(with = "serde_as::game")] Game, usize),
    /// Glance at the position after each number of the game's moves, from this one on.
    Chances(#[serde(with = "serde_as::game")] Game, usize),
    /// Evaluate the position.
    Evaluate(#[serde(with = "serde_as::game")] Game),
    /// Say whether this colour should accept a draw.
    Draw(#[serde(with = "serde_as::game")] Game, Stone),
    /// Review every move.
    Review(Subject),
    /// Train the player's own opponent for this many more games.
    Train(#[serde(with = "serde_as::rules")] Rules, u64),
    /// Take a turn of an opening procedure, in about this long if the game is timed.
    Opening(#[serde(with = "serde_as::game")] Game, Stage, Computer, Option<Duration>),
    /// Search ever deeper for at most this long, and report the best lines at each depth.
    Analyse(#[serde(with = "serde_as::game")] Game, MultiPv, Duration),
    /// Prove a win for the side to move that starts on none of these points.
    Prove(#[serde(with = "serde_as::game")] Game, Vec<Point>),
    /// Find a puzzle's win, which takes this many moves.
    Solve(#[serde(with = "serde_as::game")] Game, usize),
    /// Advise a person, for the coach or a hint. A puzzle gives the moves that its win should take.
    Coach(#[serde(with = "serde_as::game")] Game, Option<usize>),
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
    /// About this share of a review is done.
    Reviewing(f32),
    /// The whole review.
    Review(Review),
    /// Training has played this many of the task's games.
    Trained(u64),
    /// The trainee's whole curve, which is empty until it has learnt something: games played, and its
    /// share of the points against the built-in table.
    Curve(Vec<(u64, f32)>),
    /// Something to tell the player.
    Notice(String),
    /// The task has ended. Every task's last reply is this.
    Done,
    /// The lines so far.
    Lines(Vec<SearchResult>),
    /// What the solver found.
    Proof(Proof),
    /// The coach's advice.
    Advice(Advice),
    /// How the search for a move is going. Only a task runner with an FPGA sends it.
    Search(SearchReport),
}
