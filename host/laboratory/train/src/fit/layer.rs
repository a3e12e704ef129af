//! A matrix of weights as real numbers that Adam can move, on its way to being integers.

use std::ops::RangeInclusive;

const MOMENTUM: f32 = 0.9;
const SPREAD_MEMORY: f32 = 0.99;
/// Keeps a term that few samples have from taking full steps on them. Gradients are summed over a
/// batch, not averaged.
const LEAST_SPREAD: f32 = 1e-3;

/// How a matrix is stored and learnt.
pub(super) struct Form {
    /// Numbers in a row.
    pub width: usize,
    /// The integer that stands for one.
    pub unit: f32,
    /// The integers that a weights file can hold.
    pub range: RangeInclusive<i32>,
    /// Adam's largest step.
    pub rate: f32,
    /// The pull of each term back to zero, as a share of that step.
    pub decay: f32,
}

/// Each row is its start plus a term of its own and the terms that it shares with similar rows, so
/// that rare rows learn from common ones.
pub(super) struct Layer {
    form: Form,
    /// The rows as they stand.
    pub numbers: Vec<f32>,
    start: Vec<f32>,
    /// The terms of each row.
    parts: Vec<Vec<usize>>,
    /// The share of the training after which each row is rounded for good, while the others can
    /// still make up for it.
    settles: Vec<f32>,
    terms: Vec<f32>,
    momenta: Vec<f32>,
    mean_squares: Vec<f32>,
}

impl Layer {
    /// Starts from integers, row after row. `shared` numbers each row's shared terms.
    pub fn new(
        form: Form,
        start: impl IntoIterator<Item: Into<f32>>,
        shared: impl Fn(usize) -> Vec<usize>,
        settles: impl Fn(usize) -> f32,
    ) -> Self {
        let start: Vec<f32> = start.into_iter().map(|number| number.into() / form.unit).collect();
        let rows = start.len() / form.width;
        let parts = |row| shared(row).into_iter().map(|term| rows + term).chain([row]).collect();
        let parts: Vec<Vec<usize>> = (0..rows).map(parts).collect();
        let zeros = vec![0.0; parts.iter().flatten().max().map_or(0, |last| last + 1) * form.width];
        let (terms, momenta, mean_squares) = (zeros.clone(), zeros.clone(), zeros);
        let (numbers, settles) = (start.clone(), (0..rows).map(settles).collect());
        Self { form, numbers, start, parts, settles, terms, momenta, mean_squares }
    }

    fn bounds(&self) -> (f32, f32) {
        let Form { range, unit, .. } = &self.form;
        (*range.start() as f32 / unit, *range.end() as f32 / unit)
    }

    /// One step down `gradient`, at `pace` times the full rate, with `done` of the training over.
    pub fn step(&mut self, gradient: &[f32], pace: f32, done: f32) {
        let (Form { width, unit, rate, decay, .. }, (least, most)) = (&self.form, self.bounds());
        let cells = |row: usize| row * width..(row + 1) * width;
        let (mut slopes, mut row_slopes) = (vec![0.0; self.terms.len()], vec![0.0; *width]);
        for row in (0..self.parts.len()).filter(|&row| done < self.settles[row]) {
            let numbers = self.numbers[cells(row)].iter().zip(&gradient[cells(row)]);
            for (kept, (&number, &slope)) in row_slopes.iter_mut().zip(numbers) {
                let blocked = (number >= most) & (slope < 0.0) | (number <= least) & (slope > 0.0);
                *kept = if blocked { 0.0 } else { slope };
            }
            self.parts[row].iter().for_each(|&part| add(&mut slopes[cells(part)], &row_slopes));
        }
        let memory = self.momenta.iter_mut().zip(&mut self.mean_squares);
        for ((term, slope), (momentum, mean_square)) in
            self.terms.iter_mut().zip(slopes).zip(memory)
        {
            // The tiny addends keep idle terms out of the subnormal numbers, which are slow.
            *momentum += (1.0 - MOMENTUM) * (slope - *momentum) + 1e-20;
            *mean_square += (1.0 - SPREAD_MEMORY) * (slope * slope - *mean_square) + 1e-20;
            *term -=
                pace * rate * (*momentum / (mean_square.sqrt() + LEAST_SPREAD) + decay * *term);
        }
        for (row, parts) in self.parts.iter().enumerate() {
            let numbers = &mut self.numbers[cells(row)];
            if done < self.settles[row] {
                numbers.copy_from_slice(&self.start[cells(row)]);
                parts.iter().for_each(|&part| add(numbers, &self.terms[cells(part)]));
                numbers.iter_mut().for_each(|number| *number = number.max(least).min(most));
            } else if self.settles[row] >= 0.0 {
                numbers.iter_mut().for_each(|number| *number = (*number * unit).round() / unit);
                self.settles[row] = -1.0;
            }
        }
    }

    /// The integer nearest to a number.
    pub fn integer(&self, row: usize, column: usize) -> i16 {
        (self.numbers[row * self.form.width + column] * self.form.unit).round() as i16
    }
}

#[inline(always)]
pub(super) fn add(sums: &mut [f32], addends: &[f32]) {
    sums.iter_mut().zip(addends).for_each(|(sum, addend)| *sum += addend);
}
