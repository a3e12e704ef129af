//! The value in floating point, and its gradient. The units are logits.

use std::array::from_fn;

use fastrand::Rng;
use gomoku_engine::{
    Features, Network, Pattern, Score, Shape, ShapeTable, ShapeWeights, Spot, Stone, Threats,
};
use multiversion::multiversion;

use super::layer::{Layer, LayerSpec, shape_terms};
use super::optimiser::{Gradient, Model};
use super::replay::{LabelledPosition, background};

const CHANNELS: usize = Network::CHANNELS;
const HIDDEN: usize = Network::HIDDEN;
/// The channels of both perspectives.
type Perspectives = [f32; 2 * CHANNELS];

const CHANNEL_UNIT: f32 = 8.0;
/// Of the hidden layer's inputs and of its units.
const ACTIVATION_UNIT: f32 = 40.0;
const POOLING: f32 = CHANNEL_UNIT / ACTIVATION_UNIT / (1 << Network::INPUT_SHIFT) as f32;
const HIDDEN_UNIT: f32 = (1 << Network::HIDDEN_SHIFT) as f32;
const OUTPUT_UNIT: f32 = Score::PER_LOGIT / ACTIVATION_UNIT * (1 << Network::OUTPUT_SHIFT) as f32;
const MAX_CHANNEL: f32 = Network::MAX_CHANNEL as f32 / CHANNEL_UNIT;
const MAX_ACTIVATION: f32 = Network::MAX_ACTIVATION as f32 / ACTIVATION_UNIT;

/// The layers, in their order in a [`Model`].
mod layer {
    pub const VALUES: usize = 0;
    pub const BIAS: usize = 1;
    pub const CHANNELS: usize = 2;
    pub const HIDDEN: usize = 3;
    pub const HIDDEN_BIAS: usize = 4;
    pub const OUTPUT: usize = 5;
}
pub(super) const LAYERS: usize = 6;
/// Those that the fabric has once for both colours.
pub(super) const TIED: &[usize] = &[layer::VALUES, layer::CHANNELS, layer::HIDDEN, layer::OUTPUT];

/// Empty points with the same two shapes: the mover's, the foe's, and how many.
type Group = [u16; 3];

/// A position and its expected result.
pub(crate) struct ValueExample {
    groups: Box<[Group]>,
    side: Stone,
    threat_state: u8,
    target: f32,
}

impl ValueExample {
    #[inline(always)]
    fn groups(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        self.groups.iter().map(|&[own, foe, points]| (own.into(), foe.into(), points.into()))
    }

    pub fn of(labelled: &LabelledPosition, features: Features) -> Self {
        let (rules, side, far) =
            (labelled.game.rules(), labelled.game.to_move(), background() as u16);
        let shapes = |spot| {
            let shape = |stone| Some(features.shape(spot, stone)?.index() as u16);
            Some((shape(side)?, shape(!side)?)).filter(|&shapes| shapes != (far, far))
        };
        let points = rules.points().filter_map(|point| shapes(Spot::of(point, rules)));
        let mut points: Vec<u32> = points.map(|(a, b)| u32::from(a) << 16 | u32::from(b)).collect();
        points.sort_unstable();
        let group = |alike: &[u32]| [(alike[0] >> 16) as u16, alike[0] as u16, alike.len() as u16];
        Self {
            groups: points.chunk_by(PartialEq::eq).map(group).collect::<Vec<_>>()[..].into(),
            side,
            threat_state: Threats::bias_index(labelled.eval.own, labelled.eval.foe) as u8,
            target: labelled.target,
        }
    }
}

/// When each shape's weights are quantised. Rounding errs most on the commonest, so they go first.
pub(super) fn freeze_times(examples: &[&ValueExample]) -> Vec<f32> {
    let mut counts = vec![0_u64; Shape::COUNT];
    for &[own, _, points] in examples.iter().flat_map(|example| &example.groups) {
        counts[usize::from(own)] += u64::from(points);
    }
    let freeze_at = |(shape, count): (usize, u64)| match count as f32 / examples.len() as f32 {
        _ if shape == background() => 0.0,
        3.0.. => 0.5,
        1.0.. => 0.65,
        0.2.. => 0.8,
        _ => 0.95,
    };
    counts.into_iter().enumerate().map(freeze_at).collect()
}

