//! The players, and the records that follow from their games.

use gomoku_engine::Level;

use super::Store;
use crate::save_format::{self, PLAYERS};
use crate::{GameState, PlayerId, PlayerKind, Profile, Profiles, Seat};

/// This many wins or losses in a row suggest another level.
const SUGGESTION_STREAK: u8 = 2;

impl Store {
    /// Everybody, and who is playing.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    /// Who is playing.
    pub fn player(&self) -> &Profile {
        &self.profiles.players[self.profiles.current]
    }

    pub(crate) fn change_profiles(&mut self, change: impl FnOnce(&mut Profiles)) {
        let (before, level) = (self.profiles.clone(), self.player().level);
        change(&mut self.profiles);
        // A level that was set for this run stays.
        if self.settings.level == level {
            self.settings.level = self.player().level;
        }
        self.settings.coach = self.player().coach;
        if self.profiles != before {
            self.values.put(PLAYERS, save_format::encode(&self.profiles));
        }
    }

    pub(crate) fn change_player(&mut self, change: impl FnOnce(&mut Profile)) {
        self.change_profiles(|profiles| change(&mut profiles.players[profiles.current]));
    }

    /// The newcomer becomes the current player. Their id is one that nothing stored mentions.
    pub(crate) fn add_player(&mut self, name: &str) {
        let removed = self.removed_players.iter().map(|(_, player)| player);
        let players = self.profiles.players.iter().chain(removed).map(|player| player.id);
        let labels = self.all_headers().map(|it| &it.label);
        let labels = labels.chain(self.series.iter().map(|it| &it.label));
        let owners = labels.flat_map(|label| label.owners).flatten().flatten();
        let others = [self.stored_settings.friend, self.place.as_ref().map(|place| place.owner)];
        let last = players.chain(owners).chain(others.into_iter().flatten()).max();
        let id = PlayerId(last.map_or(1, |PlayerId(last)| last.saturating_add(1)));
        self.change_profiles(|profiles| {
            profiles.current = profiles.players.len();
            profiles.players.push(Profile::new(id, name));
        });
    }

    /// Removes a player who is not the only one. Their games stay.
    pub(crate) fn remove_player(&mut self, index: usize) {
        self.removed_players.push((index, self.profiles.players[index].clone()));
        self.change_profiles(|profiles| {
            profiles.players.remove(index);
            profiles.current -= usize::from(profiles.current >= index.max(1));
        });
    }

    /// Who was last removed in this run.
    pub(crate) fn removed_player(&self) -> Option<&Profile> {
        Some(&self.removed_players.last()?.1)
    }

    /// Brings that player back, as the current one.
    pub(crate) fn restore_player(&mut self) {
        let Some((index, player)) = self.removed_players.pop() else { return };
        self.change_profiles(|profiles| {
            profiles.current = index.min(profiles.players.len());
            profiles.players.insert(profiles.current, player);
        });
    }

    /// Gives a new game to the current player and, if two people play, to the chosen second player.
    pub(crate) fn seat_players(&self, mut state: GameState) -> GameState {
        let own = self.player().id;
        let friend =
            self.profiles.get(self.settings.friend).map(|it| it.id).filter(|&it| it != own);
        let owners = [Some(own), friend];
        state.owners =
            Seat::BOTH.map(|seat| owners[seat as usize].filter(|_| state.is_person(seat)));
        self.name_owners(&mut state);
        state
    }

    /// A network game keeps the names that both consoles agreed on.
    pub(super) fn name_owners(&self, state: &mut GameState) {
        for (owner, name) in state.owners.into_iter().zip(&mut state.player_names) {
            if let Some(player) = self.profiles.get(owner).filter(|_| state.series.is_none()) {
                *name = Some(player.name.clone());
            }
        }
    }

    /// The games that `player` has won, drawn and lost.
    pub fn record(&self, player: &Profile) -> [u64; 3] {
        let stored = self.stored_results(player.id, |_| true);
        [0, 1, 2].map(|it| stored[it].saturating_add(player.earlier[it]).max(0).unsigned_abs())
    }

    pub(super) fn stored_results(
        &self,
        player: PlayerId,
        counts: impl Fn(super::Id) -> bool,
    ) -> [i64; 3] {
        let mut results = [0; 3];
        for (_, header) in self.headers.iter().filter(|&(&id, _)| counts(id)) {
            header.score(player).into_iter().for_each(|score| results[(1 - score) as usize] += 1);
        }
        results
    }

    /// The level that the current player's last games point to, if it is another.
    pub(crate) fn suggestion(&self) -> Option<Level> {
        let player = self.player();
        let is_at_level = |kind: &PlayerKind| matches!(kind, PlayerKind::Computer(it) if it.level == player.level && !it.trained);
        let games = self.newest_first(|header| {
            let players = header.game.iter().flat_map(|game| &game.players);
            header.label.sequence >= player.streak_from && players.into_iter().any(is_at_level)
        });
        let scores = games.iter().rev().filter_map(|id| self.headers[id].score(player.id));
        let streak = scores.fold(player.streak, |streak, score| match score * streak.signum() {
            1 => streak.saturating_add(score),
            _ => score,
        });
        let is_long_enough = streak.unsigned_abs() >= SUGGESTION_STREAK;
        player.level.step(streak.signum().into()).filter(|_| is_long_enough)
    }
}
