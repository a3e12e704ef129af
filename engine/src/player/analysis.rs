//! Questions about a position that have several moves for an answer.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::think::Purpose;
use super::{Engine, Limits, Thought};
use crate::{Game, Point, Score};

/// Which moves an analysis looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// So many of the best.
    Best(usize),
    /// Every legal move, so that those which lose are known from those which may hold.
    Defences,
    /// So many of those whose scores are nearest to this one. Zero balances an opening.
    Nearest(Score, usize),
}

/// What to find out about a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// Which moves are wanted.
    pub aim: Aim,
    /// Points that the side to move may not start with.
    pub excluded: Vec<Point>,
}

impl From<Aim> for Question {
    fn from(aim: Aim) -> Self {
        Self { aim, excluded: Vec::new() }
    }
}

impl Engine {
    /// The lines that answer `question`, in order of merit, or none if there is no move. A win or a
    /// loss is proved, and its line ends the game. `progress` gets the answer so far after each
    /// iteration, and now and then within a long one. The level and the style play no part.
    ///
    /// ```
    /// use gomoku_engine::{Aim, Engine, Game, Limits, Rules, Settings};
    /// let game = Game::parse(Rules::default(), "h8a1i8a3j8").unwrap();
    /// let limits = Limits { depth: Some(6), ..Limits::default() };
    /// let mut engine = Engine::new(Settings::default());
    /// let lines = engine.analyse(&game, &Aim::Defences.into(), limits, &false.into(), &mut |_| ());
    /// assert_eq!(lines.len(), 220);
    /// assert!(lines[2..].iter().all(|line| line.score.is_loss()));
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        question: &Question,
        limits: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&[Thought]),
    ) -> Vec<Thought> {
        self.decide(game, limits, Purpose::Analysis(question), stop, progress)
    }
}