/// Small random weights, larger for stronger patterns.
pub(super) fn random_network(random: &mut Rng) -> Network {
    let mut network = Network::ZERO;
    let mut noise = |size: f32| size * (2.0 * random.f32() - 1.0);
    let by_pattern = Pattern::ALL.map(|pattern| {
        let strength = if pattern == Pattern::OpenOne { 0.0 } else { pattern as usize as f32 };
        from_fn::<_, { 2 * CHANNELS }, _>(|_| CHANNEL_UNIT * strength * (0.01 + noise(0.04)))
    });
    for (shape, patterns) in network.shapes.iter_mut().zip(Shape::all()) {
        let channel =
            |i| patterns.map(|it| by_pattern[it as usize][i]).iter().sum::<f32>().round() as i8;
        (shape.own, shape.foe) = (from_fn(channel), from_fn(|i| channel(CHANNELS + i)));
    }
    network.hidden = from_fn(|_| from_fn(|_| noise(0.3 * HIDDEN_UNIT) as i8));
    network.output = from_fn(|_| noise(0.3 * OUTPUT_UNIT) as i8);
    network
}

fn symmetric(width: usize, unit: f32, most: i16, rate: f32, decay: f32) -> LayerSpec {
    LayerSpec { width, unit, range: -i32::from(most)..=most.into(), rate, decay }
}

/// A threat state shares one term with every other, and one with those that have each of its flags.
pub(super) fn flag_terms(state: usize) -> Vec<usize> {
    (0..8).filter(|flag| (2 * state + 1) >> flag & 1 != 0).collect()
}

/// One colour's first two layers, which are its table. `rate` is the values' learning rate.
pub(super) fn table_layers(table: &ShapeTable, freeze_times: &[f32], rate: f32) -> [Layer; 2] {
    let (shapes, logit) = (shape_terms(), Score::PER_LOGIT);
    let values = table.shapes.iter().flat_map(|shape| [shape.own_value, shape.foe_value]);
    let spec = symmetric(2, logit, ShapeWeights::MAX_VALUE, rate, 0.05);
    [
        Layer::new(spec, values, |shape| shapes[shape].clone(), |shape| freeze_times[shape]),
        Layer::new(
            symmetric(1, logit, ShapeTable::MAX_BIAS, 0.003, 0.05),
            table.bias,
            flag_terms,
            |_| 1.0,
        ),
    ]
}

/// All of one colour's layers.
pub(super) fn layers(
    table: &ShapeTable,
    network: &Network,
    freeze_times: &[f32],
) -> [Layer; LAYERS] {
    let [values, bias] = table_layers(table, freeze_times, 0.0005);
    let (shapes, alone) = (shape_terms(), |_| Vec::new());
    let channels = network.shapes.iter().flat_map(|shape| shape.own.into_iter().chain(shape.foe));
    let spec = symmetric(2 * CHANNELS, CHANNEL_UNIT, Network::MAX_CHANNEL.into(), 0.012, 0.02);
    let channels = Layer::new(spec, channels, |it| shapes[it].clone(), |it| freeze_times[it]);
    let spec = symmetric(HIDDEN, HIDDEN_UNIT, 127, 0.006, 0.01);
    let hidden = Layer::new(spec, network.hidden.concat(), alone, |_| 0.9);
    let spec = symmetric(HIDDEN, ACTIVATION_UNIT * HIDDEN_UNIT, i16::MAX, 0.008, 0.05);
    let hidden_bias = Layer::new(spec, network.hidden_bias.concat(), flag_terms, |_| 1.0);
    let spec = symmetric(HIDDEN, OUTPUT_UNIT, 127, 0.004, 0.01);
    [values, bias, channels, hidden, hidden_bias, Layer::new(spec, network.output, alone, |_| 0.85)]
}

