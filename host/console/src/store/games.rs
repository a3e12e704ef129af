//! Saving and reading games.

use super::{Header, Id, Store};
use crate::GameState;
use crate::save_format::{self, Label, Labelled};

/// A crash or a failed write can have cost only the latest games their copies.
const RECENT_GAMES: usize = 8;

impl Store {
    /// Saves a game under its id, which it is given now if it has none.
    pub(crate) fn save_game(&mut self, state: &mut GameState) {
        let previous = self.latest(|header| header.game.is_some());
        let id = *state.id.get_or_insert_with(|| self.free_id(Id::game));
        let label = self.headers.get(&id).map(|it| it.label.clone()).unwrap_or_default();
        let label = Label { sequence: self.next_sequence(), owners: Some(state.owners), ..label };
        self.put_game(id, Labelled { label, content: state.clone() });
        if state.outcome().is_some() {
            self.put_copy(id, state);
        } else if self.copies.remove(&id) {
            self.values.remove(&id.sgf_name());
        }
        previous.filter(|&previous| previous != id).into_iter().for_each(|it| self.ensure_copy(it));
    }

    pub(super) fn put_game(&mut self, id: Id, game: Labelled<GameState>) {
        self.values.put(&id.to_string(), save_format::encode(&game));
        self.headers.insert(id, Header::of_game(&game));
    }

    /// Reads a game, with its players' present names.
    pub fn game(&mut self, id: Id) -> Option<GameState> {
        let owners = self.headers.get(&id)?.owners();
        let Some(Labelled { content, .. }) = self.values.read(&id.to_string()) else {
            self.headers.remove(&id);
            return None;
        };
        let mut state = GameState { id: Some(id), owners, ..content };
        self.name_owners(&mut state);
        Some(state)
    }

    /// The game that Continue goes on with: the current player's latest at this console alone, unless
    /// it is over.
    pub fn unfinished(&mut self) -> Option<GameState> {
        let player = self.player().id;
        let id = self.latest(|header| {
            let is_local = header.game.as_ref().is_some_and(|game| game.series.is_none());
            is_local && header.seat_of(player).is_some() && header.label.sequence > 0
        })?;
        self.game(id).filter(|state| state.outcome().is_none())
    }

    fn latest(&self, is_wanted: impl Fn(&Header) -> bool) -> Option<Id> {
        let wanted = self.headers.iter().filter(|(_, header)| is_wanted(header));
        wanted.max_by_key(|(_, header)| header.label.sequence).map(|(&id, _)| id)
    }

    /// Every game but the latest unfinished one has a copy in SGF, for other programs.
    pub(super) fn complete_copies(&mut self) {
        let recent = self.newest_first(|header| header.game.is_some());
        for (age, id) in recent.into_iter().take(RECENT_GAMES).enumerate() {
            let game = self.headers.get(&id).and_then(|header| header.game.as_ref());
            if age > 0 || game.is_some_and(|game| game.is_over) {
                self.ensure_copy(id);
            }
        }
    }

    fn ensure_copy(&mut self, id: Id) {
        if !self.copies.contains(&id) {
            self.game(id).iter().for_each(|state| self.put_copy(id, state));
        }
    }

    fn put_copy(&mut self, id: Id, state: &GameState) {
        self.copies.insert(id);
        self.values.put(&id.sgf_name(), state.tree().to_sgf());
    }
}
