//! Questions about a position that have several moves for an answer.

use std::sync::atomic::AtomicBool;

use super::Engine;
use super::think::Purpose;
use crate::{Game, Limits, Question, Thought};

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
