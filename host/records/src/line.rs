//! Moves as a file gives them.

use std::time::Duration;

use gomoku_engine::{Diagram, Game, Move, NotationError, Rules};

use crate::Error;

/// A diagram and the moves from it, not yet checked against any rule.
#[derive(Default)]
pub struct Line {
    pub start: Diagram,
    pub moves: Vec<Move>,
    pub times: Vec<Duration>,
    /// Why parsing stopped after `moves`, if it stopped early.
    pub parse_error: Option<Error>,
}

impl Line {
    /// The game as far as it can be played, and why it goes no further.
    pub fn replay(&self, rules: Rules) -> Result<(Game, Option<NotationError>), NotationError> {
        let mut game = Game::from_diagram(rules, &self.start)
            .map_err(|cause| NotationError::Illegal { number: 0, cause })?;
        let fault = self.moves.iter().zip(1..).find_map(|(&played, number)| {
            game.replay(played).err().map(|cause| NotationError::Illegal { number, cause })
        });
        Ok((game, fault))
    }
}
