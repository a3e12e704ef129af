//! One colour's table as real numbers that gradient descent can move.
//!
//! A shape's weights are those of the start, plus a term for each of its four patterns, a term for
//! each pair of them, and a term of its own. Rare shapes so learn from the common ones that share
//! their parts.

use std::array::from_fn;

use gomoku_engine::{Pattern, Score, Shape, ShapeWeights, Table};

use crate::samples::{ORDER_PER_LOGIT, background};

/// Only differences between move scores are learnt. A plain open three fixes their offset...
const ANCHOR: [Pattern; 4] =
    [Pattern::OpenOne, Pattern::OpenOne, Pattern::OpenOne, Pattern::OpenThree];
/// ...by having this attack and this defence.
const ANCHOR_ORDER: f32 = 34.0;
/// Own value, foe value, attack and defence: table points for each logit.
const UNITS: Lanes = [Score::PER_LOGIT, Score::PER_LOGIT, ORDER_PER_LOGIT, ORDER_PER_LOGIT];

/// Adam's step, in logits, for a value term that occurs once in a position and for an order term.
const STEP: Lanes = [0.004, 0.004, 0.004, 0.004];
/// How far, in logits, a term is expected to move from the start.
const PRIOR_SPREAD: Lanes = [0.08, 0.08, 0.3, 0.3];
const MOMENTUM: f32 = 0.9;
const SPREAD_MEMORY: f32 = 0.995;

const PATTERNS: usize = Pattern::ALL.len();
const PAIR_TERMS: usize = PATTERNS;
const SHAPE_TERMS: usize = PAIR_TERMS + PATTERNS * PATTERNS;
const FLAG_TERMS: usize = SHAPE_TERMS + Shape::COUNT;
const FLAGS: usize = Table::BIASES.ilog2() as usize;
const BIAS_TERMS: usize = FLAG_TERMS + FLAGS;
const TERMS: usize = BIAS_TERMS + Table::BIASES;

/// Own value, foe value, attack and defence, in logits. A bias uses the first alone.
pub(super) type Lanes = [f32; 4];

/// The shapes, then the biases.
pub(super) type Rows = Vec<Lanes>;
pub(super) const BIAS_ROWS: usize = Shape::COUNT;
pub(super) const ROWS: usize = BIAS_ROWS + Table::BIASES;

#[derive(Clone, Copy, Default)]
struct Term {
    value: Lanes,
    gradient: Lanes,
    momentum: Lanes,
    mean_square: Lanes,
    /// How often it occurs in a position, on average.
    occurrences: f32,
}

pub(super) struct Parameters {
    start: Rows,
    /// The terms that make up each row.
    parts: Vec<Vec<usize>>,
    terms: Vec<Term>,
    /// Rows whose two values are already rounded for good.
    pinned: Vec<Option<[f32; 2]>>,
}

impl Parameters {
    /// `occurrences` is how often each row occurs in a position, on average.
    pub fn new(start: &Table, occurrences: &[f32]) -> Self {
        let shapes = start.shapes.iter().map(|shape| shape.numbers());
        let biases = start.bias.iter().map(|&bias| [bias.into(), 0.0, 0.0, 0.0]);
        let start = shapes.chain(biases).map(|row| from_fn(|i| row[i] / UNITS[i])).collect();
        let parts: Vec<_> =
            Shape::all().map(shape_parts).chain((0..Table::BIASES).map(bias_parts)).collect();
        let mut terms = vec![Term::default(); TERMS];
        for (parts, occurrences) in parts.iter().zip(occurrences) {
            parts.iter().for_each(|&part| terms[part].occurrences += occurrences);
        }
        let mut pinned = vec![None; ROWS];
        pinned[background()] = Some([0.0; 2]);
        Self { start, parts, terms, pinned }
    }

