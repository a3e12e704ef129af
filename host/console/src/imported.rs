//! The games in the files that the player has added.

use std::sync::Arc;

use gomoku_records::{Collection, Error, Record, RuleChoice, Tree};

/// A game from a file that the player has added.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedGame {
    /// The file's name, with the game's number if it holds several.
    pub name: String,
    /// The main line.
    pub record: Record,
    /// The day, as the file has it.
    pub date: Option<String>,
    /// The whole game.
    pub tree: Arc<Tree>,
}

impl ImportedGame {
    /// A list that is browsed with a pad is of little use beyond this.
    const MAX: usize = 2000;

    /// Adds to `games` every game of `file` that opens.
    ///
    /// # Errors
    /// The first that does not, or that the list is full.
    pub fn import(file: &Collection, name: &str, games: &mut Vec<Self>) -> Result<(), Error> {
        let (room, mut result) = (Self::MAX.saturating_sub(games.len()), Ok(()));
        for index in 0..file.count().min(room) {
            let name = if file.count() > 1 {
                format!("{name}, game {}", index + 1)
            } else {
                name.to_owned()
            };
            match file.open(index, RuleChoice::default()) {
                Ok(it) => games.push(Self {
                    name,
                    record: it.record,
                    date: it.tree.date(),
                    tree: Arc::new(it.tree),
                }),
                Err(error) => result = result.and(Err(error)),
            }
        }
        if file.count() > room {
            return Err(Error::Unplayable(format!("the list holds {} games", Self::MAX)));
        }
        result
    }
}
