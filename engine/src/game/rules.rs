//! Which game is being played: the rule, the board size and the win length.

use std::{fmt, str::FromStr};

use super::point::{MAX_SIZE, Point, Stone};

/// What wins. "Five" stands for the win length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Five or more.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five and loses by a [`Foul`](super::Foul); white needs five or more.
    Renju,
    /// Six or more, or five that opposing stones do not block at both ends.
    Caro,
    /// Exactly five that opposing stones do not block at both ends.
    CaroExact,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroExact];

    /// The name on command lines and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
        }
    }

    /// Whether a line longer than the win length wins for `stone`.
    pub const fn overline_wins(self, stone: Stone) -> bool {
        match self {
            Self::Freestyle | Self::Caro => true,
            Self::Standard | Self::CaroExact => false,
            Self::Renju => matches!(stone, Stone::White),
        }
    }

    /// Whether some points can be barred to `stone`.
    pub const fn has_fouls(self, stone: Stone) -> bool {
        matches!((self, stone), (Self::Renju, Stone::Black))
    }

    /// Whether an opposing stone at each end spoils a five.
    pub const fn ends_can_block(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| RulesError::UnknownRule(name.to_owned()))
    }
}

/// Why a rule, size and win length make no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RulesError {
    #[error("unknown rule {0:?}: choose freestyle, standard, renju, caro or caro-exact")]
    UnknownRule(String),
    #[error("board size {0} is outside 3 to 20")]
    Size(u8),
    #[error("win length {0} is outside 3 to 10")]
    Win(u8),
    #[error("win length {win} does not fit a board of size {size}")]
    WinExceedsSize { win: u8, size: u8 },
    #[error("renju is played with win length 5, not {0}")]
    RenjuWin(u8),
}

/// A playable combination of rule, size and win length.
///
/// ```
/// use gomoku_engine::{Rule, Rules};
/// let rules = Rules::new(Rule::Renju, 15, 5).unwrap();
/// assert_eq!(rules.centre().to_string(), "h8");
/// assert!(Rules::new(Rule::Renju, 15, 4).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    rule: Rule,
    size: u8,
    win: u8,
}

impl Rules {
    /// The longest win length.
    pub const MAX_WIN: u8 = 10;

    /// Checks the combination.
    ///
    /// # Errors
    /// Sizes run from 3 to 20 and win lengths from 3 to 10; the line must fit the board, and
    /// renju's fouls are defined only for five.
    pub fn new(rule: Rule, size: u8, win: u8) -> Result<Self, RulesError> {
        if !(3..=MAX_SIZE).contains(&size) {
            Err(RulesError::Size(size))
        } else if !(3..=Self::MAX_WIN).contains(&win) {
            Err(RulesError::Win(win))
        } else if win > size {
            Err(RulesError::WinExceedsSize { win, size })
        } else if rule == Rule::Renju && win != 5 {
            Err(RulesError::RenjuWin(win))
        } else {
            Ok(Self { rule, size, win })
        }
    }

    /// What wins.
    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// Points along a side.
    pub const fn size(self) -> u8 {
        self.size
    }

    /// Stones in a winning line.
    pub const fn win(self) -> u8 {
        self.win
    }

    /// Points on the board.
    pub const fn area(self) -> usize {
        self.size as usize * self.size as usize
    }

    /// The middle point; on an even board, the one to the right of and below the middle, as in
    /// Gomocup's opening files.
    pub const fn centre(self) -> Point {
        Point::new(self.size / 2, (self.size - 1) / 2)
    }

    /// Whether the board has `point`.
    pub const fn contains(self, point: Point) -> bool {
        point.column < self.size && point.row < self.size
    }

    /// Every point, row by row from `a1`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.size).flat_map(move |row| (0..self.size).map(move |at| Point::new(at, row)))
    }

    /// Points for a random opening: one anywhere, then those within three steps of it, in any
    /// order.
    pub fn random_cluster(self, random: &mut fastrand::Rng) -> Vec<Point> {
        let mut points: Vec<_> = self.points().collect();
        random.shuffle(&mut points);
        let middle = points[0];
        points.retain(|point| point.distance(middle) <= 3);
        points
    }
}

impl Default for Rules {
    /// Freestyle, 15x15, five in a row.
    fn default() -> Self {
        Self { rule: Rule::Freestyle, size: 15, win: 5 }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, size, win } = self;
        write!(f, "{rule}, {size}x{size}, {win} in a row")
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Stone),
    /// Nobody won.
    Draw,
}

impl Outcome {
    /// The points that `stone` scores: 1 for a win, 0.5 for a draw and 0 for a loss.
    pub fn points(self, stone: Stone) -> f64 {
        match self {
            Self::Win(winner) => f64::from(winner == stone),
            Self::Draw => 0.5,
        }
    }
}

impl fmt::Display for Outcome {
    /// `black`, `white` or `draw`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(stone) => stone.fmt(f),
            Self::Draw => f.pad("draw"),
        }
    }
}

/// Why a stone cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MoveError {
    #[error("{point} is off the {size}x{size} board")]
    OffBoard { point: Point, size: u8 },
    #[error("{0} is already taken")]
    Occupied(Point),
    #[error("{0} comes after the end of the game")]
    GameOver(Point),
}