    pub fn rows(&self) -> Rows {
        let row = |((&start, parts), pinned): ((&Lanes, &Vec<usize>), &Option<[f32; 2]>)| {
            let add = |sum: Lanes, &part: &usize| from_fn(|i| sum[i] + self.terms[part].value[i]);
            let mut row = parts.iter().fold(start, add);
            if let Some(values) = pinned {
                row[..2].copy_from_slice(values);
            }
            row
        };
        self.start.iter().zip(&self.parts).zip(&self.pinned).map(row).collect()
    }

    /// One step of Adam down `gradient`, the mean over a batch drawn from `samples` positions.
    pub fn step(&mut self, gradient: &Rows, pace: f32, samples: usize) {
        for ((row, parts), pinned) in gradient.iter().zip(&self.parts).zip(&self.pinned) {
            let row = if pinned.is_some() { [0.0, 0.0, row[2], row[3]] } else { *row };
            for &part in parts {
                let term = &mut self.terms[part];
                term.gradient = from_fn(|i| term.gradient[i] + row[i]);
            }
        }
        for term in &mut self.terms {
            // A value is summed over every point that has it; a move score counts once.
            let damping = [1.0 + term.occurrences, 1.0 + term.occurrences, 1.0, 1.0];
            for i in 0..4 {
                let prior = term.value[i] / (PRIOR_SPREAD[i].powi(2) * samples as f32);
                let slope = std::mem::take(&mut term.gradient[i]) + prior;
                term.momentum[i] += (1.0 - MOMENTUM) * (slope - term.momentum[i]);
                term.mean_square[i] +=
                    (1.0 - SPREAD_MEMORY) * (slope * slope - term.mean_square[i]);
                let direction = term.momentum[i] / (term.mean_square[i].sqrt() + 1e-6);
                term.value[i] -= pace * STEP[i] / damping[i] * direction;
            }
        }
    }

    /// Rounds the values of the shapes that occur at least `often` times in a position. Rounding
    /// errs most on those, and the rest can still learn to make up for it.
    pub fn pin(&mut self, often: f32) {
        for (shape, row) in self.rows().into_iter().enumerate().take(Shape::COUNT) {
            if self.terms[SHAPE_TERMS + shape].occurrences >= often {
                self.pinned[shape] = Some(from_fn(|i| (row[i] * UNITS[i]).round() / UNITS[i]));
            }
        }
    }

    /// The nearest table that the fabric can hold.
    pub fn table(&self) -> Table {
        let rows: Rows =
            self.rows().into_iter().map(|row| from_fn(|i| row[i] * UNITS[i])).collect();
        let [_, _, attack, defence] = rows[Shape::of(ANCHOR).index()];
        let offset = [0.0, 0.0, ANCHOR_ORDER - attack, ANCHOR_ORDER - defence];
        let bias = |row: Lanes| (row[0].round() as i16).clamp(-Table::MAX_BIAS, Table::MAX_BIAS);
        Table {
            shapes: from_fn(|shape| {
                ShapeWeights::quantised(from_fn(|i| rows[shape][i] + offset[i]))
            }),
            bias: from_fn(|index| bias(rows[BIAS_ROWS + index])),
        }
    }
}

/// Every pattern and pair has a term, which is not so in a network. Floats are summed in this
/// order, so what a seed gives depends on it.
fn shape_parts(patterns: [Pattern; 4]) -> Vec<usize> {
    let [a, b, c, d] = patterns.map(|pattern| pattern as usize);
    let pairs = [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)];
    let pairs = pairs.into_iter().map(|(low, high)| PAIR_TERMS + low * PATTERNS + high);
    pairs.chain([a, b, c, d, SHAPE_TERMS + Shape::of(patterns).index()]).collect()
}

fn bias_parts(index: usize) -> Vec<usize> {
    let flags = (0..FLAGS).filter(|flag| index >> flag & 1 != 0).map(|flag| FLAG_TERMS + flag);
    // The entry with no flag set is also everyone's: the worth of having the move.
    flags.chain([BIAS_TERMS + index]).chain((index != 0).then_some(BIAS_TERMS)).collect()
}
