//! Stones, points, moves and the four line directions.

use std::{fmt, ops::Not};

use serde::{Deserialize, Serialize};

/// The side of the largest board.
pub const MAX_SIZE: u8 = 20;
/// The length of the longest game.
pub const MAX_MOVES: usize = (MAX_SIZE as usize).pow(2);
/// The most moves and passes that are read as one game: a pass for every stone.
pub const MAX_TURNS: usize = 2 * MAX_MOVES;

/// A stone's colour, and so a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stone {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Stone {
    /// Both colours, in the order of [`Stone::index`].
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// 0 for black and 1 for white.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Who plays after `moves` stones.
    pub const fn after(moves: usize) -> Self {
        Self::BOTH[moves % 2]
    }
}

impl Not for Stone {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Stone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["black", "white"][self.index()])
    }
}

/// An intersection, written `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    /// From 0 at the left.
    pub column: u8,
    /// From 0 at the bottom.
    pub row: u8,
}

impl Point {
    /// The point `column` from the left and `row` from the bottom.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// The point `x` from the left and `y` from the top, as screens, files and the Gomocup
    /// protocol count, if a board of `size` has it.
    pub fn from_top(x: i64, y: i64, size: u8) -> Option<Self> {
        let on_board = 0..i64::from(size);
        (on_board.contains(&x) && on_board.contains(&y))
            .then(|| Self::new(x as u8, size - 1 - y as u8))
    }

    /// The inverse of [`Point::from_top`].
    pub const fn to_top(self, size: u8) -> (u8, u8) {
        (self.column, size - 1 - self.row)
    }

    /// The point `steps` along `direction`, if a board of `size` has it.
    pub fn step(self, direction: Direction, steps: i32, size: u8) -> Option<Self> {
        let (right, up) = direction.delta();
        let column = i32::from(self.column) + right * steps;
        let row = i32::from(self.row) + up * steps;
        let on_board = 0..i32::from(size);
        (on_board.contains(&column) && on_board.contains(&row))
            .then(|| Self::new(column as u8, row as u8))
    }

    /// How many king's moves away `other` is.
    pub fn distance(self, other: Self) -> u8 {
        let across = self.column.abs_diff(other.column);
        across.max(self.row.abs_diff(other.row))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'a'.saturating_add(self.column));
        f.pad(&format!("{letter}{}", u32::from(self.row) + 1))
    }
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone here.
    At(Point),
    /// Leaves the board as it is.
    Pass,
}

impl Move {
    /// Where the stone goes, if there is one.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::At(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    /// `h8` or `pass`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(point) => point.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the right.
    Row,
    /// Upwards.
    Column,
    /// To the right and up.
    Rising,
    /// To the right and down.
    Falling,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// One step, as columns to the right and rows up.
    pub(crate) const fn delta(self) -> (i32, i32) {
        match self {
            Self::Row => (1, 0),
            Self::Column => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        }
    }
}
