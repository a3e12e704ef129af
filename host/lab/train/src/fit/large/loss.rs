//! The large network in floating point, and its gradient. The units are logits.
//!
//! A *bank* is one group of one perspective; the mover's come first. Every sum has a fixed order,
//! so all processors give the same result.

use std::sync::LazyLock;

use gomoku_engine::{Cell, Feature, LargeLayer as L, LargeNetwork};
use multiversion::multiversion;

use super::example::Example;
use super::layers::LAYERS;
use crate::fit::aligned::Aligned;
use crate::fit::layer::add;
use crate::fit::optimiser::{Gradient, Model};
use crate::fit::value::divergence;

const CHANNELS: usize = LargeNetwork::CHANNELS;
const HIDDEN: usize = LargeNetwork::HIDDEN;
type Vector = [f32; CHANNELS];
const ZERO: Vector = [0.0; CHANNELS];

const POINT_UNIT: f32 = (1 << L::Features.unit_bits()) as f32;
const HIDDEN_UNIT: f32 = (1 << LargeNetwork::HIDDEN_UNIT_BITS) as f32;
const POOLING: f32 = POINT_UNIT / HIDDEN_UNIT;
const MAX_POINT: f32 = i8::MAX as f32 / POINT_UNIT;
const MAX_HIDDEN: f32 = LargeNetwork::MAX_HIDDEN as f32 / HIDDEN_UNIT;
/// The value's loss counts this many times the policy's.
pub(super) const VALUE_WEIGHT: f32 = 5.0;

/// The least and the greatest message of each channel.
const MESSAGE_RANGE: [Vector; 2] = {
    let (mut range, mut channel) = ([ZERO, [MAX_POINT; CHANNELS]], 0);
    while channel < CHANNELS {
        if LargeNetwork::inhibits(channel) {
            (range[0][channel], range[1][channel]) = (-MAX_POINT, 0.0);
        }
        channel += 1;
    }
    range
};
const ACTIVATION_RANGE: [Vector; 2] = [ZERO, [MAX_POINT; CHANNELS]];
const BASE_RANGE: [Vector; 2] = [[-MAX_POINT; CHANNELS], [MAX_POINT; CHANNELS]];

static SWAPPED: LazyLock<Vec<Feature>> = LazyLock::new(Feature::swapped);

/// `sum` plus `scale` times `addend`.
#[inline(always)]
fn plus(mut sum: Vector, scale: f32, addend: Vector) -> Vector {
    for i in 0..CHANNELS {
        sum[i] += scale * addend[i];
    }
    sum
}

#[inline(always)]
fn plus_product(mut sum: Vector, one: Vector, other: Vector) -> Vector {
    for i in 0..CHANNELS {
        sum[i] += one[i] * other[i];
    }
    sum
}

#[inline(always)]
fn total(mut vector: Vector) -> f32 {
    for half in [8, 4, 2, 1] {
        for i in 0..half {
            vector[i] += vector[half + i];
        }
    }
    vector[0]
}

#[inline(always)]
fn clip(mut vector: Vector, [least, most]: [Vector; 2]) -> Vector {
    for i in 0..CHANNELS {
        let raised = if vector[i] > least[i] { vector[i] } else { least[i] };
        vector[i] = if raised < most[i] { raised } else { most[i] };
    }
    vector
}

/// The gradient of a clip: zero wherever the value was clipped.
#[inline(always)]
fn gate(mut gradient: Vector, clipped: Vector, [least, most]: [Vector; 2]) -> Vector {
    for i in 0..CHANNELS {
        gradient[i] =
            if (clipped[i] > least[i]) & (clipped[i] < most[i]) { gradient[i] } else { 0.0 };
    }
    gradient
}

#[inline(always)]
fn vectors(numbers: &[f32]) -> &[Vector] {
    numbers.as_chunks().0
}

/// Adds `inputs` times `matrix` to `outputs`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
#[inline(never)] // Inlined, it is not vectorised.
fn dense(matrix: &[f32], inputs: &[f32], outputs: &mut [Vector]) {
    let (matrix, outputs) =
        (matrix.as_chunks::<HIDDEN>().0, outputs.as_flattened_mut().as_chunks_mut::<HIDDEN>().0);
    for (row, &input) in matrix.chunks_exact(outputs.len()).zip(inputs) {
        for (output, weights) in outputs.iter_mut().zip(row) {
            for i in 0..HIDDEN {
                output[i] += input * weights[i];
            }
        }
    }
}