/// The inverse of [`table_layers`].
pub(super) fn store_table(layers: &[Layer], table: &mut ShapeTable) {
    for (row, weights) in table.shapes.iter_mut().enumerate() {
        [weights.own_value, weights.foe_value] = from_fn(|i| layers[layer::VALUES].integer(row, i));
    }
    table.bias = from_fn(|row| layers[layer::BIAS].integer(row, 0));
}

/// The inverse of [`layers`].
pub(super) fn store(layers: &[Layer; LAYERS], table: &mut ShapeTable, network: &mut Network) {
    store_table(layers, table);
    let byte = |layer: usize, row, column| layers[layer].integer(row, column) as i8;
    for (row, shape) in network.shapes.iter_mut().enumerate() {
        [shape.own, shape.foe] =
            from_fn(|side| from_fn(|i| byte(layer::CHANNELS, row, side * CHANNELS + i)));
    }
    network.hidden = from_fn(|row| from_fn(|i| byte(layer::HIDDEN, row, i)));
    network.hidden_bias = from_fn(|row| from_fn(|i| layers[layer::HIDDEN_BIAS].integer(row, i)));
    network.output = from_fn(|i| byte(layer::OUTPUT, 0, i));
}

/// The Kullback-Leibler divergence of the `expected` result from the `target`.
pub(super) fn divergence(target: f32, expected: f32) -> f32 {
    let [p, q] = [target, expected].map(|chance| chance.clamp(1e-6, 1.0 - 1e-6));
    p * (p / q).ln() + (1.0 - p) * ((1.0 - p) / (1.0 - q)).ln()
}

/// The loss of a table with no network.
pub(super) fn table_loss(
    example: &ValueExample,
    model: &Model<2>,
    gradient: Option<&mut Gradient<2>>,
) -> f32 {
    output_loss(example, model, 0.0, gradient)
}

/// Adds the table's logit to `network_logit`. With a `gradient`, it adds the table's part to that
/// and returns the derivative by the logit. With none, it returns the loss.
#[inline(always)]
fn output_loss<const N: usize>(
    example: &ValueExample,
    model: &Model<N>,
    network_logit: f32,
    gradient: Option<&mut Gradient<N>>,
) -> f32 {
    let [own, foe] = [example.side, !example.side].map(|stone| stone.index() % model.len());
    let (state, values) =
        (usize::from(example.threat_state), [own, foe].map(|it| &model[it][layer::VALUES].numbers));
    let mut logit = model[own][layer::BIAS].numbers[state];
    for (mine, theirs, points) in example.groups() {
        logit += points * (values[0][2 * mine] + values[1][2 * theirs + 1]);
    }
    let expected = 1.0 / (1.0 + (-logit - network_logit).exp());
    let Some(gradient) = gradient else { return divergence(example.target, expected) };
    let error = expected - example.target;
    gradient[own][layer::BIAS][state] += error;
    for (mine, theirs, points) in example.groups() {
        gradient[own][layer::VALUES][2 * mine] += points * error;
        gradient[foe][layer::VALUES][2 * theirs + 1] += points * error;
    }
    error
}

#[inline(always)]
fn row<const N: usize>(numbers: &[f32], index: usize) -> &[f32; N] {
    &numbers.as_chunks().0[index]
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32], index: usize, addends: &[f32; N], scale: f32) {
    let sums: &mut [f32; N] = &mut sums.as_chunks_mut().0[index];
    sums.iter_mut().zip(addends).for_each(|(sum, addend)| *sum += scale * addend);
}

