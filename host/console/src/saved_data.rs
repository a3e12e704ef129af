//! The state that outlasts a run.

use crate::{GameState, Profile, Profiles, PuzzleProgress, Settings, link::Series};

/// Everything that the console saves.
#[derive(Clone, Debug, Default)]
pub struct SavedData {
    /// The settings.
    pub settings: Settings,
    /// The game that Continue goes on with.
    pub unfinished: Option<GameState>,
    /// The list of games, oldest first.
    pub played: Vec<GameState>,
    /// The solved puzzles.
    pub progress: PuzzleProgress,
    /// Whether there is a trained opponent.
    pub trained: bool,
    /// The players. `progress`, and the level and coach switch in `settings`, copy the current
    /// player's.
    pub profiles: Profiles,
    /// The last series with another console.
    pub series: Option<Series>,
}

impl SavedData {
    /// Copies the current player's level, coach switch and progress out of their profile. With no
    /// profiles, as in format 1, it first makes one from the other saved data.
    pub fn load_current_profile(&mut self) {
        if self.profiles.players.is_empty() {
            let (level, coach, progress) =
                (self.settings.level, self.settings.coach, self.progress.clone());
            self.profiles.players.push(Profile { level, coach, progress, ..Profile::new("") });
            self.played.iter().for_each(|state| self.profiles.count(state));
        }
        self.profiles.current = self.profiles.current.min(self.profiles.players.len() - 1);
        let player = &self.profiles.players[self.profiles.current];
        (self.settings.level, self.settings.coach) = (player.level, player.coach);
        self.progress.clone_from(&player.progress);
    }
}
