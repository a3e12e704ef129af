//! The player's folder: settings, the game in progress, past games, puzzles and trainees.
//!
//! Nothing here stops play. Trouble becomes a warning, on standard error and on the screen.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fmt::Display, thread};

use anyhow::Result;
use gomoku_console::{Contest, Keep, Memory, Trainee, stored};
use gomoku_engine::{Rules, Stone};
use gomoku_records::{Format, Record, Verdict};
use serde::de::DeserializeOwned;

use crate::say;

const SETTINGS: &str = "settings.json";
const UNFINISHED: &str = "game.json";
const PROGRESS: &str = "puzzles.json";
const GAMES: &str = "games";
const TRAINING: &str = "trainee";
const WEIGHTS: &str = "best.weights";

/// No kept file comes near this size; a larger one counts as damaged.
const MOST_MIB: u64 = 1;

pub struct Store {
    home: PathBuf,
    /// Damaged files that could not be moved away, and so must not be written.
    stuck: HashSet<PathBuf>,
    /// Whether the last write failed. One warning serves until a write succeeds.
    failing: bool,
    warning: Option<String>,
}

/// Where the trainee for `rules` lives.
pub fn trainee_folder(training: &Path, rules: Rules) -> PathBuf {
    training.join(format!("{}-{}-{}", rules.rule(), rules.size(), rules.win()))
}

impl Store {
    /// The folder that `GOMOKU_HOME` names, or else the platform's usual one.
    pub fn new() -> Self {
        let named = env::var_os("GOMOKU_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = named.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("gomoku"));
        Self { home, stuck: HashSet::new(), failing: false, warning: None }
    }

    pub fn training(&self) -> PathBuf {
        self.home.join(TRAINING)
    }

    pub fn trainee(&self) -> Trainee {
        let training = self.training();
        Box::new(move |rules| {
            gomoku_train::read_weights(&trainee_folder(&training, rules).join(WEIGHTS)).ok()
        })
    }

    /// Everything that earlier runs kept.
    pub fn load(&mut self) -> Memory {
        let unfinished: Option<Contest> = self.read(&self.home.join(UNFINISHED));
        let games =
            self.game_numbers().into_iter().filter_map(|number| self.read(&self.game_path(number)));
        Memory {
            played: games.collect(),
            unfinished: unfinished.filter(|contest| contest.outcome().is_none()),
            settings: self.read(&self.home.join(SETTINGS)).unwrap_or_default(),
            progress: self.read(&self.home.join(PROGRESS)).unwrap_or_default(),
            trained: entries(&self.training()).any(|folder| folder.join(WEIGHTS).exists()),
        }
    }

    pub fn keep(&mut self, keep: &Keep) {
        let result = match keep {
            Keep::Settings(settings) => self.replace(SETTINGS, &stored::encode(settings)),
            Keep::Progress(progress) => self.replace(PROGRESS, &stored::encode(progress)),
            Keep::Unfinished(Some(contest)) => self.replace(UNFINISHED, &stored::encode(contest)),
            // If the finished game did not reach the list, its last save is all there is of it.
            Keep::Unfinished(None) if self.failing => return,
            Keep::Unfinished(None) => self.writable(UNFINISHED).and_then(fs::remove_file),
            Keep::Played(contest) => self.shelve(contest),
        };
        let was_failing = std::mem::replace(&mut self.failing, result.is_err());
        if let Some(error) = result.err().filter(|_| !was_failing) {
            let detail = format!("{}: {error}", self.home.display());
            self.warn(&format!("Cannot save: {}. Play goes on.", error.kind()), Some(&detail));
        }
    }

    /// Says `text` on the screen, and with its `detail` on standard error.
    pub fn warn(&mut self, text: &str, detail: Option<&dyn Display>) {
        let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
        say(format_args!("warning: {text}{detail}"));
        self.warning.get_or_insert_with(|| text.to_owned());
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn read<T: DeserializeOwned>(&mut self, path: &Path) -> Option<T> {
        let attempt = || -> Result<T> { Ok(stored::decode(&gomoku_files::read(path, MOST_MIB)?)?) };
        let error = path.exists().then(attempt)?.map_err(|error| self.set_aside(path, &error));
        error.ok()
    }

    fn set_aside(&mut self, path: &Path, cause: &anyhow::Error) {
        let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
        let aside = names.find(|aside| !aside.exists()).expect("the numbers do not end");
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let fate = if fs::rename(path, &aside).is_ok() {
            format!("set aside as {}", name(&aside))
        } else {
            self.stuck.insert(path.to_owned());
            "left as it is".to_owned()
        };
        let detail = format!("{}: {cause}", path.display());
        self.warn(&format!("{} is damaged, and was {fate}.", name(path)), Some(&detail));
    }

    fn writable(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.home.join(name);
        if self.stuck.contains(&path) { Err(ErrorKind::AlreadyExists.into()) } else { Ok(path) }
    }

    fn replace(&self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.home)?;
        gomoku_files::replace(&self.writable(name)?, text)?;
        settle(&self.home);
        Ok(())
    }

    /// Adds a game to the list, with a copy in SGF for other programs.
    fn shelve(&self, contest: &Contest) -> io::Result<()> {
        let folder = self.home.join(GAMES);
        let taken = entries(&folder).filter_map(|path| number_of(&path)).max();
        let path = self.game_path(taken.unwrap_or(0).saturating_add(1));
        fs::create_dir_all(&folder)?;
        gomoku_files::create(&path, stored::encode(contest))?;
        let record = Record {
            players: Stone::BOTH.map(|stone| contest.name(contest.seat(stone)).to_owned()),
            verdict: contest
                .stoppage
                .zip(contest.outcome())
                .map(|(stoppage, outcome)| Verdict { outcome, reason: stoppage.name().to_owned() }),
            ..Record::new(contest.game.clone())
        };
        gomoku_files::create(&path.with_extension("sgf"), record.to_text(Format::Sgf))?;
        settle(&folder);
        Ok(())
    }

    fn game_path(&self, number: u32) -> PathBuf {
        self.home.join(GAMES).join(format!("{number:04}.json"))
    }

    fn game_numbers(&self) -> std::collections::BTreeSet<u32> {
        entries(&self.home.join(GAMES)).filter_map(|path| number_of(&path)).collect()
    }
}

fn number_of(path: &Path) -> Option<u32> {
    path.file_stem()?.to_str()?.parse().ok()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Makes a rename survive a power cut, where the system lets a folder be flushed. The picture
/// does not wait for this: until it is done, a power cut leaves the save before.
fn settle(folder: &Path) {
    let folder = folder.to_owned();
    thread::Builder::new().spawn(|| File::open(folder)?.sync_all()).ok();
}
