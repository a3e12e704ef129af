//! The 26 openings of renju.

use std::fmt;

use crate::game::{Game, Point, Symmetry};

/// With the second stone above the first: each name, and the third stone's place from the centre.
const DIRECT: [(&str, (i32, i32)); 13] = [
    ("Kansei", (0, 2)),
    ("Keigetsu", (1, 2)),
    ("Sosei", (2, 2)),
    ("Kagetsu", (1, 1)),
    ("Zangetsu", (2, 1)),
    ("Ugetsu", (1, 0)),
    ("Kinsei", (2, 0)),
    ("Shogetsu", (0, -1)),
    ("Kyugetsu", (1, -1)),
    ("Shingetsu", (2, -1)),
    ("Zuisei", (0, -2)),
    ("Sangetsu", (1, -2)),
    ("Yusei", (2, -2)),
];
/// With the second stone above and to the right.
const INDIRECT: [(&str, (i32, i32)); 13] = [
    ("Chosei", (2, 2)),
    ("Kyogetsu", (2, 1)),
    ("Kosei", (2, 0)),
    ("Suigetsu", (2, -1)),
    ("Ryusei", (2, -2)),
    ("Ungetsu", (1, 0)),
    ("Hogetsu", (1, -1)),
    ("Rangetsu", (1, -2)),
    ("Gingetsu", (0, -1)),
    ("Myojo", (0, -2)),
    ("Shagetsu", (-1, -1)),
    ("Meigetsu", (-1, -2)),
    ("Suisei", (-2, -2)),
];

/// One of the ways to lay three stones in the central squares of 1, 3 and 5 points a side.
///
/// ```
/// use gomoku_engine::{Game, NamedOpening, Rules};
/// let game = Game::parse(Rules::default(), "h8g8g7a1").unwrap();
/// assert_eq!(NamedOpening::of(&game).unwrap().to_string(), "D4 Kagetsu");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedOpening {
    /// `D` for direct or `I` for indirect.
    pub kind: char,
    /// From 1 to 13.
    pub number: usize,
    /// The Japanese name.
    pub name: &'static str,
}

impl NamedOpening {
    /// The three stones of each opening, from D1 to I13, around `centre`.
    pub fn all_stones(centre: Point) -> impl Iterator<Item = [Point; 3]> {
        let at = move |(right, up): (i32, i32)| {
            Point::new((i32::from(centre.column) + right) as u8, (i32::from(centre.row) + up) as u8)
        };
        let kinds = [((0, 1), DIRECT), ((1, 1), INDIRECT)].into_iter();
        kinds.flat_map(move |(second, thirds)| thirds.map(|it| [centre, at(second), at(it.1)]))
    }

    /// The opening that `game` began with, in any orientation.
    pub fn of(game: &Game) -> Option<Self> {
        let (centre, stones) = (game.rules().centre(), game.moves().first_chunk()?);
        let from = |at: u8, centre: u8| i32::from(at) - i32::from(centre);
        let offset = |at: Point| (from(at.column, centre.column), from(at.row, centre.row));
        let [first, second, third] = stones.map(offset);
        let is_regular = first == (0, 0) && game.after(3).is_plain();
        Symmetry::ALL.into_iter().filter(|_| is_regular).find_map(|symmetry| {
            let (kind, openings) = match symmetry.vector(second) {
                (0, 1) => ('D', DIRECT),
                (1, 1) => ('I', INDIRECT),
                _ => return None,
            };
            let index = openings.iter().position(|opening| opening.1 == symmetry.vector(third))?;
            Some(Self { kind, number: index + 1, name: openings[index].0 })
        })
    }
}

impl fmt::Display for NamedOpening {
    /// `D4 Kagetsu`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.kind, self.number, self.name)
    }
}
