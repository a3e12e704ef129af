//! Everything that outlasts a run, and the one policy for keeping it.
//!
//! Each game, analysis and series is a value of its own, put under its id whenever it changes. A
//! put is whole or nothing, and whatever spans several values, such as a record or the game that
//! Continue offers, is derived from them. So a crash between two puts leaves nothing to disagree.

mod analyses;
mod book;
mod games;
mod header;
mod imported;
mod index;
mod list;
mod migration;
mod place;
mod players;
mod reviews;
mod series;
mod storage;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use gomoku_engine::Rules;
use gomoku_train::Trainee;

use crate::link::Series;
use crate::save_format::{self, GAMES, Labelled, PLACE, PLAYERS, READINGS, SETTINGS, TRAINEES};
use crate::{Effect, Profile, Profiles, Settings};
pub use book::BookFile;
pub(crate) use header::Header;
pub use header::Id;
pub(crate) use imported::{ImportedFile, Reading};
pub(crate) use place::{Bookmark, Place};
pub use storage::{Memory, Put, PutId, ReadSeek, Stamp, Storage, lies_in};
pub use values::SaveStatus;
use values::Values;

/// The settings, players, games, analyses and series.
pub struct Store {
    values: Values,
    /// The settings in force: the stored ones, the current player's, and this run's over both.
    settings: Settings,
    stored_settings: Settings,
    profiles: Profiles,
    headers: BTreeMap<Id, Header>,
    /// The games that have a copy in SGF.
    copies: BTreeSet<Id>,
    /// Oldest first.
    series: Vec<Labelled<Series>>,
    place: Option<place::PlaceFile>,
    readings: imported::Readings,
    /// The highest sequence number so far. Each save takes the next.
    sequence: u64,
    /// What this run has deleted, newest last.
    deleted: Vec<list::Deleted>,
    removed_players: Vec<(usize, Profile)>,
    /// Each of [`BookFile::BOTH`], once it has been opened.
    books: [Option<gomoku_book::Book>; 2],
    /// The rules that the trainee has learnt something of.
    pub(crate) trainees: Vec<Rules>,
}

impl Default for Store {
    /// One in which nothing is stored yet.
    fn default() -> Self {
        Self::load(Memory::default())
    }
}

impl Store {
    /// Reads what earlier runs have stored, in any version, and completes what they left half done.
    /// Trouble becomes a warning.
    pub fn load(storage: impl Storage + 'static) -> Self {
        let mut values = Values::new(Box::new(storage));
        let stored_settings: Settings = values.read(SETTINGS).unwrap_or_default();
        let (names, mut runs) = (values.list(GAMES, 1), values.list(TRAINEES, 2));
        runs.sort();
        let trained = |name: &String| Trainee::trained(name, || values.bytes(name).ok());
        let trainees = runs.iter().filter_map(trained).map(|trainee| trainee.0).collect();
        let mut store = Self {
            settings: stored_settings.clone(),
            stored_settings,
            profiles: values.read(PLAYERS).unwrap_or_default(),
            headers: BTreeMap::new(),
            copies: names.iter().filter_map(|name| Id::of_sgf(name)).collect(),
            series: series::read_all(&mut values),
            place: values.read(PLACE),
            readings: values.read(READINGS).unwrap_or_default(),
            sequence: 0,
            deleted: Vec::new(),
            books: Default::default(),
            removed_players: Vec::new(),
            trainees,
            values,
        };
        store.headers = store.read_headers(&names);
        let labels = store.headers.values().map(|it| &it.label);
        let labels = labels.chain(store.series.iter().map(|it| &it.label));
        let streaks = store.profiles.players.iter().map(|player| player.streak_from);
        store.sequence = labels.map(|label| label.sequence).chain(streaks).max().unwrap_or(0);
        store.migrate();
        (store.settings.level, store.settings.coach) = (store.player().level, store.player().coach);
        store.complete_network_games();
        store.complete_copies();
        store
    }

    /// Whether everything that has changed is stored.
    pub fn status(&self) -> SaveStatus {
        self.values.status()
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The same, to change for this run only.
    pub fn run_settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Stores what `change` changes, and nothing else of the settings in force.
    pub(crate) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        let stored = self.stored_settings.with_changes(&before, &self.settings);
        if stored != self.stored_settings {
            self.values.put(SETTINGS, save_format::encode(&stored));
            self.stored_settings = stored;
        }
        let (Settings { level, coach, .. }, sequence) = (self.settings.clone(), self.sequence);
        self.change_player(|player| {
            if level != before.level {
                (player.level, player.streak) = (level, 0);
                player.streak_from = sequence.saturating_add(1);
            }
            if coach != before.coach {
                player.coach = coach;
            }
        });
    }

    fn next_sequence(&mut self) -> u64 {
        self.sequence = self.sequence.saturating_add(1);
        self.sequence
    }

    /// The puts and warnings since the last call, and a notice for the player.
    pub(crate) fn take_effects(&mut self) -> (Vec<Effect>, Option<String>) {
        (std::mem::take(&mut self.values.effects), self.values.notice.take())
    }

    pub(crate) fn answer(&mut self, id: PutId, result: Result<(), String>) {
        self.values.answer(id, result);
    }

    /// Whether the latest change to a game or an analysis is stored.
    pub(crate) fn is_saved(&self, id: Id) -> bool {
        self.values.is_saved(&id.to_string())
    }

    /// Whether its latest put has been answered, and failed.
    pub(crate) fn has_failed(&self, id: Id) -> bool {
        self.values.has_failed(&id.to_string())
    }

    pub(crate) fn can_retry(&self) -> bool {
        self.values.can_retry()
    }

    /// Sends the puts that have failed again.
    pub(crate) fn retry(&mut self) {
        self.values.retry();
    }
}
