//! The large network's sparse input: six features on each empty point that has a stone near it.

use std::array::from_fn;
use std::sync::LazyLock;

use super::cell::{CELLS, Cell};
use crate::game::{Direction, Rules, Stone};
use crate::pattern::Shape;
use crate::pattern::side::{pair_index, pairs, swapped};

/// A row of the feature transformer, as one colour sees the board: a *line*, which is the four
/// points to either side of an empty one, or that point's [`Shape`] for the colour or for its foe.
///
/// Lines come first, straight and then diagonal. Mirror images are one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(pub u16);

/// Points on each side of a line.
pub(super) const REACH: usize = 4;
const PAIRS: usize = Feature::SIDES * (Feature::SIDES + 1) / 2;

/// Added in [`LINES`] if the line has a stone.
const HAS_STONE: u16 = 1 << 15;

/// The feature of a straight line, by its [`Window`].
static LINES: LazyLock<Box<[u16; 1 << 16]>> = LazyLock::new(|| {
    // A side is written in bijective base 3 up to the edge: 1 for an empty point, 2 for black and 3
    // for white.
    let sides: [(usize, bool); 256] = from_fn(|bits| {
        let points = || (0..REACH).map(|step| bits >> (2 * step) & 3).take_while(|&it| it != EDGE);
        (points().fold(0, |side, point| 3 * side + 1 + point), points().any(|point| point != 0))
    });
    let mut lines = Box::new([0; 1 << 16]);
    for (window, line) in lines.iter_mut().enumerate() {
        let (one, other) = (sides[window % 256], sides[window / 256]);
        *line = Feature::line([one.0, other.0], 0).0 | if one.1 || other.1 { HAS_STONE } else { 0 };
    }
    lines
});

/// A line as two bits for each point, from the middle outwards and one side after the other: 1 for
/// black, 2 for white and [`EDGE`]. What lies beyond an edge is meaningless.
type Window = u16;
const EDGE: usize = 3;

/// The lines of every point, updated stone by stone.
#[derive(Clone)]
pub struct Lines {
    /// By cell, then by direction.
    windows: [[Window; 4]; CELLS],
    steps: [isize; 4],
    table: &'static [u16; 1 << 16],
}

impl Lines {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        let mut windows = [[0; 4]; CELLS];
        for point in rules.points() {
            for (window, direction) in
                windows[Cell::of(point, rules).index()].iter_mut().zip(Direction::ALL)
            {
                for (steps, shift) in Self::PLACES {
                    let is_edge = point.step(direction, steps as i32, rules.size()).is_none();
                    *window |= if is_edge { (EDGE as Window) << shift } else { 0 };
                }
            }
        }
        Self {
            windows,
            steps: Direction::ALL.map(|it| Cell::step(it.delta(), rules)),
            table: &LINES,
        }
    }

    /// For each point of a window, its distance from the middle and its place in the bits.
    const PLACES: [(isize, u32); 2 * REACH] =
        [(1, 0), (2, 2), (3, 4), (4, 6), (-1, 8), (-2, 10), (-3, 12), (-4, 14)];

    /// Adds the stone if it is absent and removes it if it is present. A window that it reaches
    /// across the border has an edge before it, so there is no test of bounds.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell, stone: Stone) {
        for (direction, step) in self.steps.into_iter().enumerate() {
            for (steps, shift) in Self::PLACES {
                self.windows[cell.plus(-steps * step).index()][direction] ^=
                    1 << stone.index() << shift;
            }
        }
    }

    /// The features of `cell`, which has these `shapes` for black and for white, as black sees them.
    /// A point with no stone on its lines has none, so a network serves boards of any size.
    #[inline(always)]
    pub fn features(&self, cell: Cell, [black, white]: [Shape; 2]) -> Option<[Feature; 6]> {
        let [a, b, c, d] = self.windows[cell.index()].map(|window| self.table[usize::from(window)]);
        let line = |entry: u16, is_diagonal: u16| {
            Feature((entry & !HAS_STONE) + is_diagonal * PAIRS as u16)
        };
        let shape = |index: usize| Feature((Feature::LINES + index) as u16);
        let (black, white) = (shape(black.index()), shape(Shape::COUNT + white.index()));
        let features = [line(a, 0), line(b, 0), line(c, 1), line(d, 1), black, white];
        ((a | b | c | d) & HAS_STONE != 0).then_some(features)
    }
}

impl Feature {
    /// One side has up to four points before the edge, each with three states.
    pub const SIDES: usize = 1 + 3 + 9 + 27 + 81;
    /// How many are lines.
    pub const LINES: usize = 2 * PAIRS;
    /// How many there are.
    pub const COUNT: usize = Self::LINES + 2 * Shape::COUNT;

    fn line(sides: [usize; 2], is_diagonal: usize) -> Self {
        Self((is_diagonal * PAIRS + pair_index(sides)) as u16)
    }

    /// The two sides of each line, in order, each a number below [`Feature::SIDES`].
    pub fn sides() -> impl Iterator<Item = [usize; 2]> {
        pairs(Self::SIDES).chain(pairs(Self::SIDES))
    }

    /// For each feature, the same stones as the other colour sees them.
    pub fn swapped() -> Vec<Self> {
        let line =
            |(index, sides): (usize, [usize; 2])| Self::line(sides.map(swapped), index / PAIRS);
        let shapes = (Shape::COUNT..2 * Shape::COUNT).chain(0..Shape::COUNT);
        let shapes = shapes.map(|shape| Self((Self::LINES + shape) as u16));
        Self::sides().enumerate().map(line).chain(shapes).collect()
    }

    /// Its row.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
