//! The player's folder: settings, the game in progress, past games, puzzles and trainees.
//!
//! Once the folder is locked, nothing here stops play. Trouble becomes a warning, on standard error
//! and on the screen.
//!
//! The game in progress is in a slot: `game.json`, or `game-2.json` and so on while that one holds
//! something that could be neither read nor moved. A game joins the list by a rename of its slot,
//! so it is always in exactly one of the two places. One that `games/` cannot take stays in its slot, and joins
//! the list in a later run. Demos, puzzles in progress and second tries from a review are not saved.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fmt::Display};

use anyhow::Result;
use gomoku_console::save_format::{
    self, DecodeError, GAMES, ReadFile, SINGLE_FILES, Stored, TRAINEES, UNFINISHED,
};
use gomoku_console::{GameState, Save, SavedData};
use gomoku_files::Lock;
use gomoku_train::Trainee;

use super::UserFolder;
use crate::say;

/// No kept file comes near this size; a larger one counts as damaged.
const MAX_MIB: u64 = 1;

pub struct Store {
    home: PathBuf,
    /// None if the folder cannot be written.
    _lock: Option<Lock>,
    /// The number of the slot that the game in progress is saved in, from 1.
    slot: u32,
    /// Files that could not be used and stay where they are, and so must not be written.
    protected: HashSet<PathBuf>,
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
        Ok(Self {
            home,
            _lock: lock,
            slot: 1,
            protected: HashSet::new(),
            failing: false,
            notice: None,
        })
    }

    /// Whether `path` is one of the files that a console keeps in `home`.
    pub fn is_own_file(home: &Path, path: &Path) -> bool {
        let is_named =
            |file: &Path| SINGLE_FILES.iter().chain([&Lock::FILE]).any(|it| file.ends_with(it));
        let own = entries(home).filter(|file| slot_of(file).is_some() || is_named(file));
        let trainees = entries(&home.join(TRAINEES)).flat_map(|folder| entries(&folder));
        let mut kept = own.chain(entries(&home.join(GAMES))).chain(trainees);
        kept.any(|file| gomoku_files::is_same_file(&file, path))
    }

    pub fn user_folder(&self) -> UserFolder {
        UserFolder(self.home.clone())
    }

    fn games(&self) -> PathBuf {
        self.home.join(GAMES)
    }

    /// Everything that earlier runs kept.
    pub fn load(&mut self) -> SavedData {
        let mut saves: Vec<(u32, GameState)> = (self.slots().into_iter())
            .filter_map(|slot| Some((slot, self.read_path(&self.slot_path(slot))?)))
            .collect();
        let unfinished = saves.pop_if(|(_, state)| state.outcome().is_none());
        saves.retain(|(slot, state)| self.move_to_list(*slot, state).is_err());
        self.slot = unfinished.as_ref().map_or_else(|| self.free_slot(), |(slot, _)| *slot);
        let games = self
            .game_numbers()
            .into_iter()
            .filter_map(|number| self.read_path(&self.game_path(number)));
        let played = games.chain(saves.into_iter().map(|(_, state)| state)).collect();
        let trained =
            entries(&self.home.join(TRAINEES)).any(|folder| folder.join(Trainee::WEIGHTS).exists());
        SavedData::load(played, unfinished.map(|(_, state)| state), trained, self)
    }

    /// Returns once `save` would survive a power cut, or has failed with a warning.
    pub fn save(&mut self, save: &Save) {
        let slot = self.slot_path(self.slot);
        let result = match save {
            Save::Unfinished(Some(state)) => self.replace(&slot, save_format::encode(state)),
            // Unless it had no stones, a game that ends has left its slot for the list.
            Save::Unfinished(None) if !slot.exists() => return,
            Save::Unfinished(None) => fs::remove_file(slot).and_then(|()| sync(&self.home)),
            Save::NetworkGame(state) => {
                self.list(state, |path| gomoku_files::create(path, save_format::encode(state)))
            }
            Save::Analysis(sgf) => self.add_analysis(sgf),
            Save::Played(state) => {
                let moved = self
                    .replace(&slot, save_format::encode(state))
                    .and_then(|()| self.move_to_list(self.slot, state));
                self.slot = self.free_slot();
                moved
            }
            _ => save
                .single_file()
                .map_or(Ok(()), |(name, text)| self.replace(&self.home.join(name), text)),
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

    fn read_path<T: Stored>(&mut self, path: &Path) -> Option<T> {
        match gomoku_files::read(path, MAX_MIB).map(|text| save_format::decode(&text)) {
            Ok(Ok(content)) => return Some(content),
            Ok(Err(error @ DecodeError::Newer(_))) => {
                self.protect(path, "is from a newer version", &error);
            }
            Ok(Err(error)) => self.set_aside(path, &error),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => {}
                ErrorKind::FileTooLarge => self.set_aside(path, &error),
                _ => self.protect(path, "cannot be read", &error),
            },
        }
        None
    }

    fn protect(&mut self, path: &Path, problem: &str, cause: &dyn Display) {
        self.protected.insert(path.to_owned());
        let detail = format!("{}: {cause}", path.display());
        self.warn(&format!("{} {problem}, and was left as it is.", name(path)), Some(&detail));
    }

    fn set_aside(&mut self, path: &Path, cause: &dyn Display) {
        let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
        let aside = names.find(|aside| !aside.exists()).expect("the numbers do not end");
        if gomoku_files::relocate(path, &aside).is_err() {
            return self.protect(path, "is damaged", cause);
        }
        let text = format!("{} is damaged, and was set aside as {}.", name(path), name(&aside));
        self.warn(&text, Some(&format!("{}: {cause}", path.display())));
    }

    fn replace(&self, path: &Path, text: String) -> io::Result<()> {
        if self.protected.contains(path) {
            return Err(io::Error::other(format!("{} is left as it is", name(path))));
        }
        fs::create_dir_all(&self.home)?;
        gomoku_files::replace(path, text)?;
        sync(&self.home)
    }

    fn add_analysis(&mut self, sgf: &str) -> io::Result<()> {
        // Each attempt is a request of the player's, so each failure is told.
        self.failing = false;
        fs::create_dir_all(self.games())?;
        let mut paths = (1..).map(|number| self.games().join(save_format::analysis_name(number)));
        let path =
            paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers do not end");
        gomoku_files::create(&path, sgf)?;
        self.sync_games()?;
        self.notice.get_or_insert_with(|| format!("Saved in Your games as {}.", name(&path)));
        Ok(())
    }

    /// Moves the game in `slot` to the list.
    fn move_to_list(&self, slot: u32, state: &GameState) -> io::Result<()> {
        self.list(state, |path| gomoku_files::relocate(&self.slot_path(slot), path))
    }

    /// Calls `put` to create the list's next file, and adds a copy in SGF for other programs.
    fn list(&self, state: &GameState, put: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let path = self.game_path(self.game_numbers().last().map_or(1, |it| it.saturating_add(1)));
        fs::create_dir_all(self.games())?;
        put(&path)?;
        let copy = path.with_extension("sgf");
        if let Err(error) = gomoku_files::create(&copy, state.tree().to_sgf()) {
            say(format_args!("warning: the game is kept, but {} is not: {error}", copy.display()));
        }
        self.sync_games()
    }

    /// The parent folder is synced too, as it holds the entry for `games` and the slot that a game
    /// has left.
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

impl ReadFile for Store {
    fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        self.read_path(&self.home.join(name))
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
