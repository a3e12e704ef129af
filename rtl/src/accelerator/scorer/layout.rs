//! Which bank holds each point.
//!
//! Point `(column, row)` lives in bank `(column + 5 * row) % 23`. Of the 33 points within four
//! steps of a move, no bank then holds more than two, so two phases update them all and each bank
//! has a single writer. No smaller lattice does that. The eight points five steps away, which only
//! exact five looks at, fall in eight different banks and make a third phase.

/// Points along a side of the largest board.
pub const SIDE: usize = 15;
/// How many banks there are.
pub const BANKS: usize = 23;
/// Phases of an update under exact five; freestyle skips the last.
pub const PHASES: usize = 3;
/// How far a stone's influence reaches along a line.
const REACH: i32 = 5;
/// Points within that reach on one line, the stone's own included.
pub const LINE_POINTS: usize = 2 * REACH as usize + 1;
/// One step of each line, as columns and rows, in the order that the board cuts them.
const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

fn bank_of(column: i32, row: i32) -> usize {
    (column + 5 * row).rem_euclid(BANKS as i32) as usize
}

/// The columns and rows of the points in `bank`, highest spot first.
pub fn points_of(bank: usize) -> impl Iterator<Item = (usize, usize)> {
    let all = (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (column, row)));
    all.rev().filter(move |&(column, row)| bank_of(column as i32, row as i32) == bank)
}

/// A point of the four lines through a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour {
    /// Which line.
    pub line: usize,
    /// Steps from the move along it.
    pub steps: i32,
}

impl Neighbour {
    /// Its place among the 44 points of the four lines.
    pub fn index(self) -> usize {
        self.line * LINE_POINTS + (self.steps + REACH) as usize
    }

    /// How many rows above the move it lies.
    pub fn rows_up(self) -> i32 {
        STEPS[self.line].1 * self.steps
    }

    fn banks_on(self) -> usize {
        bank_of(STEPS[self.line].0 * self.steps, self.rows_up())
    }
}

/// The point that each phase sends to the bank `banks_on` after the move's own.
pub fn schedule(banks_on: usize) -> [Option<Neighbour>; PHASES] {
    let (far, near): (Vec<_>, Vec<_>) = (0..STEPS.len())
        .flat_map(|line| (-REACH..=REACH).map(move |steps| Neighbour { line, steps }))
        .filter(|point| (point.steps != 0 || point.line == 0) && point.banks_on() == banks_on)
        .partition(|point| point.steps.abs() == REACH);
    assert!(near.len() <= 2 && far.len() <= 1, "bank +{banks_on} is asked for too much");
    [near.first(), near.get(1), far.first()].map(Option::<&Neighbour>::copied)
}
