//! The game files that the player has added. They are read when they are opened, and never changed.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use gomoku_engine::Rule;
use gomoku_records::{
    Collection, Error, MAX_FILE_MIB, Opened, RuleChoice, Tree, has_game_extension,
};
use serde::{Deserialize, Serialize};

use super::{Id, Store, lies_in};
use crate::save_format::{self, GAMES, READINGS, StoredAsItIs};
use crate::serde_as::Named;
use crate::words;

/// Folders within folders are followed this far.
const MAX_DEPTH: usize = 8;
/// A file is refused if none of this many games opens.
const MAX_TRIED_GAMES: usize = 100;
/// The console's own copies of files that were opened from elsewhere.
const OPENED: &str = "games/opened";

/// How the player wants a file read, where it says nothing or is wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub rule: Option<Named<Rule>>,
    pub encoding: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Readings {
    files: BTreeMap<String, Reading>,
}

impl StoredAsItIs for Readings {
    const IS_INDENTED: bool = true;
}

/// A file that has been read.
pub(crate) struct ImportedFile {
    pub name: String,
    games: Collection,
    rule: Option<Rule>,
}

impl ImportedFile {
    pub fn of(name: &str, bytes: impl io::Read, reading: &Reading) -> Result<Self, String> {
        let encoding = reading.encoding.as_ref().and_then(|label| label.parse().ok());
        let games = Collection::of_stream(bytes, Path::new(name), encoding).map_err(cause)?;
        Ok(Self { name: name.to_owned(), games, rule: reading.rule.map(|rule| rule.0) })
    }

    pub fn count(&self) -> usize {
        self.games.count()
    }

    /// One game, with the file's notes before its own.
    pub fn open(&self, index: usize) -> Result<Opened, String> {
        let choice = RuleChoice { rule: self.rule, ..RuleChoice::default() };
        let mut opened = self.games.open(index, choice).map_err(cause)?;
        let notes = self.games.notes().iter().chain(&opened.notes);
        opened.notes = notes.map(|note| without_options(note)).collect();
        Ok(opened)
    }

    /// The index of the first game that opens, and that game. If none does, why the first does not.
    pub fn open_first(&self) -> Result<(usize, Opened), String> {
        let cause = match self.open(0) {
            Ok(first) => return Ok((0, first)),
            Err(cause) => cause,
        };
        let later =
            (1..self.count().min(MAX_TRIED_GAMES)).find_map(|it| Some((it, self.open(it).ok()?)));
        let (index, mut opened) = later.ok_or_else(|| cause.clone())?;
        opened
            .notes
            .insert(0, format!("this is game {}, as game 1 cannot be read: {cause}", index + 1));
        Ok((index, opened))
    }

    /// Every game that opens as SGF, with a tree in the place of the game that has an index.
    pub fn to_sgf(&self, changed: Option<(usize, Tree)>) -> String {
        let game = |index| match &changed {
            Some((changed, tree)) if *changed == index => Some(tree.to_sgf()),
            _ => Some(self.open(index).ok()?.tree.to_sgf()),
        };
        (0..self.count()).filter_map(game).collect()
    }

    /// A stored file's name as the player knows it.
    pub fn label(name: &str) -> String {
        let rest = [OPENED, GAMES].iter().find_map(|it| name.strip_prefix(it)?.strip_prefix('/'));
        words::one_line(rest.unwrap_or(name))
    }

    /// Whether the console made this copy, and so may delete it.
    pub fn is_copy(name: &str) -> bool {
        lies_in(name, OPENED, 1)
    }
}

fn cause(error: Error) -> String {
    without_options(&error.to_string())
}

/// Replaces the clauses that name the command line's options for the rule and the encoding.
fn without_options(note: &str) -> String {
    const MENU: &str = "the menu of Your games chooses another";
    let clause = |(index, clause): (usize, &str)| match clause.split_once(", and --") {
        Some((start, _)) => format!("{start}, and {MENU}"),
        None if index > 0 && clause.contains("--") => MENU.to_owned(),
        None => clause.to_owned(),
    };
    words::one_line(&Vec::from_iter(note.split("; ").enumerate().map(clause)).join("; "))
}

impl Store {
    /// Their names, in order.
    pub(crate) fn imported(&self) -> Vec<String> {
        let mut names = self.values.list(GAMES, MAX_DEPTH);
        let is_own = |name: &str| Id::of_sgf(name).is_some_and(|id| self.headers.contains_key(&id));
        names.retain(|name| {
            !name.ends_with(".json") && !is_own(name) && has_game_extension(Path::new(name))
        });
        names.sort_unstable();
        names
    }

    /// The size of any stored value, in bytes.
    pub(crate) fn size(&self, name: &str) -> u64 {
        self.values.stamp(name).map_or(0, |stamp| stamp.size)
    }

    pub(crate) fn read_imported(&self, name: &str) -> Result<ImportedFile, String> {
        let bytes = self.values.get(name).map_err(|error| error.to_string())?;
        ImportedFile::of(name, bytes, &self.reading(name))
    }

    pub(crate) fn reading(&self, name: &str) -> Reading {
        self.readings.files.get(name).cloned().unwrap_or_default()
    }

    pub(crate) fn set_reading(&mut self, name: &str, reading: Reading) {
        self.readings.files.insert(name.to_owned(), reading);
        self.readings.files.retain(|_, reading| *reading != Reading::default());
        self.values.put(READINGS, save_format::encode(&self.readings));
    }

    /// Keeps one copy of a file from elsewhere, and returns its name. None if it is too large.
    pub(crate) fn import(&mut self, name: &str, bytes: &[u8]) -> Option<String> {
        if bytes.len() as u64 > MAX_FILE_MIB << 20 {
            return None;
        }
        let name = name.replace(['/', '\\'], "-");
        let known = name.rsplit_once('.').filter(|_| has_game_extension(Path::new(&name)));
        let (stem, extension) = known.unwrap_or((&name, "txt"));
        for number in 1.. {
            let suffix = if number == 1 { String::new() } else { format!(" ({number})") };
            let copy = format!("{OPENED}/{stem}{suffix}.{extension}");
            match self.values.bytes(&copy) {
                Ok(stored) if stored == bytes => {}
                _ if self.values.stamp(&copy).is_some() || self.was_deleted(&copy) => continue,
                _ => self.values.put(&copy, bytes),
            }
            return Some(copy);
        }
        None
    }

    pub(crate) fn delete_copy(&mut self, name: &str) -> io::Result<()> {
        self.delete_values(ImportedFile::label(name), None, &[name.to_owned()])
    }
}
