//! Player profiles.

use std::collections::BTreeSet;

use gomoku_engine::Level;

use crate::{GameState, PlayerKind, Seat, words};

/// This many wins or losses in a row suggest another level.
const SUGGESTION_STREAK: i8 = 2;

/// The puzzles and lessons' tasks that have been solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleProgress {
    /// Each is named by its position, so that the set of puzzles can change.
    pub solved: BTreeSet<String>,
}

/// One person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// It is unique. It is empty for the first player until they choose one.
    pub name: String,
    /// The level that they play against.
    pub level: Level,
    /// Whether the coach helps them.
    pub coach: bool,
    /// Games won, drawn and lost.
    pub record: [u32; 3],
    /// Wins in a row against that level, or losses if negative.
    pub streak: i8,
    /// Their puzzles and lessons.
    pub progress: PuzzleProgress,
}

/// Everybody, and who is playing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profiles {
    /// Empty only until a console has started.
    pub players: Vec<Profile>,
    /// An index into them.
    pub current: usize,
}

impl Profile {
    /// A newcomer.
    pub fn new(name: &str) -> Self {
        let (level, progress) = (crate::Settings::default().level, PuzzleProgress::default());
        Self { name: words::name(name), level, coach: false, record: [0; 3], streak: 0, progress }
    }

    /// What lists call them.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { "Player 1" } else { &self.name }
    }

    /// Counts a finished game in which they had `seat`.
    pub(crate) fn count(&mut self, state: &GameState, seat: Seat) {
        let lead = state.winner().map_or(0, |winner| if winner == seat { 1 } else { -1 });
        let games = &mut self.record[(1 - lead) as usize];
        *games = games.saturating_add(1);
        if matches!(state.player(!seat), PlayerKind::Computer(it) if it.level == self.level && !it.trained)
        {
            self.streak = if lead * self.streak.signum() > 0 {
                self.streak.saturating_add(lead)
            } else {
                lead
            };
        }
    }

    /// The level that their last games point to, if it is another.
    pub fn suggestion(&self) -> Option<Level> {
        let is_long_enough = self.streak.unsigned_abs() >= SUGGESTION_STREAK.unsigned_abs();
        self.level.step(self.streak.signum().into()).filter(|_| is_long_enough)
    }
}

impl Profiles {
    /// The most players.
    pub const MAX: usize = 8;

    /// The player of this name.
    pub fn named(&self, name: &str) -> Option<&Profile> {
        self.players.iter().find(|player| player.name == name)
    }

    /// The index of whoever has `seat`. A game from before there were players is the first one's.
    pub(crate) fn owner(&self, state: &GameState, seat: Seat) -> Option<usize> {
        let owner = match &state.player_names[seat as usize] {
            Some(name) => self.players.iter().position(|player| player.name == *name),
            None => (seat == Seat::First).then_some(0),
        };
        owner.filter(|&index| state.is_person(seat) && index < self.players.len())
    }

    /// Counts a finished game for everybody who played it.
    pub(crate) fn count(&mut self, state: &GameState) {
        for seat in Seat::BOTH.into_iter().filter(|_| state.outcome().is_some()) {
            self.owner(state, seat).into_iter().for_each(|it| self.players[it].count(state, seat));
        }
    }
}
