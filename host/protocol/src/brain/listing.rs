//! The lines between `BOARD`, `YXBOARD` or `SWAP2BOARD` and `DONE`.

use gomoku_engine::Stone;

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
}

/// A position on its way in. Its first fault is kept for `DONE`, so that it gets just one reply.
pub struct Listing {
    pub kind: Kind,
    position: Result<Position, Refusal>,
}

impl Listing {
    pub fn new(kind: Kind, empty: Result<Position, Refusal>) -> Self {
        Self { kind, position: empty }
    }

    pub fn add(&mut self, line: &str) {
        if let Ok(position) = &mut self.position
            && let Err(refusal) = add_stone(position, self.kind, line)
        {
            self.position = Err(refusal);
        }
    }

    pub fn finish(self) -> Result<Position, Refusal> {
        let mut position = self.position?;
        match (self.kind, position.count()) {
            (Kind::Board, _) => position.colour_by_counts()?,
            (Kind::Yixin, _) | (Kind::Swap2, 0 | 3 | 5) => {}
            (_, count) => return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}")),
        }
        Ok(position)
    }
}

fn add_stone(position: &mut Position, kind: Kind, line: &str) -> Result<(), Refusal> {
    if kind == Kind::Swap2 {
        return position.play(position.point(line)?);
    }
    let [x, y, owner] = numbers(line).ok_or("expected x,y,owner or DONE")?;
    let point = position.point_at([x, y])?;
    match (owner, kind) {
        (1 | 2, Kind::Yixin) => position.play(point),
        (1, _) => position.place(point, Stone::Black),
        (2, _) => position.place(point, Stone::White),
        (3, _) => Err("continuous games are not played".into()),
        _ => Err(format!("the owner of {x},{y} is {owner}, not 1 or 2")),
    }
}
