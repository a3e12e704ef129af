//! What the console remembers, on the [shelf](crate::shelf).

use std::collections::BTreeSet;
use std::path::Path;

use gomoku_console::stored::{
    self, GAMES, PLAYERS, PROGRESS, SETTINGS, StoredError, TRAINEES, UNFINISHED,
};
use gomoku_console::{Contest, Filed, Keep, Memory};
use gomoku_records::Collection;
use gomoku_train::Trainee;
use serde::{Serialize, de::DeserializeOwned};

use crate::shelf;

#[derive(Default)]
pub struct Saves {
    /// Those from a newer version, which must not be written.
    newer: BTreeSet<String>,
    /// Something to tell the player.
    pub notice: Option<String>,
}

impl Saves {
    pub fn load(&mut self) -> Memory {
        let mut memory = Memory {
            played: names(GAMES, ".json").iter().filter_map(|name| self.read(name)).collect(),
            unfinished: self.read(UNFINISHED).filter(|it: &Contest| it.outcome().is_none()),
            settings: self.read(SETTINGS).unwrap_or_default(),
            progress: self.read(PROGRESS).unwrap_or_default(),
            trained: !names(TRAINEES, Trainee::WEIGHTS).is_empty(),
            roster: self.read(PLAYERS).unwrap_or_default(),
            series: None,
        };
        memory.seat_player();
        memory
    }

    /// The shelf stores the writes of one turn together or not at all.
    pub fn keep(&mut self, keep: &Keep) {
        match keep {
            Keep::Settings(settings) => self.write(SETTINGS, Some(settings)),
            Keep::Progress(progress) => self.write(PROGRESS, Some(progress)),
            Keep::Roster(roster) => self.write(PLAYERS, Some(roster)),
            Keep::Unfinished(contest) => self.write(UNFINISHED, contest.as_ref()),
            Keep::Played(contest) => {
                let last = names(GAMES, ".json").pop();
                let number = last.and_then(|it| file_name(&it).split('.').next()?.parse().ok());
                let name = format!("{GAMES}/{:06}.json", number.unwrap_or(0_u64) + 1);
                self.write(&name, Some(contest));
                self.write(UNFINISHED, None::<&Contest>);
            }
            Keep::Analysis(sgf) => {
                let name = free_name(|number| format!("{GAMES}/{}", stored::analysis_name(number)));
                shelf::write(&name, Some(sgf));
                self.notice = Some(format!("Saved in Your games as {}.", file_name(&name)));
            }
            Keep::Series(_) | Keep::Shared(_) => {}
        }
    }

    /// The analyses that were saved.
    pub fn analyses(&mut self) -> Vec<Filed> {
        let mut analyses = Vec::new();
        for name in names(GAMES, ".sgf") {
            let file = Collection::of_text(&shelf::read(&name).unwrap_or_default());
            let name = file_name(&name);
            if let Err(error) = file.and_then(|file| Filed::gather(&file, name, &mut analyses)) {
                self.notice = Some(format!("Not all is listed of {name}: {error}."));
            }
        }
        analyses
    }

    fn read<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let text = shelf::read(name)?;
        self.notice = Some(match stored::decode(&text) {
            Ok(content) => return Some(content),
            Err(StoredError::Newer(_)) => {
                self.newer.insert(name.to_owned());
                format!("{name} is from a newer version, and was left as it is.")
            }
            Err(_) => {
                shelf::write(&free_name(|number| format!("{name}.damaged-{number}")), Some(&text));
                shelf::write(name, None);
                format!("{name} is damaged, and was set aside.")
            }
        });
        None
    }

    fn write(&self, name: &str, content: Option<&impl Serialize>) {
        if !self.newer.contains(name) {
            shelf::write(name, content.map(stored::encode).as_deref());
        }
    }
}

/// The names under `folder` that have this `ending`, in order.
fn names(folder: &str, ending: &str) -> Vec<String> {
    let mut names = shelf::names();
    names.retain(|name| Path::new(name).starts_with(folder) && name.ends_with(ending));
    names.sort();
    names
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn free_name(name: impl Fn(u32) -> String) -> String {
    (1..).map(name).find(|name| shelf::read(name).is_none()).expect("the numbers do not end")
}
