//! The eight symmetries of a square board.

use super::point::Point;
use super::record::Game;

/// A rotation or a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, starting with the identity.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        // Only the two quarter turns are not their own.
        Self(match self.0 {
            5 => 6,
            6 => 5,
            other => other,
        })
    }

    /// The image of a vector, given as columns to the right and rows up.
    pub fn vector(self, (right, up): (i32, i32)) -> (i32, i32) {
        let flip = |along: i32, bit: u8| if self.0 & bit == 0 { along } else { -along };
        let (right, up) = (flip(right, 1), flip(up, 2));
        if self.0 & 4 == 0 { (right, up) } else { (up, right) }
    }

    /// The image of `point` on a board of `size`.
    pub fn point(self, point: Point, size: u8) -> Point {
        // Measured from the centre in half points, as an even board's centre lies between points.
        let last = i32::from(size) - 1;
        let (right, up) =
            self.vector([point.column, point.row].map(|at| 2 * i32::from(at) - last).into());
        Point::new(((right + last) / 2) as u8, ((up + last) / 2) as u8)
    }
}

impl Game {
    /// The symmetries of the board that leave every stone where one of its colour lies. The first is the
    /// identity.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let size = self.rules().size();
        let keeps = |symmetry: &Symmetry| {
            self.stones()
                .all(|(at, stone)| self.board().get(symmetry.point(at, size)) == Some(stone))
        };
        Symmetry::ALL.into_iter().filter(keeps).collect()
    }

    /// The other points that are the same move as `point` by symmetry, in order.
    ///
    /// ```
    /// use gomoku_engine::{Game, Rules, parse_points};
    /// let game = Game::parse(Rules::default(), "h8h9").unwrap();
    /// assert_eq!(game.twins("g7".parse().unwrap()), parse_points("i7").unwrap());
    /// ```
    pub fn twins(&self, point: Point) -> Vec<Point> {
        let images = self.symmetries().into_iter().map(|it| it.point(point, self.rules().size()));
        let twins: std::collections::BTreeSet<_> = images.filter(|&it| it != point).collect();
        twins.into_iter().collect()
    }
}

#[test]
fn each_symmetry_is_undone_by_its_inverse() {
    for symmetry in Symmetry::ALL {
        assert_eq!(symmetry.inverse().vector(symmetry.vector((1, 2))), (1, 2));
    }
}
