//! The lines between a command such as `BOARD` and its `DONE`.

use gomoku_engine::{Move, Point, Stone};

use super::position::{Position, Refusal};
use crate::wire::numbers;

/// The command that opened a listing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `x,y,owner` in any order; we move next.
    Board,
    /// `x,y,owner` in move order. Either side may be to move, so the owner says nothing.
    Yixin,
    /// `x,y` in move order.
    Swap2,
    /// The same, for this step of Soosõrv-8 with so many fifth moves. The last may be mere offers.
    Soosyrv(u8, u8),
    /// `x,y` for points that are blocked from now on, or are no longer.
    Blocked(bool),
    /// Lines for a feature that we lack.
    Ignored,
}

/// A position on its way in. Its first fault is kept for `DONE`, so that it gets just one reply.
pub struct Listing {
    pub kind: Kind,
    position: Result<Position, Refusal>,
    /// The owner of the first line, with our own stones as black.
    began: Option<Stone>,
    has_pass: bool,
    points: Vec<Point>,
}

impl Listing {
    pub fn new(kind: Kind, empty: Result<Position, Refusal>) -> Self {
        Self { kind, position: empty, began: None, has_pass: false, points: Vec::new() }
    }

    pub fn add(&mut self, line: &str) {
        if let Err(refusal) = self.add_move(line) {
            self.position = Err(refusal);
        }
    }

    /// The points in the order given.
    pub fn points(self) -> Result<Vec<Point>, Refusal> {
        self.position.map(|_| self.points)
    }

    pub fn finish(self) -> Result<Position, Refusal> {
        let mut position = self.position?;
        match (self.kind, position.count()) {
            (Kind::Board, _) => position.colour(self.began.unwrap_or(Stone::Black), self.has_pass),
            (Kind::Swap2, _) if self.has_pass => return Err("swap2 has no passes".into()),
            (Kind::Swap2, count @ (1 | 2 | 4 | 6..)) => {
                return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}"));
            }
            _ => {}
        }
        Ok(position)
    }

    fn add_move(&mut self, line: &str) -> Result<(), Refusal> {
        let Ok(position) = &mut self.position else { return Ok(()) };
        let (played, owner) = if !matches!(self.kind, Kind::Board | Kind::Yixin) {
            (position.named(line)?, Stone::Black)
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
        self.began.get_or_insert(owner);
        self.has_pass |= played == Move::Pass;
        match (self.kind, played) {
            (Kind::Board, Move::At(point)) => position.place(point, owner)?,
            (Kind::Board, Move::Pass) => {}
            _ => position.play(played)?,
        }
        self.points.extend(played.point());
        Ok(())
    }
}
