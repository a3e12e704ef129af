//! The eight symmetries of a square board.

use super::point::Point;

/// A rotation or a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, starting with the identity.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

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
