//! A game with what files say about it.

use std::time::Duration;

use gomoku_engine::{Game, Outcome};

/// A result that the stones do not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// Who won.
    pub outcome: Outcome,
    /// Why, such as `resignation` or `time`. May be empty.
    pub reason: String,
}

/// A game, its players and its times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The rules and the moves.
    pub game: Game,
    /// Black's and white's names; empty if unknown.
    pub players: [String; 2],
    /// The time each move took, from the first. May be shorter than the game.
    pub times: Vec<Duration>,
    /// The result of a game that did not end on the board.
    pub ruling: Option<Ruling>,
    /// Whether neither a file nor the user has named the rule. No file is then written with its name.
    pub is_rule_assumed: bool,
}

impl Record {
    /// A record of the moves alone.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            players: Default::default(),
            times: Vec::new(),
            ruling: None,
            is_rule_assumed: false,
        }
    }

    /// The result on the board, or else the ruling.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.ruling.as_ref().map(|ruling| ruling.outcome))
    }

    /// Keeps only the first `moves` moves. A game that is cut short has no ruling.
    pub fn truncate(&mut self, moves: usize) {
        while self.game.history().len() > moves {
            self.game.take_back();
            self.ruling = None;
        }
        self.times.truncate(moves);
    }
}
