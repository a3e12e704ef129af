//! What was on the screen when the last run ended, if it was more than a stored game.

use gomoku_engine::Game;
use serde::{Deserialize, Serialize};

use super::{Id, Store};
use crate::save_format::{self, PLACE, StoredAsItIs};
use crate::serde_as::{self, Named};
use crate::{GameState, PlayerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum Place {
    /// A game that is stored under its id.
    Game,
    /// A game in which nothing has happened, and its owners.
    NewGame(#[serde(with = "save_format::nested")] Box<GameState>, [Option<PlayerId>; 2]),
    Analysis(Named<Id>, Bookmark),
    Puzzle {
        index: usize,
        #[serde(with = "serde_as::game")]
        game: Game,
        /// The moves that the win still took after each defence.
        remaining: Vec<Option<usize>>,
    },
    /// Its index, and the task's.
    Lesson(usize, usize),
}

/// A position in an analysis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// The child to take at each node, from the root.
    pub path: Vec<usize>,
    /// The diagram that is being set up there.
    pub diagram: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct PlaceFile {
    pub owner: PlayerId,
    place: Place,
}

impl StoredAsItIs for PlaceFile {
    const IS_INDENTED: bool = false;
}

impl Store {
    /// The current player's place, unless it is in an analysis that has been deleted.
    pub(crate) fn place(&self) -> Option<&Place> {
        let place = &self.place.as_ref().filter(|it| it.owner == self.player().id)?.place;
        match place {
            Place::Analysis(Named(id), _) => self.header(*id).map(|_| place),
            _ => Some(place),
        }
    }

    pub(crate) fn set_place(&mut self, place: Option<Place>) {
        let (owner, place) = (self.player().id, place.filter(|place| *place != Place::Game));
        let file = place.map(|place| PlaceFile { owner, place });
        match &file {
            _ if file == self.place => {}
            Some(file) => self.values.put(PLACE, save_format::encode(file)),
            None => self.values.remove(PLACE),
        }
        self.place = file;
    }
}
