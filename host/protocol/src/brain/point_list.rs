//! The lines between a command such as `BOARD` and its `DONE`.

use gomoku_engine::{Move, Point, Stone};

use super::board_state::{BoardState, CommandError};
use crate::wire::numbers;

/// The command that opened the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    /// `x,y,owner` in any order; we move next.
    Board,
    /// `x,y,owner` in move order. Either side may be to move, so the owner says nothing.
    Yixin,
    /// `x,y` in move order.
    Swap2,
    /// `x,y` in move order, for Soosõrv-8. It holds the step and the number of fifth moves. The
    /// last points may be offered fifth moves.
    Soosyrv(u8, u8),
    /// `x,y` for points to block (true) or to free (false).
    Blocked(bool),
    /// Lines for a feature that we lack.
    Ignored,
}

/// A list that is being parsed. Its first error is kept until `DONE`, so that the command gets
/// exactly one reply.
pub struct PointList {
    pub kind: ListKind,
    position: Result<BoardState, CommandError>,
    /// The owner of the first line, with our own stones as black.
    first_owner: Option<Stone>,
    has_pass: bool,
    points: Vec<Point>,
}

impl PointList {
    pub fn new(kind: ListKind, empty: Result<BoardState, CommandError>) -> Self {
        Self { kind, position: empty, first_owner: None, has_pass: false, points: Vec::new() }
    }

    pub fn add(&mut self, line: &str) {
        if let Err(error) = self.add_move(line) {
            self.position = Err(error);
        }
    }

    /// The points in the order given.
    pub fn points(self) -> Result<Vec<Point>, CommandError> {
        self.position.map(|_| self.points)
    }

    pub fn finish(self) -> Result<BoardState, CommandError> {
        let mut position = self.position?;
        match (self.kind, position.count()) {
            (ListKind::Board, _) => {
                position.assign_colours(self.first_owner.unwrap_or(Stone::Black), self.has_pass)
            }
            (ListKind::Swap2, _) if self.has_pass => return Err("swap2 has no passes".into()),
            (ListKind::Swap2, count @ (1 | 2 | 4 | 6..)) => {
                return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}"));
            }
            _ => {}
        }
        Ok(position)
    }

    fn add_move(&mut self, line: &str) -> Result<(), CommandError> {
        let Ok(position) = &mut self.position else { return Ok(()) };
        let (played, owner) = if !matches!(self.kind, ListKind::Board | ListKind::Yixin) {
            (position.parse_move(line)?, Stone::Black)
        } else {
            let [x, y, owner] = numbers(line).ok_or("expected x,y,owner or DONE")?;
            let played = position.move_at([x, y])?;
            match owner {
                1 => (played, Stone::Black),
                2 => (played, Stone::White),
                3 => return Err("continuous games are not played".into()),
                _ => return Err(format!("the owner of {x},{y} is {owner}, not 1 or 2")),
            }
        };
        self.first_owner.get_or_insert(owner);
        self.has_pass |= played == Move::Pass;
        match (self.kind, played) {
            (ListKind::Board, Move::At(point)) => position.place(point, owner)?,
            (ListKind::Board, Move::Pass) => {}
            _ => position.play(played)?,
        }
        self.points.extend(played.point());
        Ok(())
    }
}
