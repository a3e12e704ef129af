//! One group's channels on every point, updated in place and restored from a log.

use super::cell::{CELLS, Cell};
use super::input::Feature;
use super::network::LargeNetwork;
use super::packed::{GroupSums, LANES, Lanes, Row};

/// More than the step to any neighbour. A plane has this much room at each end, so that the compiler
/// sees that neighbours are in bounds.
const MARGIN: usize = 32;
const NO_LANES: Lanes = Lanes([0; LANES]);
const NO_ROW: Row = Row { base: NO_LANES, message: NO_LANES };

/// The least and the greatest message of each lane.
const MESSAGE_RANGE: [[i8; LANES]; 2] = {
    let (mut range, mut lane) = ([[0; LANES], [i8::MAX; LANES]], 0);
    while lane < LANES {
        if LargeNetwork::inhibits(lane % LargeNetwork::CHANNELS) {
            (range[0][lane], range[1][lane]) = (-i8::MAX, 0);
        }
        lane += 1;
    }
    range
};

impl Lanes {
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn clipped(mut self, [least, most]: [[i8; LANES]; 2]) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].max(least[lane]).min(most[lane]);
        }
        self
    }

    /// Takes the place of `old` in `sums`. In each lane the two have one sign.
    #[inline(always)]
    fn replace(self, old: Self, sums: &mut [i16; LANES]) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum = sum.wrapping_add(self.0[lane].wrapping_sub(old.0[lane]).into());
        }
    }
}

/// Values by cell, and those that they have replaced.
struct Plane<T> {
    values: Box<[T; CELLS + 2 * MARGIN]>,
    /// Only the first `logged` entries of each count. They are never shortened, so that an update
    /// writes them with no test of their capacity.
    old_values: Vec<T>,
    old_cells: Vec<Cell>,
    logged: usize,
}

impl<T: Copy> Plane<T> {
    fn new(zero: T) -> Self {
        Self {
            values: Box::new([zero; _]),
            old_values: Vec::new(),
            old_cells: Vec::new(),
            logged: 0,
        }
    }

    /// Logs that `cells` are about to change. The caller fills in their old values.
    #[inline(always)]
    fn change(&mut self, cells: &[Cell]) -> (&mut [T; CELLS + 2 * MARGIN], &mut [T]) {
        let entries = self.logged..self.logged + cells.len();
        if self.old_cells.len() < entries.end {
            self.old_cells.resize(entries.end, Cell::default());
            self.old_values.resize(entries.end, self.values[0]);
        }
        self.logged = entries.end;
        self.old_cells[entries.clone()].copy_from_slice(cells);
        (&mut self.values, &mut self.old_values[entries])
    }

    /// Undoes the changes since `logged` was `mark`. They must be to different cells.
    #[inline(always)]
    fn restore(&mut self, mark: usize) {
        let (entries, values) = (mark..self.logged, &mut *self.values);
        for (&cell, &old) in self.old_cells[entries.clone()].iter().zip(&self.old_values[entries]) {
            values[MARGIN + cell.index()] = old;
        }
        self.logged = mark;
    }
}

pub(super) struct Group {
    points: Plane<Row>,
    activations: Plane<Lanes>,
    /// For each update, the lengths of the two logs before it.
    marks: Vec<[usize; 2]>,
}

/// The cells that an update changes, each list with the new stones first.
pub(super) struct Changes<'a> {
    /// How many stones are new.
    pub stones: usize,
    pub points: &'a [Cell],
    /// For each of `points`.
    pub features: &'a [Option<[Feature; 6]>],
    pub activations: &'a [Cell],
    /// From a cell to its neighbours.
    pub steps: [isize; 4],
}

impl Group {
    pub fn new() -> Self {
        Self { points: Plane::new(NO_ROW), activations: Plane::new(NO_LANES), marks: Vec::new() }
    }

    #[inline(always)]
    pub fn update(&mut self, rows: &[Row], changes: Changes, sums: &mut GroupSums) {
        self.marks.push([self.points.logged, self.activations.logged]);
        let [mut activation_sums, mut message_sums] = *sums;

        let (points, log) = self.points.change(changes.points);
        for ((&cell, features), old) in changes.points.iter().zip(changes.features).zip(log) {
            let mut new = NO_ROW;
            if let Some(features) = features {
                for feature in features {
                    let row = &rows[feature.index()];
                    new = Row {
                        base: new.base.plus(&row.base),
                        message: new.message.plus(&row.message),
                    };
                }
            }
            new.message = new.message.clipped(MESSAGE_RANGE);
            *old = std::mem::replace(&mut points[MARGIN + cell.index()], new);
            new.message.replace(old.message, &mut message_sums);
        }

        let offsets = changes.steps.map(|step| MARGIN.wrapping_add_signed(step) % (2 * MARGIN));
        let (activations, log) = self.activations.change(changes.activations);
        for (index, (&cell, old)) in changes.activations.iter().zip(log).enumerate() {
            let mut new = NO_LANES;
            if index >= changes.stones {
                // A lane's messages have one sign, so the order of saturation does not matter.
                let near = &points[cell.index()..][..2 * MARGIN];
                // As a loop, this is not vectorised for ARMv7.
                let [a, b, c, d] = offsets.map(|offset| &near[offset].message);
                new = near[MARGIN].base.plus(a).plus(b).plus(c).plus(d);
                new = new.clipped([[0; LANES], [i8::MAX; LANES]]);
            }
            *old = std::mem::replace(&mut activations[MARGIN + cell.index()], new);
            new.replace(*old, &mut activation_sums);
        }
        *sums = [activation_sums, message_sums];
    }

    /// Takes back the last update.
    #[inline(always)]
    pub fn undo(&mut self) {
        if let Some([points, activations]) = self.marks.pop() {
            self.points.restore(points);
            self.activations.restore(activations);
        }
    }

    /// The activations and the messages of `cell`, times `weights`.
    #[inline(always)]
    pub fn product(&self, cell: Cell, weights: &GroupSums) -> i32 {
        let cell = MARGIN + cell.index();
        let lanes = [self.activations.values[cell].0, self.points.values[cell].message.0];
        let pairs = lanes.as_flattened().iter().zip(weights.as_flattened());
        pairs.fold(0, |sum: i32, (&lane, &weight)| {
            sum.wrapping_add(i32::from(lane) * i32::from(weight))
        })
    }
}
