//! A game's opening procedure, which is kept as the list of steps so far.

use gomoku_engine::{Act, Game, OpeningError, Procedure, Stage, Stone};

use crate::{GameState, OpeningState, Seat};

impl GameState {
    /// The procedure that the game opens or opened with. A game saved in format 1 names none, as
    /// only swap2 existed. A puzzle's first stones are fixed too, but it is never saved.
    pub fn procedure(&self) -> Option<Procedure> {
        let is_swap2 = match self.opening {
            OpeningState::Done(stones) => stones > 0 && self.id.is_some(),
            OpeningState::Running => true,
        };
        self.procedure.or(is_swap2.then_some(Procedure::Swap2))
    }

    /// The stage after `acts`, and the stones that they lay.
    fn replay(&self, acts: &[Act]) -> Option<(Stage, Game)> {
        let mut game = Game::new(self.game.rules());
        let is_open = !matches!(self.opening, OpeningState::Done(_));
        let stage = Stage::reached(self.procedure().filter(|_| is_open)?, &mut game, acts)?;
        Some((stage, game))
    }

    /// The step of the opening that is due, if it is not over.
    pub fn stage(&self) -> Option<Stage> {
        self.replay(&self.acts).filter(|(_, game)| *game == self.game).map(|(stage, _)| stage)
    }

    /// Does the next step of the opening.
    ///
    /// # Errors
    /// If the procedure does not allow it, or is over.
    pub fn perform(&mut self, act: Act) -> Result<(), OpeningError> {
        let (stage, actor) = (self.stage().ok_or(OpeningError::OutOfTurn)?, self.actor());
        let next = stage.after(&mut self.game, act)?;
        self.clock.earn(actor, self.game.history().len());
        if let Act::Take(stone) = act {
            self.black = if stone == Stone::Black { actor } else { !actor };
        }
        self.procedure = Some(stage.procedure());
        self.acts.push(act);
        self.opening =
            next.map_or(OpeningState::Done(self.game.moves().len()), |_| OpeningState::Running);
        Ok(())
    }

    /// Takes back a person's last stone or offer, unless something has been decided since.
    pub(crate) fn retract(&mut self) -> Option<Act> {
        let mut acts = self.acts.clone();
        let last = acts.pop().filter(|act| matches!(act, Act::Stone(_)))?;
        let (_, game) = self.replay(&acts).filter(|it| self.is_person(self.seat(it.0.holder())))?;
        (self.procedure, self.opening) = (self.procedure(), OpeningState::Running);
        (self.acts, self.game) = (acts, game);
        Some(last)
    }

    /// Who must place a stone or make a choice.
    pub(crate) fn actor(&self) -> Seat {
        self.seat(self.stage().map_or(self.game.to_move(), Stage::holder))
    }

    /// Whether the opening waits for a choice that is no point.
    pub(crate) fn choosing(&self) -> bool {
        self.stage().is_some_and(|stage| !stage.wants_point())
    }
}
