//! The save format: the names of the player's files, and their text, which is versioned JSON.
//!
//! The live state is never serialised. Each [`Stored`] type is converted to and from a plain type in
//! `files`, so it can change without changing what is on the disk.

mod files;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{GameState, Save, SavedData};

const SETTINGS: &str = "settings.json";
/// That of whoever last solved something. With no [`PLAYERS`], it is the first player's.
const PROGRESS: &str = "puzzles.json";
const PLAYERS: &str = "players.json";
const SERIES: &str = "network.json";
/// The files that [`Save::single_file`] writes and [`SavedData::load`] reads.
pub const SINGLE_FILES: [&str; 4] = [SETTINGS, PROGRESS, PLAYERS, SERIES];
/// The file of the game in progress.
pub const UNFINISHED: &str = "game.json";
/// The folder of past games and analyses.
pub const GAMES: &str = "games";
/// The folder that holds a folder for each trainee.
pub const TRAINEES: &str = "trainee";

/// The version written into every file. Files of a later version are refused. Version 2 only adds
/// fields and values, so its types read version 1 as it is.
const VERSION: u32 = 2;

/// Why a kept file cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DecodeError {
    #[error("{0}")]
    Damaged(#[from] serde_json::Error),
    #[error("it has format version {0}, and this program reads up to {VERSION}")]
    Newer(u32),
}

/// Live state that has a file.
pub trait Stored {
    /// The file's fields.
    type File: Serialize + DeserializeOwned;

    /// Converts it for writing.
    fn to_file(&self) -> Self::File;

    /// Converts what was read, in any version.
    fn from_file(file: Self::File) -> Self;
}

/// Where a front end keeps the files.
pub trait ReadFile {
    /// The content of this file. None if it is missing or unusable, which the front end reports.
    fn read<T: Stored>(&mut self, name: &str) -> Option<T>;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// The name in [`GAMES`] of the analysis with this number, from 1.
pub fn analysis_name(number: u32) -> String {
    format!("analysis-{number}.sgf")
}

/// The text of the file that holds `content`.
pub fn encode(content: &impl Stored) -> String {
    let file = Versioned { version: VERSION, content: content.to_file() };
    serde_json::to_string_pretty(&file).expect("every file is a plain struct") + "\n"
}

/// Reads what [`encode`] wrote, in this or an earlier release.
///
/// # Errors
/// If the text is damaged or from a later version.
pub fn decode<T: Stored>(text: &str) -> Result<T, DecodeError> {
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Versioned<()>>(text)?.version {
        ..=VERSION => Ok(T::from_file(serde_json::from_str(text)?)),
        later => Err(DecodeError::Newer(later)),
    }
}

impl Save {
    /// The name and text of the file that this replaces, unless it is about a game or an analysis.
    pub fn single_file(&self) -> Option<(&'static str, String)> {
        Some(match self {
            Self::Settings(settings) => (SETTINGS, encode(settings)),
            Self::Progress(progress) => (PROGRESS, encode(progress)),
            Self::Profiles(profiles) => (PLAYERS, encode(profiles)),
            Self::Series(series) => (SERIES, encode(series)),
            _ => return None,
        })
    }
}

impl SavedData {
    /// Adds the [`SINGLE_FILES`] to the games that the front end has found.
    pub fn load(
        played: Vec<GameState>,
        unfinished: Option<GameState>,
        trained: bool,
        files: &mut impl ReadFile,
    ) -> Self {
        let mut saved = Self {
            played,
            unfinished,
            trained,
            settings: files.read(SETTINGS).unwrap_or_default(),
            progress: files.read(PROGRESS).unwrap_or_default(),
            profiles: files.read(PLAYERS).unwrap_or_default(),
            series: files.read(SERIES),
        };
        saved.load_current_profile();
        saved
    }
}
