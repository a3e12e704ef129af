//! The player's folder: settings, the game in progress, past games, puzzles and trainees.
//!
//! Once the folder is locked, nothing here stops play. Trouble becomes a warning, on standard error
//! and on the screen.
//!
//! The game in progress is in a slot: `game.json`, or `game-2.json` and so on while that one holds
//! something that could be neither read nor moved. A game joins the list by a rename of its slot,
//! so it is always in exactly one of the two places.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fmt::Display};

use anyhow::Result;
use gomoku_console::stored::{
    self, GAMES, PLAYERS, PROGRESS, SERIES, SETTINGS, StoredError, TRAINEES, UNFINISHED,
};
use gomoku_console::{Contest, Keep, Memory, Trainee};
use gomoku_files::Lock;
use serde::de::DeserializeOwned;

use crate::say;

const WEIGHTS: &str = gomoku_train::Trainee::WEIGHTS;

/// No kept file comes near this size; a larger one counts as damaged.
const MOST_MIB: u64 = 1;

pub struct Store {
    home: PathBuf,
    /// None if the folder cannot be written.
    _lock: Option<Lock>,
    /// The number of the slot that the game in progress is saved in, from 1.
    slot: u32,
    /// Files that could not be used and stay where they are, and so must not be written.
    stuck: HashSet<PathBuf>,
    /// Whether the last write failed. One warning serves until a write succeeds.
    failing: bool,
    notice: Option<String>,
}

impl Store {
    /// The folder that `GOMOKU_HOME` names, or else the platform's usual one.
    pub fn home() -> PathBuf {
        let named = env::var_os("GOMOKU_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        named.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("gomoku"))
    }

    /// Takes the folder, unless another console has it.
    pub fn open(home: PathBuf) -> Result<Self> {
        let lock = match Lock::folder(&home) {
            Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                anyhow::bail!("{error}; close that one, or set GOMOKU_HOME to another folder")
            }
            lock => lock.ok(),
        };
        Ok(Self { home, _lock: lock, slot: 1, stuck: HashSet::new(), failing: false, notice: None })
    }

    /// Whether `path` is one of the files that a console keeps in `home`.
    pub fn keeps(home: &Path, path: &Path) -> bool {
        let own = entries(home).filter(|file| {
            slot_of(file).is_some()
                || [SETTINGS, PROGRESS, PLAYERS, SERIES, Lock::FILE]
                    .iter()
                    .any(|it| file.ends_with(it))
        });
        let trainees = entries(&home.join(TRAINEES)).flat_map(|folder| entries(&folder));
        let mut kept = own.chain(entries(&home.join(GAMES))).chain(trainees);
        kept.any(|file| gomoku_files::is_same_file(&file, path))
    }

    pub fn training(&self) -> PathBuf {
        self.home.join(TRAINEES)
    }

    pub fn games(&self) -> PathBuf {
        self.home.join(GAMES)
    }

    pub fn trainee(&self) -> Trainee {
        let training = self.training();
        Box::new(move |rules| {
            let folder = training.join(gomoku_train::Trainee(rules).folder());
            gomoku_train::read_weights(&folder.join(WEIGHTS)).ok()
        })
    }

    /// Everything that earlier runs kept.
    pub fn load(&mut self) -> Memory {
        let mut saves: Vec<(u32, Contest)> = (self.slots().into_iter())
            .filter_map(|slot| Some((slot, self.read(&self.slot_path(slot))?)))
            .collect();
        let unfinished = saves.pop_if(|(_, contest)| contest.outcome().is_none());
        saves.retain(|(slot, contest)| self.shelve(*slot, contest).is_err());
        self.slot = unfinished.as_ref().map_or_else(|| self.free_slot(), |(slot, _)| *slot);
        let games =
            self.game_numbers().into_iter().filter_map(|number| self.read(&self.game_path(number)));
        let mut memory = Memory {
            played: games.chain(saves.into_iter().map(|(_, contest)| contest)).collect(),
            unfinished: unfinished.map(|(_, contest)| contest),
            settings: self.read(&self.home.join(SETTINGS)).unwrap_or_default(),
            progress: self.read(&self.home.join(PROGRESS)).unwrap_or_default(),
            trained: entries(&self.training()).any(|folder| folder.join(WEIGHTS).exists()),
            roster: self.read(&self.home.join(PLAYERS)).unwrap_or_default(),
            series: self.read(&self.home.join(SERIES)),
        };
        memory.seat_player();
        memory
    }

    /// Returns once `keep` would survive a power cut, or has failed with a warning.
    pub fn keep(&mut self, keep: &Keep) {
        let slot = self.slot_path(self.slot);
        let result = match keep {
            Keep::Settings(settings) => self.replace(&self.home.join(SETTINGS), settings),
            Keep::Progress(progress) => self.replace(&self.home.join(PROGRESS), progress),
            Keep::Unfinished(Some(contest)) => self.replace(&slot, contest),
            // Unless it had no stones, a game that ends has left its slot for the list.
            Keep::Unfinished(None) if !slot.exists() => return,
            Keep::Unfinished(None) => fs::remove_file(slot).and_then(|()| sync(&self.home)),
            Keep::Roster(roster) => self.replace(&self.home.join(PLAYERS), roster),
            Keep::Series(series) => self.replace(&self.home.join(SERIES), series),
            Keep::Shared(contest) => {
                self.list(contest, |path| gomoku_files::create(path, stored::encode(contest)))
            }
            Keep::Analysis(sgf) => self.add_analysis(sgf),
            Keep::Played(contest) => {
                let shelved =
                    self.replace(&slot, contest).and_then(|()| self.shelve(self.slot, contest));
                self.slot = self.free_slot();
                shelved
            }
        };
        let was_failing = std::mem::replace(&mut self.failing, result.is_err());
        if let Some(error) = result.err().filter(|_| !was_failing) {
            let detail = format!("{}: {error}", self.home.display());
            let is_ours = error.kind() == ErrorKind::Other;
            let cause = if is_ours { error.to_string() } else { error.kind().to_string() };
            self.warn(&format!("Cannot save: {cause}. Play goes on."), Some(&detail));
        }
    }

