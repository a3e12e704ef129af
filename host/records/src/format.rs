//! The formats that are written, and what each can hold.

use std::path::Path;

use gomoku_engine::{Rule, Rules};

use crate::{Record, Tree, piskvork};

/// Whether `path` ends like a file in one of the formats that are read.
pub fn has_game_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let known = ["sgf", "psq", "rec", "lib", "xml", "rif", "sav", "pos", "txt", "pgn"];
    known.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// Smart Game Format.
    Sgf,
    /// Moves run together, as in `h8i9`.
    Position,
}

impl Record {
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
            Format::Psq if self.is_rule_assumed && rules.rule() != Rule::default() => false,
            Format::Psq => rules.win() == Rules::default().win(),
            Format::Sgf => true,
            Format::Position => rules == Rules::default(),
        }
    }
}
