//! Stones that were set up rather than played, and the side to move.

use std::fmt;

use super::board::Board;
use super::point::{Point, Stone};
use super::rules::{MoveError, Outcome, Rules};

/// Where a game starts. The default is the empty board with black to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// Black's stones and white's, in any number.
    pub stones: [Vec<Point>; 2],
    /// Who moves first.
    pub to_move: Stone,
}

impl Default for Diagram {
    fn default() -> Self {
        Self { stones: Default::default(), to_move: Stone::Black }
    }
}

impl Diagram {
    /// The stones that lie on `board`, row by row from `a1`.
    pub fn of(board: &Board, to_move: Stone) -> Self {
        Self { stones: Stone::BOTH.map(|stone| board.points_of(stone).collect()), to_move }
    }

    /// Every stone, black's first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Point, Stone)> {
        let coloured = |stone: Stone| self.stones[stone.index()].iter().map(move |&at| (at, stone));
        Stone::BOTH.into_iter().flat_map(coloured)
    }

    pub(super) fn board(&self, rules: Rules) -> Result<Board, MoveError> {
        let mut board = Board::new(rules);
        for (point, stone) in self.iter() {
            if !rules.contains(point) {
                return Err(MoveError::OffBoard { point, size: rules.size() });
            } else if board.get(point).is_some() {
                return Err(MoveError::Occupied(point));
            }
            board.set(point, Some(stone));
        }
        Ok(board)
    }

    /// The outcome of the diagram itself. Set-up stones commit no foul. If both sides have a
    /// winning line, the side to move loses.
    pub(super) fn outcome(&self, board: &Board) -> Option<Outcome> {
        let has_line =
            |&stone: &Stone| self.stones[stone.index()].iter().any(|&at| board.wins(at, stone));
        let winner = [!self.to_move, self.to_move].into_iter().find(has_line);
        winner.map(Outcome::Win).or(board.empty_points().next().is_none().then_some(Outcome::Draw))
    }
}

impl fmt::Display for Diagram {
    /// Black's stones, white's and the side to move: `h8i8/a1/w`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for stones in &self.stones {
            stones.iter().try_for_each(|point| write!(f, "{point}"))?;
            f.write_str("/")?;
        }
        f.write_str(["b", "w"][self.to_move.index()])
    }
}