#[inline(always)]
fn dot(one: &[f32; HIDDEN], other: &[f32; HIDDEN]) -> f32 {
    let quarter =
        |i: usize| (0..HIDDEN / 4).map(|j| one[4 * j + i] * other[4 * j + i]).sum::<f32>();
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

/// The other colour's channels list its own perspective first.
#[inline(always)]
fn swapped(perspectives: &Perspectives) -> Perspectives {
    let mut swapped = [0.0; 2 * CHANNELS];
    swapped[..CHANNELS].copy_from_slice(&perspectives[CHANNELS..]);
    swapped[CHANNELS..].copy_from_slice(&perspectives[..CHANNELS]);
    swapped
}

#[inline(always)]
fn clip(number: f32, most: f32) -> f32 {
    let positive = if number > 0.0 { number } else { 0.0 };
    if positive < most { positive } else { most }
}

/// The gradient of a clip: zero wherever the value was clipped.
#[inline(always)]
fn gate<const N: usize>(mut gradients: [f32; N], clipped: &[f32; N], most: f32) -> [f32; N] {
    for (grad, &number) in gradients.iter_mut().zip(clipped) {
        *grad = if (number > 0.0) & (number < most) { *grad } else { 0.0 };
    }
    gradients
}

/// The loss of a table and its network: the forward pass, and with a `gradient` the backward one.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn loss(
    example: &ValueExample,
    model: &Model<LAYERS>,
    gradient: Option<&mut Gradient<LAYERS>>,
) -> f32 {
    let [own, foe] = [example.side, !example.side].map(|stone| stone.index() % model.len());
    let numbers = |colour: usize, layer: usize| &model[colour][layer].numbers[..];

    let point = |mine: usize, theirs: usize| {
        let mut perspectives = swapped(row(numbers(foe, layer::CHANNELS), theirs));
        let parts: &Perspectives = row(numbers(own, layer::CHANNELS), mine);
        perspectives
            .iter_mut()
            .zip(parts)
            .for_each(|(channel, part)| *channel = clip(*channel + part, MAX_CHANNEL));
        perspectives
    };
    // The shifts of the integer network round down.
    let activate =
        |sum: f32| clip((sum * ACTIVATION_UNIT + 0.01).floor() / ACTIVATION_UNIT, MAX_ACTIVATION);

    let state = usize::from(example.threat_state);
    let mut inputs = [0.0; 2 * CHANNELS];
    for (mine, theirs, points) in example.groups() {
        add_scaled(&mut inputs, 0, &point(mine, theirs), points * POOLING);
    }
    inputs.iter_mut().for_each(|input| *input = activate(*input));
    let mut units: [f32; HIDDEN] = *row(numbers(own, layer::HIDDEN_BIAS), state);
    for (index, &input) in inputs.iter().enumerate() {
        add_scaled::<HIDDEN>(&mut units, 0, row(numbers(own, layer::HIDDEN), index), input);
    }
    units.iter_mut().for_each(|unit| *unit = activate(*unit));
    let output = row(numbers(own, layer::OUTPUT), 0);
    let logit = dot(&units, output);
    let Some(gradient) = gradient else { return output_loss(example, model, logit, None) };

    // Backpropagation.
    let error = output_loss(example, model, logit, Some(gradient));
    add_scaled(&mut gradient[own][layer::OUTPUT], 0, &units, error);
    let by_unit = gate(output.map(|weight| weight * error), &units, MAX_ACTIVATION);
    add_scaled(&mut gradient[own][layer::HIDDEN_BIAS], state, &by_unit, 1.0);
    let mut by_channel = [0.0; 2 * CHANNELS];
    for (index, (grad, &input)) in by_channel.iter_mut().zip(&inputs).enumerate() {
        add_scaled(&mut gradient[own][layer::HIDDEN], index, &by_unit, input);
        let open = f32::from(input < MAX_ACTIVATION);
        *grad = open * POOLING * dot(&by_unit, row(numbers(own, layer::HIDDEN), index));
    }
    for (mine, theirs, points) in example.groups() {
        let gradients = gate(by_channel, &point(mine, theirs), MAX_CHANNEL);
        add_scaled(&mut gradient[own][layer::CHANNELS], mine, &gradients, points);
        add_scaled(&mut gradient[foe][layer::CHANNELS], theirs, &swapped(&gradients), points);
    }
    0.0
}
