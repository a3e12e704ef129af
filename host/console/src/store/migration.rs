//! Opening what versions 1 and 2 stored. Each step can be repeated, so a crash among them does no harm.
//!
//! Their listed games stay as they are, and are given to players by the names that the players had
//! then. Their unfinished games and their one series move to where ids put them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Id, Store, series};
use crate::link::{Series, SharedGame};
use crate::save_format::{self, Label, Labelled, PLAYERS, SETTINGS, Stored};
use crate::{GameState, PlayerId, PlayerKind, Profile, Profiles, PuzzleProgress, Seat};

/// With no players, the solved puzzles.
const PROGRESS: &str = "puzzles.json";
const LAST_SERIES: &str = "network.json";

/// The part of the settings that named the second player.
#[derive(Clone, Serialize, Deserialize)]
struct Friend {
    friend: Option<String>,
}

impl Stored for Friend {
    type File = Self;

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Self {
        file
    }
}

/// The number of the slot of this name. An unfinished game was in the first that could be written.
fn slot_number(name: &str) -> Option<u32> {
    match name.strip_prefix("game")?.strip_suffix(".json")? {
        "" => Some(1),
        number => number.strip_prefix('-')?.parse().ok(),
    }
}

impl Store {
    /// Whether versions 1 and 2 stored a value of this name in the top folder, and no later one does.
    pub fn is_former_name(name: &str) -> bool {
        slot_number(name).is_some() || [PROGRESS, LAST_SERIES].contains(&name)
    }

    pub(super) fn migrate(&mut self) {
        self.migrate_players();
        let Friend { friend } = self.values.read(SETTINGS).unwrap_or(Friend { friend: None });
        if let Some(friend) = friend.and_then(|name| former_player(&self.profiles, &name)) {
            (self.settings.friend, self.stored_settings.friend) = (Some(friend), Some(friend));
        }
        self.migrate_series();
        let names = self.values.list("", 1).into_iter();
        let slots = BTreeSet::from_iter(names.filter_map(|name| Some((slot_number(&name)?, name))));
        slots.iter().for_each(|(_, name)| self.migrate_slot(name));
    }

    fn migrate_players(&mut self) {
        let old = self.headers.iter().filter(|(_, header)| header.label.owners.is_none());
        let old: BTreeSet<Id> = old.map(|(&id, _)| id).collect();
        let (has_totals, is_missing) = (self.profiles.has_totals, self.profiles.players.is_empty());
        if is_missing {
            let progress = self.values.read::<PuzzleProgress>(PROGRESS).unwrap_or_default();
            let (level, coach) = (self.settings.level, self.settings.coach);
            let first = Profile { level, coach, progress, ..Profile::new(PlayerId::FIRST, "") };
            self.profiles.players.push(first);
        }
        self.profiles.current = self.profiles.current.min(self.profiles.players.len() - 1);
        // An only player may have been renamed since some of their games.
        if let ([only], true) = (&mut self.profiles.players[..], has_totals || is_missing) {
            let games = old.iter().filter_map(|id| self.headers[id].game.as_ref());
            only.former_names.extend(games.filter_map(|game| game.names[0].clone()));
        }
        for header in self.headers.values_mut().filter(|header| header.label.owners.is_none()) {
            let owners =
                header.game.as_ref().map(|it| owners(&self.profiles, it.players, &it.names));
            header.label.owners = owners;
        }
        for index in (0..self.profiles.players.len()).filter(|_| has_totals) {
            let stored =
                self.stored_results(self.profiles.players[index].id, |id| old.contains(&id));
            let earlier = self.profiles.players[index].earlier.iter_mut();
            earlier.zip(stored).for_each(|(total, stored)| *total = total.saturating_sub(stored));
        }
        if std::mem::take(&mut self.profiles.has_totals) {
            self.values.put(PLAYERS, save_format::encode(&self.profiles));
        }
    }

    /// The label for a game or a series that has moved. One of a removed player's goes to the current one.
    fn new_label(&mut self, state: &GameState, origin: Option<u32>) -> Label {
        let mut owners = owners(&self.profiles, state.players, &state.player_names);
        let is_nobodys = owners.iter().all(|&owner| self.profiles.get(owner).is_none());
        if is_nobodys && state.outcome().is_none() {
            owners[0] = Some(self.player().id);
        }
        Label { title: None, sequence: self.next_sequence(), owners: Some(owners), origin }
    }

    fn migrate_slot(&mut self, name: &str) {
        let Some(content) = self.values.read::<GameState>(name) else { return };
        let origin = self.values.bytes(name).ok().map(|bytes| crc32fast::hash(&bytes));
        let moved =
            self.headers.iter().find(|(_, it)| origin.is_some() && it.label.origin == origin);
        let id = moved.map(|(&id, _)| id).unwrap_or_else(|| {
            let (id, label) = (self.free_id(Id::game), self.new_label(&content, origin));
            self.put_game(id, Labelled { label, content });
            id
        });
        self.values.remove_after(name, &id.to_string());
    }

    fn migrate_series(&mut self) {
        let Some(content) = self.values.read::<Series>(LAST_SERIES) else { return };
        let Ok(SharedGame { state, .. }) = SharedGame::of(&content) else { return };
        let name = series::name(&content);
        if self.series().all(|series| series.header.id != content.header.id) {
            let label = self.new_label(&state, None);
            if self.network_game(state.series).is_none() && !state.game.moves().is_empty() {
                self.put_game(
                    self.free_id(Id::game),
                    Labelled { label: label.clone(), content: state },
                );
            }
            self.put_series(Labelled { label, content });
        }
        self.values.remove_after(LAST_SERIES, &name);
    }
}

fn former_player(profiles: &Profiles, name: &str) -> Option<PlayerId> {
    profiles.players.iter().find(|it| it.former_names.contains(name)).map(|player| player.id)
}

/// A game from before there were names is the first player's.
fn owners(
    profiles: &Profiles,
    players: [PlayerKind; 2],
    names: &[Option<String>; 2],
) -> [Option<PlayerId>; 2] {
    let [first, second] = Seat::BOTH.map(|seat| match names[seat as usize].as_deref() {
        _ if players[seat as usize] != PlayerKind::Person => None,
        None => (seat == Seat::First).then_some(PlayerId::FIRST),
        Some("") => Some(PlayerId::FIRST),
        Some(name) => former_player(profiles, name),
    });
    [first, second.filter(|_| second != first)]
}
