//! Player profiles.

use std::collections::BTreeSet;

use gomoku_engine::Level;
use serde::{Deserialize, Serialize};

use crate::words;

/// Identifies a player, whatever they are called. A newcomer never gets a removed player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// The player that a console starts with.
    pub const FIRST: Self = Self(1);
}

/// The puzzles and lessons' tasks that have been solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleProgress {
    /// Each is named by its position, so that the set of puzzles can change.
    pub solved: BTreeSet<String>,
}

/// One person. Their [record](crate::Store::record) follows from their games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// What their games know them by.
    pub id: PlayerId,
    /// It is unique. It is empty for the first player until they choose one.
    pub name: String,
    /// The level that they play against.
    pub level: Level,
    /// Whether the coach helps them.
    pub coach: bool,
    /// Their puzzles and lessons.
    pub progress: PuzzleProgress,
    /// The wins, draws and losses that version 2's totals had beyond those of its stored games.
    pub(crate) earlier: [i64; 3],
    /// What the games of version 2 call them.
    pub(crate) former_names: BTreeSet<String>,
    /// Wins in a row against their level, or losses if negative, before the game with the sequence
    /// number `streak_from`. Later games are counted from the store.
    pub(crate) streak: i8,
    pub(crate) streak_from: u64,
}

/// Everybody, and who is playing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profiles {
    /// Empty only until the store has loaded.
    pub players: Vec<Profile>,
    /// An index into them.
    pub current: usize,
    /// Whether they were read from version 2, so that each `earlier` is still a whole record.
    pub(crate) has_totals: bool,
}

impl Profile {
    pub(crate) fn new(id: PlayerId, name: &str) -> Self {
        Self {
            id,
            name: words::name(name),
            level: crate::Settings::default().level,
            coach: false,
            progress: PuzzleProgress::default(),
            earlier: [0; 3],
            former_names: BTreeSet::new(),
            streak: 0,
            streak_from: 0,
        }
    }

    /// What lists call them.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { "Player 1" } else { &self.name }
    }
}

impl Profiles {
    /// The most players.
    pub const MAX: usize = 8;

    /// The player with this id, unless they have been removed.
    pub fn get(&self, id: Option<PlayerId>) -> Option<&Profile> {
        self.players.iter().find(|player| Some(player.id) == id)
    }
}
