//! Series with other consoles. A series is kept until another begins while it is finished or
//! has no entry. Its games are stored like any others.

use super::{Store, Values};
use crate::GameState;
use crate::link::{Series, SharedGame};
use crate::save_format::{self, Label, Labelled, SERIES};

pub(super) fn name(series: &Series) -> String {
    format!("{SERIES}/{}.json", series.header.id)
}

pub(super) fn read_all(values: &mut Values) -> Vec<Labelled<Series>> {
    let names = values.list(SERIES, 1).into_iter().filter(|name| name.ends_with(".json"));
    let mut all: Vec<Labelled<Series>> = names.filter_map(|name| values.read(&name)).collect();
    all.sort_by_key(|series| series.label.sequence);
    all
}

impl Store {
    /// Every stored series, the latest saved first.
    pub fn series(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().rev().map(|series| &series.content)
    }

    /// Saves a series under its id. A new one is the current player's.
    pub(crate) fn save_series(&mut self, series: Series) {
        let index = self.series.iter().position(|it| it.content.header.id == series.header.id);
        let owners = match index {
            Some(index) => self.series.remove(index).label.owners,
            None => {
                self.remove_finished_series();
                Some([Some(self.player().id), None])
            }
        };
        let label = Label { sequence: self.next_sequence(), owners, ..Label::default() };
        self.put_series(Labelled { label, content: series });
    }

    pub(super) fn put_series(&mut self, series: Labelled<Series>) {
        self.values.put(&name(&series.content), save_format::encode(&series));
        self.series.push(series);
    }

    fn remove_finished_series(&mut self) {
        for series in std::mem::take(&mut self.series) {
            let last = SharedGame::of(&series.content).ok().map(|shared| shared.state);
            let last =
                last.filter(|state| state.outcome().is_some() || series.content.entries.is_empty());
            match last.map(|state| self.network_game(&state)) {
                Some(Some(id)) => self.values.remove_after(&name(&series.content), &id.to_string()),
                Some(None) => self.values.remove(&name(&series.content)),
                None => self.series.push(series),
            }
        }
    }

    /// Saves the game that a series has reached, in place of what was stored of it.
    pub(crate) fn save_network_game(&mut self, state: &GameState) {
        let id = self.network_game(state);
        if id.is_none() && state.is_blank() {
            return;
        }
        let is_its_series =
            |it: &&Labelled<Series>| Some(it.content.header.id) == state.series.map(|it| it.0);
        let owners = self.series.iter().find(is_its_series).and_then(|it| it.label.owners);
        let owners = owners.unwrap_or([Some(self.player().id), None]);
        self.save_game(&mut GameState { id, owners, ..state.clone() });
    }

    pub(super) fn network_game(&self, state: &GameState) -> Option<super::Id> {
        let mut games = self.headers.iter().filter_map(|(id, it)| Some((*id, it.game.as_ref()?)));
        games.find(|(_, game)| game.series.is_some() && game.series == state.series).map(|it| it.0)
    }

    /// A crash may have come between a series' save and its game's.
    pub(super) fn complete_network_games(&mut self) {
        let last_games = self.series().filter_map(|series| SharedGame::of(series).ok());
        for state in Vec::from_iter(last_games.map(|shared| shared.state)) {
            let stored = self.network_game(&state).and_then(|id| self.game(id));
            let is_behind = |it: GameState| {
                it.outcome().is_none() && (it.game != state.game || state.outcome().is_some())
            };
            if stored.is_some_and(is_behind) {
                self.save_network_game(&state);
            }
        }
    }
}
