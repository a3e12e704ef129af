//! Black's forbidden moves in renju, by the rules of the Renju International Federation (RIF).

use std::fmt;

use super::board::Board;
use super::point::{Direction, Point, Stone};

/// Why renju bars black from a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, on one line or two.
    DoubleFour,
    /// Two threes at once that can each legally become an open four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The fours on one line through a black stone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fours {
    None,
    Simple,
    /// `_XXXX_`, which counts as one four.
    Open,
    /// Such as `X_XXX_X`.
    Two,
}

impl Board {
    /// The foul that `stone` would commit on the empty `point`. Only black in renju has any.
    pub fn foul(&self, point: Point, stone: Stone) -> Option<Foul> {
        let applies = self.rules().rule().has_fouls(stone);
        if applies && self.get(point).is_none() { self.clone().black_foul(point) } else { None }
    }

    fn black_foul(&mut self, point: Point) -> Option<Foul> {
        if self.wins(point, Stone::Black) {
            return None;
        }
        self.set(point, Some(Stone::Black));
        let foul = self.foul_of_placed(point);
        self.set(point, None);
        foul
    }

    fn foul_of_placed(&mut self, point: Point) -> Option<Foul> {
        let runs = Direction::ALL.map(|direction| self.run(point, Stone::Black, direction));
        if runs.iter().any(|(behind, ahead)| behind + 1 + ahead > 5) {
            return Some(Foul::Overline);
        }
        let fours = Direction::ALL.map(|direction| self.fours(point, direction));
        let lines_with_fours = fours.iter().filter(|&&line| line != Fours::None).count();
        if lines_with_fours > 1 || fours.contains(&Fours::Two) {
            return Some(Foul::DoubleFour);
        }
        let mut threes = Direction::ALL
            .into_iter()
            .zip(fours)
            .filter(|&(direction, fours)| fours == Fours::None && self.has_three(point, direction));
        threes.nth(1).map(|_| Foul::DoubleThree)
    }

    /// The empty points that touch the ends of the run through `point`. A stone that extends the
    /// run to a five or an open four can only go on one of these.
    fn gaps(&self, point: Point, direction: Direction) -> [Option<Point>; 2] {
        let (behind, ahead) = self.run(point, Stone::Black, direction);
        [-behind - 1, ahead + 1]
            .map(|steps| self.step(point, direction, steps).filter(|&gap| self.get(gap).is_none()))
    }

    fn fours(&self, point: Point, direction: Direction) -> Fours {
        let makes_five = |&gap: &Point| self.wins_along(gap, Stone::Black, direction);
        match self.gaps(point, direction).map(|gap| gap.filter(makes_five)) {
            [None, None] => Fours::None,
            [Some(behind), Some(ahead)] if behind.distance(ahead) == 5 => Fours::Open,
            [Some(_), Some(_)] => Fours::Two,
            _ => Fours::Simple,
        }
    }

    /// Whether one more stone makes an open four. By the RIF's rules (sections 3 and 9.3), that
    /// stone must make neither a five nor a foul.
    fn has_three(&mut self, point: Point, direction: Direction) -> bool {
        self.gaps(point, direction).into_iter().flatten().any(|gap| {
            self.set(gap, Some(Stone::Black));
            let opens = self.fours(point, direction) == Fours::Open;
            self.set(gap, None);
            opens && !self.wins(gap, Stone::Black) && self.black_foul(gap).is_none()
        })
    }
}