/// From the gradient by the outputs of [`dense`], adds those by its matrix and by its inputs.
#[inline(always)]
fn dense_back(
    (matrix, by_matrix): (&[f32], &mut [f32]),
    (inputs, by_inputs): (&[f32], &mut [f32]),
    by_outputs: &[Vector],
) {
    let (matrix, by_matrix) = (vectors(matrix), by_matrix.as_chunks_mut().0);
    for (row, &input) in inputs.iter().enumerate() {
        let mut sum = ZERO;
        for (column, &by_output) in by_outputs.iter().enumerate() {
            let at = row * by_outputs.len() + column;
            by_matrix[at] = plus(by_matrix[at], input, by_output);
            sum = plus_product(sum, matrix[at], by_output);
        }
        by_inputs[row] += total(sum);
    }
}

/// A hidden layer's units, with a one after them for the next layer's bias.
#[inline(always)]
fn units(sums: [Vector; HIDDEN / CHANNELS]) -> [f32; HIDDEN + 1] {
    let mut units = [1.0; HIDDEN + 1];
    for (unit, sum) in units.iter_mut().zip(sums.as_flattened()) {
        *unit = sum.clamp(0.0, MAX_HIDDEN);
    }
    units
}

#[inline(always)]
fn units_back(by_units: &[f32], units: &[f32]) -> [Vector; HIDDEN / CHANNELS] {
    [0, 1].map(|i| gate(vectors(by_units)[i], vectors(units)[i], [ZERO, [MAX_HIDDEN; CHANNELS]]))
}

/// The sum over the neighbours of `cell`, which are `steps` away.
#[inline(always)]
fn around(mut sum: Vector, plane: &[Vector], cell: Cell, steps: [isize; 4]) -> Vector {
    for step in steps {
        sum = plus(sum, 1.0, plane[cell.plus(step).index()]);
    }
    sum
}

