//! Series with other consoles. A series is kept until another begins while it is finished or
//! has no entry. Its games are stored like any others.

use super::{Header, Store, Values};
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

    /// Those that the current player may go on with: their own, and those of removed players.
    pub fn own_series(&self) -> impl Iterator<Item = &Series> {
        let is_own = |series: &&Labelled<Series>| {
            let owner = self.profiles.get(series.label.owners.unwrap_or_default()[0]);
            owner.is_none_or(|owner| owner.id == self.player().id)
        };
        self.series.iter().rev().filter(is_own).map(|series| &series.content)
    }

    /// The index of the series in which this game is still to be finished.
    pub(super) fn series_in_play(&self, header: &Header) -> Option<usize> {
        let key = header.game.as_ref().filter(|game| !game.is_over)?.series?;
        let is_at_game =
            |series: &Series| SharedGame::of(series).is_ok_and(|it| it.state.series == Some(key));
        self.series.iter().position(|it| it.content.header.id == key.0 && is_at_game(&it.content))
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
            match last.map(|state| self.network_game(state.series)) {
                Some(Some(id)) => self.values.remove_after(&name(&series.content), &id.to_string()),
                Some(None) => self.values.remove(&name(&series.content)),
                None => self.series.push(series),
            }
        }
    }

    /// Saves the game that a series has reached, in place of what was stored of it unfinished.
    pub(crate) fn save_network_game(&mut self, state: &GameState) {
        let id = self.network_game(state.series);
        // A log that is sent again passes through the game's earlier states.
        let is_finished =
            id.and_then(|id| self.headers[&id].game.as_ref()).is_some_and(|it| it.is_over);
        if is_finished || id.is_none() && state.is_blank() {
            return;
        }
        let is_its_series =
            |it: &&Labelled<Series>| Some(it.content.header.id) == state.series.map(|it| it.0);
        let owners = self.series.iter().find(is_its_series).and_then(|it| it.label.owners);
        let owners = owners.unwrap_or([Some(self.player().id), None]);
        self.save_game(&mut GameState { id, owners, ..state.clone() });
    }

    /// The stored game whose [`GameState::series`] is `key`.
    pub(super) fn network_game(&self, key: Option<(u32, usize)>) -> Option<super::Id> {
        let mut games = self.headers.iter().filter_map(|(id, it)| Some((*id, it.game.as_ref()?)));
        games.find(|(_, game)| key.is_some() && game.series == key).map(|it| it.0)
    }

    /// A crash may have come between a series' save and its game's.
    pub(super) fn complete_network_games(&mut self) {
        let last_games = self.series().filter_map(|series| SharedGame::of(series).ok());
        for state in Vec::from_iter(last_games.map(|shared| shared.state)) {
            let stored = self.network_game(state.series).and_then(|id| self.game(id));
            let is_behind = |it: GameState| {
                it.outcome().is_none() && (it.game != state.game || state.outcome().is_some())
            };
            if stored.is_some_and(is_behind) {
                self.save_network_game(&state);
            }
        }
    }
}
