//! The files that the console keeps: their names, and their text, which is versioned JSON.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The file of the [`Settings`](crate::Settings).
pub const SETTINGS: &str = "settings.json";
/// The file of the current player's [`Progress`](crate::Progress).
pub const PROGRESS: &str = "puzzles.json";
/// The file of the [`Roster`](crate::Roster).
pub const PLAYERS: &str = "players.json";
/// The file of the last [`Series`](crate::link::Series) with another console.
pub const SERIES: &str = "network.json";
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
pub enum StoredError {
    #[error("{0}")]
    Damaged(#[from] serde_json::Error),
    #[error("it has format version {0}, and this program reads up to {VERSION}")]
    Newer(u32),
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

/// The text of a file that holds `content`, which must be a struct.
///
/// # Panics
/// If `content` cannot be written as a JSON object.
pub fn encode(content: &impl Serialize) -> String {
    let file = Versioned { version: VERSION, content };
    serde_json::to_string_pretty(&file).expect("kept types are plain structs") + "\n"
}

/// Reads what [`encode`] wrote.
///
/// # Errors
/// If the text is damaged or from a later version.
pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, StoredError> {
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Versioned<()>>(text)?.version {
        ..=VERSION => Ok(serde_json::from_str(text)?),
        later => Err(StoredError::Newer(later)),
    }
}

/// Keeps a value as the name that the command line uses for it.
pub(crate) mod by_name {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(value)
    }

    pub fn deserialize<'de, D, T>(input: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(input)?.parse().map_err(Error::custom)
    }
}

/// Keeps a list of such values.
pub(crate) mod names {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(values: &[impl Display], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(values.iter().map(ToString::to_string))
    }

    pub fn deserialize<'de, D, T>(input: D) -> Result<Vec<T>, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        Vec::<String>::deserialize(input)?
            .iter()
            .map(|it| it.parse().map_err(Error::custom))
            .collect()
    }
}

/// Keeps one such value, or none.
pub(crate) mod optional_name {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(
        value: &Option<impl Display>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_ref().map(ToString::to_string).serialize(out)
    }

    pub fn deserialize<'de, D, T>(input: D) -> Result<Option<T>, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        Option::<String>::deserialize(input)?
            .map(|it| it.parse().map_err(Error::custom))
            .transpose()
    }
}

/// Keeps rules, and checks them on the way back.
pub(crate) mod rules {
    use gomoku_engine::{Rule, Rules};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    #[derive(Serialize, Deserialize)]
    struct Fields {
        #[serde(with = "super::by_name")]
        rule: Rule,
        size: u8,
        win: u8,
    }

    pub fn serialize<S: Serializer>(rules: &Rules, out: S) -> Result<S::Ok, S::Error> {
        Fields { rule: rules.rule(), size: rules.size(), win: rules.win() }.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Rules, D::Error> {
        let Fields { rule, size, win } = Fields::deserialize(input)?;
        Rules::new(rule, size, win).map_err(Error::custom)
    }
}

/// Keeps a game as its rules and its moves, and replays them on the way back.
pub(crate) mod game {
    use gomoku_engine::{Game, Rules};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    #[derive(Serialize, Deserialize)]
    struct Fields {
        #[serde(with = "super::rules")]
        rules: Rules,
        moves: String,
    }

    pub fn serialize<S: Serializer>(game: &Game, out: S) -> Result<S::Ok, S::Error> {
        Fields { rules: game.rules(), moves: game.to_string() }.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Game, D::Error> {
        let Fields { rules, moves } = Fields::deserialize(input)?;
        Game::parse(rules, &moves).map_err(Error::custom)
    }
}