/// The losses of the value and of the policy: the forward pass, and with a `gradient` the backward
/// one.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(super) fn losses(
    example: &Example,
    model: &Model<LAYERS>,
    gradient: Option<&mut Gradient<LAYERS>>,
) -> [f32; 2] {
    let colours = [example.side, !example.side].map(|stone| stone.index() % model.len());
    let head = |layer: L| &model[colours[0]][layer as usize].numbers[..];
    let groups = head(L::Features).len() / (Feature::COUNT * 2 * CHANNELS);
    let (banks, area, cells) = (2 * groups, Cell::count(example.rules), &example.cells[..]);
    let swapped = &SWAPPED[..];
    let row = |feature: Feature, bank: usize| match bank < groups {
        true => 2 * (feature.index() * groups + bank),
        false => 2 * (swapped[feature.index()].index() * groups + bank - groups),
    };

    // Each bank's messages by cell, and its activations in the order of `cells`.
    let mut planes = Aligned::zeros((banks * (area + cells.len()) + area) * CHANNELS);
    let (by_bases, planes) = planes.as_chunks_mut().0.split_at_mut(area);
    let (messages, activations) = planes.split_at_mut(banks * area);
    let mut pooled = vec![ZERO; 2 * banks];
    for bank in 0..banks {
        let rows = vectors(&model[colours[bank / groups]][L::Features as usize].numbers);
        let messages = &mut messages[bank * area..][..area];
        let activations = &mut activations[bank * cells.len()..][..cells.len()];
        let (mut activation_sum, mut message_sum) = (ZERO, ZERO);
        for ((features, &cell), activation) in
            example.features.iter().zip(cells).zip(&mut *activations)
        {
            let (mut base, mut message) = (ZERO, ZERO);
            for &feature in features {
                let row = row(feature, bank);
                (base, message) = (plus(base, 1.0, rows[row]), plus(message, 1.0, rows[row + 1]));
            }
            message = clip(message, MESSAGE_RANGE);
            (*activation, messages[cell.index()]) = (clip(base, BASE_RANGE), message);
            message_sum = plus(message_sum, POOLING, message);
        }
        let steps = LargeNetwork::neighbours(bank % groups, example.rules);
        for (activation, &cell) in activations.iter_mut().zip(cells) {
            *activation = clip(around(*activation, messages, cell, steps), ACTIVATION_RANGE);
            activation_sum = plus(activation_sum, POOLING, *activation);
        }
        (pooled[2 * bank], pooled[2 * bank + 1]) = (activation_sum, message_sum);
    }

    let biases = &vectors(head(L::FirstBias))[2 * example.threat_state..];
    let (mut first, mut second) = ([biases[0], biases[1]], [ZERO; 2]);
    dense(head(L::First), pooled.as_flattened(), &mut first);
    let first = units(first);
    dense(head(L::Second), &first, &mut second);
    let second = units(second);
    let logit: f32 = second.iter().zip(head(L::Value)).map(|(unit, weight)| unit * weight).sum();
    let expected = 1.0 / (1.0 + (-logit).exp());

    let mut weights = vec![ZERO; 2 * banks];
    dense(head(L::Policy), &first, &mut weights);
    let (mut by_logits, mut policy_loss) = (vec![0.0; cells.len()], 0.0);
    if !example.policy.is_empty() {
        let (mut top, mut sum) = (f32::MIN, 0.0);
        for place in example.listed.iter().map(|&it| usize::from(it)) {
            let mut products = ZERO;
            for bank in 0..banks {
                let message = messages[bank * area + cells[place].index()];
                products = plus_product(
                    products,
                    weights[2 * bank],
                    activations[bank * cells.len() + place],
                );
                products = plus_product(products, weights[2 * bank + 1], message);
            }
            by_logits[place] = total(products);
            top = top.max(by_logits[place]);
        }
        for place in example.listed.iter().map(|&it| usize::from(it)) {
            by_logits[place] = (by_logits[place] - top).max(-30.0).exp();
            sum += by_logits[place];
        }
        by_logits.iter_mut().for_each(|odds| *odds /= sum);
        for &(place, share) in &example.policy {
            policy_loss -= share * by_logits[usize::from(place)].ln();
            by_logits[usize::from(place)] -= share;
        }
    }
    let Some(gradient) = gradient else {
        return [divergence(example.value, expected), policy_loss];
    };

    // Backpropagation through the heads.
    let mut by_weights = vec![ZERO; 2 * banks];
    for bank in 0..banks {
        let (mut by_activation, mut by_message) = (ZERO, ZERO);
        for place in example.listed.iter().map(|&it| usize::from(it)) {
            by_activation =
                plus(by_activation, by_logits[place], activations[bank * cells.len() + place]);
            by_message =
                plus(by_message, by_logits[place], messages[bank * area + cells[place].index()]);
        }
        (by_weights[2 * bank], by_weights[2 * bank + 1]) = (by_activation, by_message);
    }
    let [_, by_first_layer, by_bias, by_second_layer, by_value, by_policy] =
        &mut gradient[colours[0]];
    let (error, mut by_second) = (VALUE_WEIGHT * (expected - example.value), [0.0; HIDDEN + 1]);
    for (i, weight) in head(L::Value).iter().enumerate() {
        by_value[i] += error * second[i];
        by_second[i] = error * weight;
    }
    let (mut by_first, mut by_pooled) = ([0.0; HIDDEN + 1], vec![ZERO; 2 * banks]);
    dense_back(
        (head(L::Second), by_second_layer),
        (&first, &mut by_first),
        &units_back(&by_second, &second),
    );
    dense_back((head(L::Policy), by_policy), (&first, &mut by_first), &by_weights);
    let by_sums = units_back(&by_first, &first);
    add(&mut by_bias[HIDDEN * example.threat_state..], by_sums.as_flattened());
    let inputs = (pooled.as_flattened(), by_pooled.as_flattened_mut());
    dense_back((head(L::First), by_first_layer), inputs, &by_sums);

    // Through the points. The neighbours of a point are also those that it sends its message to.
    for bank in 0..banks {
        let by_rows = gradient[colours[bank / groups]][L::Features as usize].as_chunks_mut().0;
        let (messages, activations) =
            (&messages[bank * area..], &activations[bank * cells.len()..]);
        let by_activations = plus(ZERO, POOLING, by_pooled[2 * bank]);
        let by_messages = plus(ZERO, POOLING, by_pooled[2 * bank + 1]);
        for ((&cell, &by_logit), &activation) in cells.iter().zip(&by_logits).zip(activations) {
            let by_activation = plus(by_activations, by_logit, weights[2 * bank]);
            by_bases[cell.index()] = gate(by_activation, activation, ACTIVATION_RANGE);
        }
        let steps = LargeNetwork::neighbours(bank % groups, example.rules);
        for ((features, &cell), &by_logit) in example.features.iter().zip(cells).zip(&by_logits) {
            let by_message =
                around(plus(by_messages, by_logit, weights[2 * bank + 1]), by_bases, cell, steps);
            let by_message = gate(by_message, messages[cell.index()], MESSAGE_RANGE);
            let by_base = by_bases[cell.index()];
            for &feature in features {
                let row = row(feature, bank);
                by_rows[row] = plus(by_rows[row], 1.0, by_base);
                by_rows[row + 1] = plus(by_rows[row + 1], 1.0, by_message);
            }
        }
    }
    [0.0; 2]
}
