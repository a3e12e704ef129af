//! Gradient descent: the evaluation learns to predict each sample's target, and the move scores to
//! predict the search's choice. Both losses are cross-entropies.

mod parameters;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gomoku_engine::{Stone, Weights};

use crate::samples::{Group, Sample};
use parameters::{BIAS_ROWS, Parameters, ROWS, Rows};

const BATCH: usize = 256;
/// Each sample is drawn about this often, within the bounds on steps below.
const EPOCHS: usize = 4;
const STEPS: std::ops::RangeInclusive<usize> = 1000..=8000;
/// Adam knows nothing of the gradient's spread at first, so the pace rises over this many steps.
const WARM_UP: f32 = 100.0;
/// After each of these tenths of the steps, shapes that occur this often in a position are rounded.
const PINNING: [(usize, f32); 3] = [(6, 10.0), (7, 2.0), (8, 0.4)];

/// `start`, improved on `samples`; `None` if stopped.
pub(crate) fn fit(
    start: &Weights,
    samples: &[&Sample],
    random: &mut fastrand::Rng,
    stop: &AtomicBool,
) -> Option<Weights> {
    if samples.is_empty() {
        return Some(start.clone());
    }
    let count = Weights::table_count(start.rules());
    let occurrences = occurrences(samples);
    let mut tables: Vec<_> = Stone::BOTH[..count]
        .iter()
        .map(|&stone| Parameters::new(start.table(stone), &occurrences))
        .collect();
    let steps = (EPOCHS * samples.len() / BATCH).clamp(*STEPS.start(), *STEPS.end());
    for step in 0..steps {
        if stop.load(Relaxed) {
            return None;
        }
        for (_, often) in PINNING.into_iter().filter(|&(tenths, _)| step == steps * tenths / 10) {
            tables.iter_mut().for_each(|table| table.pin(often));
        }
        let rows: Vec<_> = tables.iter().map(Parameters::rows).collect();
        let mut gradient = vec![vec![[0.0; 4]; ROWS]; count];
        for _ in 0..BATCH {
            let sample = samples[random.u64(..samples.len() as u64) as usize];
            let sides = [sample.side, !sample.side].map(|stone| stone.index() % count);
            add_value_gradient(sample, sides, &rows, &mut gradient);
            add_order_gradient(sample, sides, &rows, &mut gradient);
        }
        let pace = (step as f32 / WARM_UP).min(1.0 - step as f32 / steps as f32);
        for (table, gradient) in tables.iter_mut().zip(&gradient) {
            table.step(gradient, pace, samples.len());
        }
    }
    Some(Weights::new(start.rules(), |index| tables[index].table()))
}

/// How often each row occurs in a position, for one colour, on average.
fn occurrences(samples: &[&Sample]) -> Vec<f32> {
    let mut counts = vec![0_u64; ROWS];
    for sample in samples {
        counts[BIAS_ROWS + sample.bias] += 1;
        for group in &sample.groups {
            counts[usize::from(group.own)] += u64::from(group.points);
        }
    }
    counts.into_iter().map(|count| count as f32 / samples.len() as f32).collect()
}

/// `own` and `foe` number the tables of the side to move and of the other side.
fn add_value_gradient(
    sample: &Sample,
    [own, foe]: [usize; 2],
    rows: &[Rows],
    gradient: &mut [Rows],
) {
    let value = |group: &Group| {
        let each = rows[own][usize::from(group.own)][0] + rows[foe][usize::from(group.foe)][1];
        each * f32::from(group.points)
    };
    let logit =
        rows[own][BIAS_ROWS + sample.bias][0] + sample.groups.iter().map(value).sum::<f32>();
    let error = (1.0 / (1.0 + (-logit).exp()) - sample.target) / BATCH as f32;
    gradient[own][BIAS_ROWS + sample.bias][0] += error;
    for group in &sample.groups {
        gradient[own][usize::from(group.own)][0] += error * f32::from(group.points);
        gradient[foe][usize::from(group.foe)][1] += error * f32::from(group.points);
    }
}

fn add_order_gradient(
    sample: &Sample,
    [own, foe]: [usize; 2],
    rows: &[Rows],
    gradient: &mut [Rows],
) {
    let Some(choice) = sample.choice else { return };
    let odds = |group: &Group| {
        let logit = rows[own][usize::from(group.own)][2] + rows[foe][usize::from(group.foe)][3];
        if group.playable { f32::from(group.points) * logit.exp() } else { 0.0 }
    };
    let odds: Vec<f32> = sample.groups.iter().map(odds).collect();
    let total: f32 = odds.iter().sum();
    for (index, (group, odds)) in sample.groups.iter().zip(odds).enumerate() {
        let error = (odds / total - f32::from(index == choice)) / BATCH as f32;
        gradient[own][usize::from(group.own)][2] += error;
        gradient[foe][usize::from(group.foe)][3] += error;
    }
}
