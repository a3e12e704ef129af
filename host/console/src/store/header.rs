//! The ids of games and analyses, and their headers: all that lists and records need of them.

use std::{fmt, str::FromStr};

use gomoku_engine::Rule;

use crate::save_format::{GAMES, Label, Labelled};
use crate::{GameState, PlayerId, PlayerKind, Seat, serde_as::Named};

/// Identifies a stored game or analysis. Its text is the name that it is stored under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Id {
    /// Its number, and the digits that the name pads it to: four, or six from a browser's version 2.
    Game(u32, u8),
    /// Its number.
    Analysis(u32),
}

impl Id {
    pub(super) fn game(number: u32) -> Self {
        Self::Game(number, number.to_string().len().max(4) as u8)
    }

    /// The name of its SGF: an analysis itself, or a game's copy for other programs.
    pub(crate) fn sgf_name(self) -> String {
        self.to_string().replace(".json", ".sgf")
    }

    /// The game or analysis whose SGF would have this name.
    pub(super) fn of_sgf(name: &str) -> Option<Self> {
        let stem = name.strip_suffix(".sgf")?;
        name.parse().or_else(|_| format!("{stem}.json").parse()).ok()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Game(number, digits) => {
                write!(f, "{GAMES}/{number:00$}.json", usize::from(digits))
            }
            Self::Analysis(number) => write!(f, "{GAMES}/analysis-{number}.sgf"),
        }
    }
}

impl FromStr for Id {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
        let file = name.strip_prefix(GAMES).and_then(|it| it.strip_prefix('/')).unwrap_or_default();
        let id = match file.strip_prefix("analysis-") {
            Some(rest) if rest.starts_with('0') => None,
            Some(rest) => rest.strip_suffix(".sgf").and_then(number).map(Self::Analysis),
            None => (file.strip_suffix(".json"))
                .and_then(|it| Some(Self::Game(number(it)?, it.len().try_into().ok()?))),
        };
        id.ok_or("expected the name of a game or an analysis")
    }
}

/// What is known of a game or an analysis without reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub label: Label,
    /// None for an analysis.
    pub game: Option<GameHeader>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameHeader {
    pub players: [PlayerKind; 2],
    pub names: [Option<String>; 2],
    pub black: Seat,
    pub is_over: bool,
    pub winner: Option<Seat>,
    pub series: Option<(u32, usize)>,
    /// Of a finished game, for the book: its rules and its first moves, as they are typed.
    pub opening: Option<Opening>,
}

pub(crate) type Opening = (Named<Rule>, u8, u8, String);

/// The book has this many moves of a game that was played here. More would slow every start.
const BOOK_MOVES: usize = 30;

impl Header {
    pub(super) fn of_game(Labelled { label, content: state }: &Labelled<GameState>) -> Self {
        let (rules, first_moves) =
            (state.game.rules(), || state.game.after(BOOK_MOVES).to_string());
        let game = GameHeader {
            players: state.players,
            names: state.player_names.clone(),
            black: state.black,
            is_over: state.outcome().is_some(),
            winner: state.winner(),
            series: state.series,
            opening: (state.outcome())
                .map(|_| (Named(rules.rule()), rules.size(), rules.win(), first_moves())),
        };
        Self { label: label.clone(), game: Some(game) }
    }

    pub fn owners(&self) -> [Option<PlayerId>; 2] {
        self.label.owners.unwrap_or_default()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.owners()[seat as usize] == Some(player))
    }

    /// For a game that `player` has finished: 1 if they won, 0 for a draw and -1 if they lost.
    pub(super) fn score(&self, player: PlayerId) -> Option<i8> {
        let (game, seat) = (self.game.as_ref().filter(|game| game.is_over)?, self.seat_of(player)?);
        Some(game.winner.map_or(0, |winner| if winner == seat { 1 } else { -1 }))
    }

    /// What lists call it.
    pub fn title(&self, id: Id) -> String {
        self.label.title.as_deref().map(crate::words::one_line).unwrap_or_else(|| match id {
            Id::Game(number, _) => format!("Game {number}"),
            Id::Analysis(number) => format!("Analysis {number}"),
        })
    }
}
