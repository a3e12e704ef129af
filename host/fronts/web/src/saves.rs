//! What the console remembers, on the [shelf](crate::shelf).

use std::collections::BTreeSet;

use gomoku_console::stored::{self, StoredError};
use gomoku_console::{Contest, Filed, Keep, Memory};
use gomoku_records::Collection;
use gomoku_train::Trainee;
use serde::{Serialize, de::DeserializeOwned};

use crate::shelf;

const SETTINGS: &str = "settings.json";
const PROGRESS: &str = "puzzles.json";
const PLAYERS: &str = "players.json";
const UNFINISHED: &str = "game.json";
const GAMES: &str = "games/";

#[derive(Default)]
pub struct Saves {
    /// Those from a newer version, which must not be written.
    newer: BTreeSet<String>,
    /// Something to tell the player.
    pub notice: Option<String>,
}

impl Saves {
    pub fn load(&mut self) -> Memory {
        let is_trained =
            |it: &String| it.starts_with(shelf::TRAINEES) && it.ends_with(Trainee::WEIGHTS);
        let mut memory = Memory {
            played: games(".json").iter().filter_map(|name| self.read(name)).collect(),
            unfinished: self.read(UNFINISHED).filter(|it: &Contest| it.outcome().is_none()),
            settings: self.read(SETTINGS).unwrap_or_default(),
            progress: self.read(PROGRESS).unwrap_or_default(),
            trained: shelf::names().iter().any(is_trained),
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
                let last = games(".json").pop();
                let number = last.and_then(|it| it[GAMES.len()..].split('.').next()?.parse().ok());
                let name = format!("{GAMES}{:06}.json", number.unwrap_or(0_u64) + 1);
                self.write(&name, Some(contest));
                self.write(UNFINISHED, None::<&Contest>);
            }
            Keep::Analysis(sgf) => {
                let name = free_name(|number| format!("{GAMES}analysis-{number}.sgf"));
                shelf::write(&name, Some(sgf));
                self.notice = Some(format!("Saved in Your games as {}.", &name[GAMES.len()..]));
            }
            Keep::Series(_) | Keep::Shared(_) => {}
        }
    }

    /// The analyses that were saved.
    pub fn analyses(&mut self) -> Vec<Filed> {
        let mut analyses = Vec::new();
        for name in games(".sgf") {
            let file = Collection::of_text(&shelf::read(&name).unwrap_or_default());
            let name = &name[GAMES.len()..];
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

/// The names of the games with this extension, in order.
fn games(extension: &str) -> Vec<String> {
    let mut names = shelf::names();
    names.retain(|name| name.starts_with(GAMES) && name.ends_with(extension));
    names.sort();
    names
}

fn free_name(name: impl Fn(u32) -> String) -> String {
    (1..).map(name).find(|name| shelf::read(name).is_none()).expect("the numbers do not end")
}
