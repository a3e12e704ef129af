//! The console's saved data, in the browser's [storage](crate::storage).

use std::collections::BTreeSet;
use std::path::Path;

use gomoku_console::save_format::{
    self, DecodeError, GAMES, ReadFile, Stored, TRAINEES, UNFINISHED,
};
use gomoku_console::{GameState, ImportedGame, Save, SavedData};
use gomoku_records::Collection;
use gomoku_train::Trainee;

use crate::storage;

#[derive(Default)]
pub struct Saves {
    /// The files from a newer version, which must not be written.
    newer: BTreeSet<String>,
    /// Something to tell the player.
    pub notice: Option<String>,
}

impl Saves {
    pub fn load(&mut self) -> SavedData {
        let played = names(GAMES, ".json").iter().filter_map(|name| self.read(name)).collect();
        let unfinished = self.read(UNFINISHED).filter(|it: &GameState| it.outcome().is_none());
        SavedData::load(played, unfinished, !names(TRAINEES, Trainee::WEIGHTS).is_empty(), self)
    }

    /// The writes of one update are stored in one transaction.
    pub fn save(&mut self, save: &Save) {
        match save {
            Save::Unfinished(state) => {
                self.write(UNFINISHED, state.as_ref().map(save_format::encode))
            }
            Save::Played(state) => {
                let last = names(GAMES, ".json").pop();
                let number = last.and_then(|it| file_name(&it).split('.').next()?.parse().ok());
                let name = format!("{GAMES}/{:06}.json", number.unwrap_or(0_u64) + 1);
                self.write(&name, Some(save_format::encode(state)));
                self.write(UNFINISHED, None);
            }
            Save::Analysis(sgf) => {
                let name =
                    free_name(|number| format!("{GAMES}/{}", save_format::analysis_name(number)));
                storage::write(&name, Some(sgf));
                self.notice = Some(format!("Saved in Your games as {}.", file_name(&name)));
            }
            _ => {
                save.single_file().into_iter().for_each(|(name, text)| self.write(name, Some(text)))
            }
        }
    }

    /// The analyses that were saved.
    pub fn analyses(&mut self) -> Vec<ImportedGame> {
        let mut analyses = Vec::new();
        for name in names(GAMES, ".sgf") {
            let file = Collection::of_text(&storage::read(&name).unwrap_or_default());
            let name = file_name(&name);
            if let Err(error) =
                file.and_then(|file| ImportedGame::import(&file, name, &mut analyses))
            {
                self.notice = Some(format!("Not all is listed of {name}: {error}."));
            }
        }
        analyses
    }

    fn write(&self, name: &str, text: Option<String>) {
        if !self.newer.contains(name) {
            storage::write(name, text.as_deref());
        }
    }
}

impl ReadFile for Saves {
    fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        let text = storage::read(name)?;
        self.notice = Some(match save_format::decode(&text) {
            Ok(content) => return Some(content),
            Err(DecodeError::Newer(_)) => {
                self.newer.insert(name.to_owned());
                format!("{name} is from a newer version, and was left as it is.")
            }
            Err(_) => {
                storage::write(
                    &free_name(|number| format!("{name}.damaged-{number}")),
                    Some(&text),
                );
                storage::write(name, None);
                format!("{name} is damaged, and was set aside.")
            }
        });
        None
    }
}

/// The names under `folder` that have this `ending`, in order.
fn names(folder: &str, ending: &str) -> Vec<String> {
    let mut names = storage::names();
    names.retain(|name| Path::new(name).starts_with(folder) && name.ends_with(ending));
    names.sort();
    names
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn free_name(name: impl Fn(u32) -> String) -> String {
    (1..).map(name).find(|name| storage::read(name).is_none()).expect("the numbers do not end")
}
