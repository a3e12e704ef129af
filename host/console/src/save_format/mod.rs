//! The save format: the names of the stored values, and their text, which is versioned JSON.
//!
//! The live state is never serialised. Each [`Stored`] type is converted to and from a plain type,
//! most of them in `files`, so it can change without changing what is on the disk.

mod files;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) use files::{Label, Labelled};

/// The name of the settings.
pub const SETTINGS: &str = "settings.json";
pub(crate) const PLAYERS: &str = "players.json";
/// What was on the screen.
pub(crate) const PLACE: &str = "place.json";
/// The rules and encodings that were chosen for imported files.
pub(crate) const READINGS: &str = "imports.json";
pub(crate) const INDEX: &str = "index.json";
/// The values in the top folder.
pub const SINGLE_FILES: [&str; 5] = [SETTINGS, PLAYERS, PLACE, READINGS, INDEX];
/// The folder of games, analyses and imported files.
pub const GAMES: &str = "games";
/// The folder of the book's files, which have a format and a version of their own.
pub const BOOK: &str = "book";
/// The folder of reviews.
pub const REVIEWS: &str = "reviews";
/// The folder of series with other consoles.
pub const SERIES: &str = "series";
/// The folder that holds a folder for each trainee.
pub const TRAINEES: &str = "trainee";

/// The version written into every file. Files of a later version are refused. Each version only adds
/// fields and values, so its types read the earlier ones, and the store's `migration` does the rest.
const VERSION: u32 = 3;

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

    /// Whether its text is laid out for people to read.
    const IS_INDENTED: bool = true;

    /// Converts it for writing.
    fn to_file(&self) -> Self::File;

    /// Converts what was read, in any version.
    fn from_file(file: Self::File) -> Self;
}

/// A value that is its own file's fields.
pub trait StoredAsItIs: Clone + Serialize + DeserializeOwned {
    /// As [`Stored::IS_INDENTED`].
    const IS_INDENTED: bool;
}

impl<T: StoredAsItIs> Stored for T {
    type File = Self;
    const IS_INDENTED: bool = <T as StoredAsItIs>::IS_INDENTED;

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Self {
        file
    }
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

/// The text of the file that holds `content`.
pub fn encode<T: Stored>(content: &T) -> String {
    let file = Versioned { version: VERSION, content: content.to_file() };
    let write = if T::IS_INDENTED { serde_json::to_string_pretty } else { serde_json::to_string };
    write(&file).expect("every file is a plain struct") + "\n"
}

/// Reads what [`encode`] wrote, in this or an earlier release.
///
/// # Errors
/// If the text is damaged or from a later version.
pub fn decode<T: Stored>(text: &str) -> Result<T, DecodeError> {
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Version>(text)?.version {
        ..=VERSION => Ok(T::from_file(serde_json::from_str(text)?)),
        later => Err(DecodeError::Newer(later)),
    }
}

/// Writes one stored type as a field of another.
pub(crate) mod nested {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Stored;

    pub fn serialize<T: Stored, S: Serializer>(
        content: &impl std::ops::Deref<Target = T>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        content.to_file().serialize(out)
    }

    pub fn deserialize<'de, T: Stored, D: Deserializer<'de>>(input: D) -> Result<Box<T>, D::Error> {
        T::File::deserialize(input).map(|file| Box::new(T::from_file(file)))
    }
}
