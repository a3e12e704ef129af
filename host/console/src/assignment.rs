//! Thinking that the console hands to another thread, and what comes back. Both can be serialised,
//! for a thread that shares no memory with the console's, as in a browser.

use std::{fmt::Display, time::Duration};

use gomoku_engine::{
    Act, Game, Point, Proof, Prospect, Question, Rules, Score, Stage, Stone, Thought,
};
use serde::{Deserialize, Serialize};

use crate::review::{MoveVerdict, Reason};
use crate::{Computer, Filed, SearchReport, coach::Counsel, stored};

/// Names one assignment, so that late answers to an earlier one can be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket(pub(crate) u64);

/// A piece of thinking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Assignment {
    /// Play a move, in about this long if the game is timed.
    Move(#[serde(with = "stored::game")] Game, Computer, Option<Duration>),
    /// Lay swap2's three stones. The console itself asks for [`Self::Opening`].
    Open(#[serde(with = "stored::rules")] Rules, Computer),
    /// Choose a colour after swap2's three or five stones. The console does not ask for it.
    Choose(#[serde(with = "stored::game")] Game, Computer),
    /// Defend a puzzle as long as possible.
    Defend(#[serde(with = "stored::game")] Game),
    /// Find a good move for a person. The console itself asks for [`Self::Coach`].
    Hint(#[serde(with = "stored::game")] Game),
    /// Say who is ahead.
    Evaluate(#[serde(with = "stored::game")] Game),
    /// Say whether this colour should accept a draw.
    Draw(#[serde(with = "stored::game")] Game, Stone),
    /// Score every point. The console does not ask for it.
    Survey(#[serde(with = "stored::game")] Game),
    /// Judge every move.
    Review(#[serde(with = "stored::game")] Game),
    /// Train the player's own opponent for this many more games.
    Train(#[serde(with = "stored::rules")] Rules, u64),
    /// Take a turn of an opening procedure, in about this long if the game is timed.
    Opening(#[serde(with = "stored::game")] Game, Stage, Computer, Option<Duration>),
    /// Answer a question again and again, for at most this long.
    Analyse(#[serde(with = "stored::game")] Game, Question, Duration),
    /// Prove a win for the side to move.
    Prove(#[serde(with = "stored::game")] Game),
    /// Advise a person; thoroughly if they have asked.
    Coach(#[serde(with = "stored::game")] Game, bool),
    /// List the game files that the player has added.
    Files,
}

/// What came of an [`Assignment`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// The computer's stones.
    Stones(Vec<Point>),
    /// The colour that the computer takes.
    Colour(Stone),
    /// The defender's stone, and the moves that the attacker then needs, if a win is proved.
    Defence(Point, Option<usize>),
    /// A good move.
    Hint(Point),
    /// The score for black; in a review, a first one after the next move.
    Evaluation(Score),
    /// Whether the draw is accepted.
    Draw(bool),
    /// Every point, best first.
    Survey(Vec<Prospect>),
    /// The verdict on the next move of the game under review.
    Verdict(MoveVerdict),
    /// Training has played this many of the assignment's games.
    Trained(u64),
    /// The trainee's whole curve: games played, and Elo gained over the untrained start.
    Curve(Vec<(u64, f32)>),
    /// Something to tell the player.
    Notice(String),
    /// The assignment has ended. Every assignment's last answer is this.
    Done,
    /// The computer's turn of an opening.
    Acts(Vec<Act>),
    /// The lines so far.
    Lines(Vec<Thought>),
    /// What the solver found.
    Proof(Proof),
    /// For each move under review, why it is marked. These come before the verdicts.
    Reasons(Vec<Option<Reason>>),
    /// The coach's advice.
    Counsel(Counsel),
    /// How the search for a move is going. Only a thinker with an FPGA sends it.
    Search(SearchReport),
    /// The player's files. They are listed where the console runs, so this is never serialised.
    #[serde(skip)]
    Files(Vec<Filed>),
}

impl Answer {
    /// The notice for an [`Assignment::Train`] that has failed.
    pub fn training_stopped(cause: impl Display) -> Self {
        Self::Notice(format!("Training stopped: {cause}"))
    }
}
