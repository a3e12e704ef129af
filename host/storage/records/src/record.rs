//! A game with what files say about it.

use std::time::Duration;

use gomoku_engine::{Game, Outcome, Rules};

use crate::{Format, Tree, piskvork};

/// A result that the stones do not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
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
    pub verdict: Option<Verdict>,
}

impl Record {
    /// A record of the moves alone.
    pub fn new(game: Game) -> Self {
        Self { game, players: Default::default(), times: Vec::new(), verdict: None }
    }

    /// The result on the board, or else the verdict.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.verdict.as_ref().map(|verdict| verdict.outcome))
    }

    /// Keeps only the first `moves` moves. A game that is cut short has no verdict.
    pub fn truncate(&mut self, moves: usize) {
        while self.game.history().len() > moves {
            self.game.take_back();
            self.verdict = None;
        }
        self.times.truncate(moves);
    }

    /// The contents of a file. SGF texts may be joined into one file of many games. A game that
    /// the format [cannot hold](Record::fits) is written as position text.
    pub fn to_text(&self, format: Format) -> String {
        let position = || format!("{}\n", self.game);
        match format {
            Format::Psq => piskvork::write_psq(self).unwrap_or_else(position),
            Format::Sgf => Tree::from(self).to_sgf(),
            Format::Position => position(),
        }
    }

    /// Whether `format` can hold the position. A `.psq` has only moves that alternate from black.
    pub fn fits(&self, format: Format) -> bool {
        format != Format::Psq || piskvork::alternating(&self.game).is_some()
    }

    /// Whether a file in `format` reads back under this game's rules with no options given.
    pub fn rules_survive(&self, format: Format) -> bool {
        let rules = self.game.rules();
        match format {
            Format::Psq => rules.win() == Rules::default().win(),
            Format::Sgf => true,
            Format::Position => rules == Rules::default(),
        }
    }
}

/// What came of reading a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// What was left out or assumed, in sentences for the user.
    pub notes: Vec<String>,
}
