//! Serde adapters for the engine's types, shared by saves, tasks and the link's messages.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Serialize};

/// A value that is written [`by_name`] inside an option or a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named<T: Display + FromStr<Err: Display>>(#[serde(with = "by_name")] pub T);

/// Writes a value as the name that the command line uses for it.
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

/// Writes rules, and checks them when reading.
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

/// Writes a game as its rules and its moves, and replays them when reading.
pub(crate) mod game {
    use gomoku_engine::{Game, Rules};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    #[derive(Serialize, Deserialize)]
    struct Fields {
        #[serde(with = "super::rules")]
        rules: Rules,
        moves: String,
        /// Whether the last move lost as a foul. Save formats 1 and 2 do not say. Their console
        /// refused every foul that it saw and black could avoid, but missed a rare double three.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        lost_by_foul: bool,
    }

    pub fn serialize<S: Serializer>(game: &Game, out: S) -> Result<S::Ok, S::Error> {
        Fields {
            rules: game.rules(),
            moves: game.to_string(),
            lost_by_foul: game.is_lost_by_foul(),
        }
        .serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Game, D::Error> {
        let Fields { rules, moves, lost_by_foul } = Fields::deserialize(input)?;
        let mut game = Game::parse(rules, &moves).map_err(Error::custom)?;
        if game.is_lost_by_foul() && !lost_by_foul && was_last_move_barred(&game) {
            game.waive_foul();
        }
        Ok(game)
    }

    fn was_last_move_barred(game: &Game) -> bool {
        let mut before = game.clone();
        before.undo().is_some_and(|point| crate::words::illegal_reason(&before, point).is_some())
    }
}

/// Writes a view's hints. Their words are literals in the screens, so reading keeps one copy of each.
pub(crate) mod hints {
    use std::collections::BTreeSet;
    use std::sync::{Mutex, PoisonError};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::{Button, view::Hints};

    pub fn serialize<S: Serializer>(hints: &Hints, out: S) -> Result<S::Ok, S::Error> {
        hints.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Hints, D::Error> {
        static INTERNED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        let intern = |(button, text): (Button, String)| {
            let text = interned.get(&*text).copied().unwrap_or_else(|| text.leak());
            interned.insert(text);
            (button, text)
        };
        Ok(Vec::deserialize(input)?.into_iter().map(intern).collect())
    }
}