    /// Says `text` on the screen, and with its `detail` on standard error.
    pub fn warn(&mut self, text: &str, detail: Option<&dyn Display>) {
        let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
        say(format_args!("warning: {text}{detail}"));
        self.notice.get_or_insert_with(|| text.to_owned());
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn read<T: DeserializeOwned>(&mut self, path: &Path) -> Option<T> {
        match gomoku_files::read(path, MOST_MIB).map(|text| stored::decode(&text)) {
            Ok(Ok(content)) => return Some(content),
            Ok(Err(error @ StoredError::Newer(_))) => {
                self.leave(path, "is from a newer version", &error);
            }
            Ok(Err(error)) => self.set_aside(path, &error),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => {}
                ErrorKind::FileTooLarge => self.set_aside(path, &error),
                _ => self.leave(path, "cannot be read", &error),
            },
        }
        None
    }

    fn leave(&mut self, path: &Path, trouble: &str, cause: &dyn Display) {
        self.stuck.insert(path.to_owned());
        let detail = format!("{}: {cause}", path.display());
        self.warn(&format!("{} {trouble}, and was left as it is.", name(path)), Some(&detail));
    }

    fn set_aside(&mut self, path: &Path, cause: &dyn Display) {
        let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
        let aside = names.find(|aside| !aside.exists()).expect("the numbers do not end");
        if gomoku_files::relocate(path, &aside).is_err() {
            return self.leave(path, "is damaged", cause);
        }
        let text = format!("{} is damaged, and was set aside as {}.", name(path), name(&aside));
        self.warn(&text, Some(&format!("{}: {cause}", path.display())));
    }

    fn replace(&self, path: &Path, content: &impl serde::Serialize) -> io::Result<()> {
        if self.stuck.contains(path) {
            return Err(io::Error::other(format!("{} is left as it is", name(path))));
        }
        fs::create_dir_all(&self.home)?;
        gomoku_files::replace(path, stored::encode(content))?;
        sync(&self.home)
    }

    fn add_analysis(&mut self, sgf: &str) -> io::Result<()> {
        // Each attempt is a request of the player's, so each failure is told.
        self.failing = false;
        fs::create_dir_all(self.games())?;
        let mut paths = (1..).map(|number| self.games().join(stored::analysis_name(number)));
        let path =
            paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers do not end");
        gomoku_files::create(&path, sgf)?;
        self.sync_games()?;
        self.notice.get_or_insert_with(|| format!("Saved in Your games as {}.", name(&path)));
        Ok(())
    }

    /// Moves the game in `slot` to the list.
    fn shelve(&self, slot: u32, contest: &Contest) -> io::Result<()> {
        self.list(contest, |path| gomoku_files::relocate(&self.slot_path(slot), path))
    }

    /// Has `put` make the list's next file, and adds a copy in SGF for other programs.
    fn list(&self, contest: &Contest, put: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let path = self.game_path(self.game_numbers().last().map_or(1, |it| it.saturating_add(1)));
        fs::create_dir_all(self.games())?;
        put(&path)?;
        let copy = path.with_extension("sgf");
        if let Err(error) = gomoku_files::create(&copy, contest.tree().to_sgf()) {
            say(format_args!("warning: the game is kept, but {} is not: {error}", copy.display()));
        }
        self.sync_games()
    }

    /// The folder above holds the list's own name, and the slot that a game has left.
    fn sync_games(&self) -> io::Result<()> {
        sync(&self.games()).and_then(|()| sync(&self.home))
    }

    fn slot_path(&self, slot: u32) -> PathBuf {
        self.home.join(if slot == 1 { UNFINISHED.to_owned() } else { format!("game-{slot}.json") })
    }

    fn slots(&self) -> BTreeSet<u32> {
        // By name too, for a folder that cannot be listed.
        let first = self.slot_path(1).symlink_metadata().ok().map(|_| 1);
        entries(&self.home).filter_map(|path| slot_of(&path)).chain(first).collect()
    }

    /// The slot after the last that holds anything.
    fn free_slot(&self) -> u32 {
        self.slots().last().map_or(1, |last| last.saturating_add(1))
    }

    fn game_path(&self, number: u32) -> PathBuf {
        self.games().join(format!("{number:04}.json"))
    }

    fn game_numbers(&self) -> BTreeSet<u32> {
        entries(&self.games()).filter_map(|path| number_of(&path)).collect()
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn slot_of(path: &Path) -> Option<u32> {
    match name(path).strip_prefix("game")?.strip_suffix(".json")? {
        "" => Some(1),
        number => number.strip_prefix('-')?.parse().ok(),
    }
}

fn number_of(path: &Path) -> Option<u32> {
    path.file_stem()?.to_str()?.parse().ok()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Makes a folder's names survive a power cut. Windows and some file systems cannot be asked to.
fn sync(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}
