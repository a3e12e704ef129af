//! A matrix of weights in floating point, trained by AdamW and then quantised.

use std::ops::RangeInclusive;

use gomoku_engine::{Pattern, Shape};
use multiversion::multiversion;

use super::aligned::Aligned;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.99;
/// Keeps a term that few samples have from taking full steps on them. Gradients are summed over a
/// batch, not averaged.
const EPSILON: f32 = 1e-3;

/// How a matrix is stored and learnt.
pub(super) struct LayerSpec {
    /// Numbers in a row.
    pub width: usize,
    /// The quantisation scale: the integer that stands for 1.0.
    pub unit: f32,
    /// The integers that a weights file can hold.
    pub range: RangeInclusive<i32>,
    /// The learning rate.
    pub rate: f32,
    /// Weight decay, as a share of that step.
    pub decay: f32,
}

/// Each row is its start plus a term of its own and the terms that it shares with similar rows, so
/// that rare rows learn from common ones.
pub(super) struct Layer {
    spec: LayerSpec,
    /// The rows as they stand.
    pub numbers: Aligned,
    start: Vec<f32>,
    /// The terms of each row.
    parts: Vec<Vec<usize>>,
    /// The share of the training after which each row is quantised and frozen, while the others can
    /// still make up for its rounding error.
    freeze_at: Vec<f32>,
    /// The weight of an L2 penalty on the terms, in a batch's summed loss.
    pub penalty: f32,
    terms: Vec<f32>,
    /// By term, and zero between steps.
    gradients: Vec<f32>,
    first_moments: Vec<f32>,
    second_moments: Vec<f32>,
}

impl Layer {
    /// Starts from integers, row after row. `shared` numbers each row's shared terms.
    pub fn new(
        spec: LayerSpec,
        start: impl IntoIterator<Item: Into<f32>>,
        shared: impl Fn(usize) -> Vec<usize>,
        freeze_at: impl Fn(usize) -> f32,
    ) -> Self {
        let start: Vec<f32> = start.into_iter().map(|number| number.into() / spec.unit).collect();
        let rows = start.len() / spec.width;
        let parts = |row| shared(row).into_iter().map(|term| rows + term).chain([row]).collect();
        let parts: Vec<Vec<usize>> = (0..rows).map(parts).collect();
        let zeros = vec![0.0; parts.iter().flatten().max().map_or(0, |last| last + 1) * spec.width];
        let (terms, first_moments, second_moments) = (zeros.clone(), zeros.clone(), zeros);
        let (mut numbers, freeze_at) =
            (Aligned::zeros(start.len()), (0..rows).map(freeze_at).collect());
        numbers.copy_from_slice(&start);
        Self {
            spec,
            numbers,
            start,
            parts,
            freeze_at,
            penalty: 0.0,
            gradients: terms.clone(),
            terms,
            first_moments,
            second_moments,
        }
    }

    fn bounds(&self) -> (f32, f32) {
        let LayerSpec { range, unit, .. } = &self.spec;
        (*range.start() as f32 / unit, *range.end() as f32 / unit)
    }

    /// One AdamW step, at `pace` times the full learning rate, with the share `done` of the
    /// training over.
    pub fn step(&mut self, gradient: &[f32], pace: f32, done: f32) {
        step(self, gradient, pace, done);
    }

    /// The integer nearest to a number.
    pub fn integer(&self, row: usize, column: usize) -> i16 {
        (self.numbers[row * self.spec.width + column] * self.spec.unit).round() as i16
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn step(layer: &mut Layer, gradient: &[f32], pace: f32, done: f32) {
    let (LayerSpec { width, unit, rate, decay, .. }, (least, most)) = (&layer.spec, layer.bounds());
    let cells = |row: usize| row * width..(row + 1) * width;
    let (gradients, mut row_gradient) = (&mut layer.gradients, vec![0.0; *width]);
    for row in (0..layer.parts.len()).filter(|&row| done < layer.freeze_at[row]) {
        let numbers = layer.numbers[cells(row)].iter().zip(&gradient[cells(row)]);
        for (kept, (&number, &grad)) in row_gradient.iter_mut().zip(numbers) {
            let blocked = (number >= most) & (grad < 0.0) | (number <= least) & (grad > 0.0);
            *kept = if blocked { 0.0 } else { grad };
        }
        layer.parts[row].iter().for_each(|&part| add(&mut gradients[cells(part)], &row_gradient));
    }
    let memory = layer.first_moments.iter_mut().zip(&mut layer.second_moments);
    for ((term, grad), (momentum, mean_square)) in layer.terms.iter_mut().zip(gradients).zip(memory)
    {
        let grad = std::mem::take(grad) + layer.penalty * *term;
        // The tiny addends keep idle terms out of the subnormal numbers, which are slow.
        *momentum += (1.0 - BETA_1) * (grad - *momentum) + 1e-20;
        *mean_square += (1.0 - BETA_2) * (grad * grad - *mean_square) + 1e-20;
        *term -= pace * rate * (*momentum / (mean_square.sqrt() + EPSILON) + decay * *term);
    }
    for (row, parts) in layer.parts.iter().enumerate() {
        let numbers = &mut layer.numbers[cells(row)];
        if done < layer.freeze_at[row] {
            numbers.copy_from_slice(&layer.start[cells(row)]);
            parts.iter().for_each(|&part| add(numbers, &layer.terms[cells(part)]));
            numbers.iter_mut().for_each(|number| *number = number.max(least).min(most));
        } else if layer.freeze_at[row] >= 0.0 {
            numbers.iter_mut().for_each(|number| *number = (*number * unit).round() / unit);
            layer.freeze_at[row] = -1.0;
        }
    }
}

#[inline(always)]
pub(super) fn add(sums: &mut [f32], addends: &[f32]) {
    sums.iter_mut().zip(addends).for_each(|(sum, addend)| *sum += addend);
}

/// The terms that each shape shares with others: one for each of its patterns except the commonest,
/// and one for each pair of patterns that both have a stone.
pub(super) fn shape_terms() -> Vec<Vec<usize>> {
    let count = Pattern::ALL.len();
    let terms = |patterns: [Pattern; 4]| {
        let singles =
            patterns.into_iter().filter(|&it| it != Pattern::OpenOne).map(|it| it as usize);
        let pairs =
            (0..4).flat_map(|high| (0..high).map(move |low| (patterns[low], patterns[high])));
        let pairs = pairs.filter(|&(low, _)| low > Pattern::OpenOne);
        singles.chain(pairs.map(|(low, high)| (1 + low as usize) * count + high as usize)).collect()
    };
    Shape::all().map(terms).collect()
}
