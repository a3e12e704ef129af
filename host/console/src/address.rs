//! The addresses of screens and positions, as they follow the `#` of a link.

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result};
use gomoku_engine::{Game, Rule, Rules};
use gomoku_records::{Collection, RuleChoice};

use crate::{Lesson, Puzzle, view::MoveList};

/// A screen, or a position on one. Nothing in its text needs escaping in a link.
///
/// ```
/// use gomoku_console::Address;
/// assert_eq!("puzzle/15".parse::<Address>().unwrap(), Address::Puzzle(14));
/// assert_eq!("h8i9".parse::<Address>().unwrap().to_string(), "freestyle:15:5:h8i9");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named after its screen")]
pub enum Address {
    Title,
    /// A new game against the computer.
    Play,
    Setup,
    Options,
    Help,
    Lessons,
    /// With its index.
    Lesson(usize),
    Puzzles,
    /// With its index.
    Puzzle(usize),
    Players,
    Games,
    Train,
    /// One's own game if it stands so, and otherwise its analysis.
    Game(MoveList),
    Review(MoveList),
    Analysis(MoveList),
}

const NAMES: [(&str, Address); 10] = [
    ("", Address::Title),
    ("play", Address::Play),
    ("new", Address::Setup),
    ("options", Address::Options),
    ("help", Address::Help),
    ("lessons", Address::Lessons),
    ("puzzles", Address::Puzzles),
    ("players", Address::Players),
    ("games", Address::Games),
    ("train", Address::Train),
];

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (screen, MoveList { game, shown }) = match self {
            Self::Lesson(index) => return write!(f, "lesson/{}", index + 1),
            Self::Puzzle(index) => return write!(f, "puzzle/{}", index + 1),
            Self::Game(moves) => ("game/", moves),
            Self::Review(moves) => ("review/", moves),
            Self::Analysis(moves) => ("", moves),
            _ => return f.write_str(NAMES.iter().find(|it| it.1 == *self).map_or("", |it| it.0)),
        };
        let rules = game.rules();
        write!(f, "{screen}{}:{}:{}:{game}", rules.rule(), rules.size(), rules.win())?;
        if *shown < game.history().len() { write!(f, "@{shown}") } else { Ok(()) }
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((_, address)) = NAMES.into_iter().find(|(name, _)| *name == text) {
            return Ok(address);
        }
        let index = |kind: &str, number: &str, count: usize| {
            let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            index.filter(|&it| it < count).with_context(|| format!("{kind} go from 1 to {count}"))
        };
        match text.split_once('/') {
            Some(("lesson", rest)) => index("lessons", rest, Lesson::ALL.len()).map(Self::Lesson),
            Some(("puzzle", rest)) => index("puzzles", rest, Puzzle::all().len()).map(Self::Puzzle),
            Some(("game", rest)) => position(rest).map(Self::Game),
            Some(("review", rest)) => position(rest).map(Self::Review),
            _ => position(text).map(Self::Analysis),
        }
    }
}

/// Reads `renju:15:5:h8i9`, or any position that the commands take. `@1` after it shows only the
/// first move.
fn position(text: &str) -> Result<MoveList> {
    let split = text.rsplit_once('@').and_then(|(text, shown)| Some((text, shown.parse().ok()?)));
    let (text, shown) = split.unwrap_or((text, usize::MAX));
    let game = match text.splitn(4, ':').collect::<Vec<_>>()[..] {
        [rule, size, win, moves] if rule.parse::<Rule>().is_ok() => {
            let (size, win) = (size.parse().context("its size")?, win.parse().context("its line")?);
            Game::parse(Rules::new(rule.parse()?, size, win)?, moves)?
        }
        _ => Collection::of_text(text)?.open(0, RuleChoice::default())?.record.game,
    };
    Ok(MoveList { shown: shown.min(game.history().len()), game })
}
