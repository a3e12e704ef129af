//! The evaluation in real numbers, and its gradient. The units are logits.

use std::array::from_fn;

use fastrand::Rng;
use gomoku_engine::{
    ModelScorer, Network, Pattern, Score, Shape, ShapeWeights, Spot, Stone, Table, Threats,
};
use multiversion::multiversion;

use super::descend::{Example, Gradient, Model};
use super::layer::{Form, Layer};
use super::shape_terms;
use crate::samples::{Moment, background};

const LANES: usize = Network::LANES;
const HIDDEN: usize = Network::HIDDEN;
/// Both views of a point.
type Views = [f32; 2 * LANES];

const LANE_UNIT: f32 = 8.0;
/// Of the hidden layer's inputs and of its units.
const ACTIVATION_UNIT: f32 = 40.0;
const POOLING: f32 = LANE_UNIT / ACTIVATION_UNIT / (1 << Network::INPUT_SHIFT) as f32;
const HIDDEN_UNIT: f32 = (1 << Network::HIDDEN_SHIFT) as f32;
const OUTPUT_UNIT: f32 = Score::PER_LOGIT / ACTIVATION_UNIT * (1 << Network::OUTPUT_SHIFT) as f32;
const MAX_LANE: f32 = Network::MAX_LANE as f32 / LANE_UNIT;
const MAX_ACTIVATION: f32 = Network::MAX_ACTIVATION as f32 / ACTIVATION_UNIT;

/// The layers, in their order in a [`Model`].
mod layer {
    pub const VALUES: usize = 0;
    pub const BIAS: usize = 1;
    pub const LANES: usize = 2;
    pub const HIDDEN: usize = 3;
    pub const HIDDEN_BIAS: usize = 4;
    pub const OUTPUT: usize = 5;
}
pub(super) const LAYERS: usize = 6;

/// Empty points with the same two shapes: the mover's, the foe's, and how many.
type Group = [u16; 3];

/// A position and its expected result.
pub(super) struct Valued {
    groups: Box<[Group]>,
    side: Stone,
    threat_state: u8,
    target: f32,
}

impl Valued {
    pub fn of(moment: &Moment, scorer: &ModelScorer) -> Self {
        let (rules, side, far) = (moment.game.rules(), moment.game.to_move(), background() as u16);
        let shapes = |spot| {
            let shape = |stone| Some(scorer.shape(spot, stone)?.index() as u16);
            Some((shape(side)?, shape(!side)?)).filter(|&shapes| shapes != (far, far))
        };
        let points = rules.points().filter_map(|point| shapes(Spot::of(point, rules)));
        let mut points: Vec<u32> = points.map(|(a, b)| u32::from(a) << 16 | u32::from(b)).collect();
        points.sort_unstable();
        let group = |alike: &[u32]| [(alike[0] >> 16) as u16, alike[0] as u16, alike.len() as u16];
        Self {
            groups: points.chunk_by(PartialEq::eq).map(group).collect::<Vec<_>>()[..].into(),
            side,
            threat_state: Threats::bias_index(moment.report.own, moment.report.foe) as u8,
            target: moment.target,
        }
    }
}

/// When each shape's weights are rounded. Rounding errs most on the commonest, so they go first.
pub(super) fn settling(examples: &[Valued]) -> Vec<f32> {
    let mut counts = vec![0_u64; Shape::COUNT];
    for &[own, _, points] in examples.iter().flat_map(|example| &example.groups) {
        counts[usize::from(own)] += u64::from(points);
    }
    let settles = |(shape, count): (usize, u64)| match count as f32 / examples.len() as f32 {
        _ if shape == background() => 0.0,
        3.0.. => 0.5,
        1.0.. => 0.65,
        0.2.. => 0.8,
        _ => 0.95,
    };
    counts.into_iter().enumerate().map(settles).collect()
}

/// Gives `table` no values and `network` small random weights, larger for stronger patterns.
pub(super) fn initialise(table: &mut Table, network: &mut Network, random: &mut Rng) {
    let mut noise = |size: f32| size * (2.0 * random.f32() - 1.0);
    let by_pattern = Pattern::ALL.map(|pattern| {
        let strength = if pattern == Pattern::OpenOne { 0.0 } else { pattern as usize as f32 };
        from_fn::<_, { 2 * LANES }, _>(|_| LANE_UNIT * strength * (0.01 + noise(0.04)))
    });
    for (shape, patterns) in network.shapes.iter_mut().zip(Shape::all()) {
        let lane =
            |i| patterns.map(|it| by_pattern[it as usize][i]).iter().sum::<f32>().round() as i8;
        (shape.own, shape.foe) = (from_fn(lane), from_fn(|i| lane(LANES + i)));
    }
    network.hidden = from_fn(|_| from_fn(|_| noise(0.3 * HIDDEN_UNIT) as i8));
    network.output = from_fn(|_| noise(0.3 * OUTPUT_UNIT) as i8);
    table.shapes.iter_mut().for_each(|shape| (shape.own_value, shape.foe_value) = (0, 0));
}

/// One colour's layers, from its weights.
pub(super) fn layers(table: &Table, network: &Network, settling: &[f32]) -> [Layer; LAYERS] {
    let form = |width, unit, most: i16, rate, decay| Form {
        width,
        unit,
        range: -i32::from(most)..=most.into(),
        rate,
        decay,
    };
    let (shapes, by_shape) = (shape_terms(), |shape: usize| settling[shape]);
    let shapes = |shape: usize| shapes[shape].clone();
    // A threat state shares one term with every other, and one with those that have each of its flags.
    let flags = |state: usize| (0..8).filter(|flag| (2 * state + 1) >> flag & 1 != 0).collect();
    let (alone, last) = (|_| Vec::new(), |_| 1.0);
    let values = table.shapes.iter().flat_map(|shape| [shape.own_value, shape.foe_value]);
    let lanes = network.shapes.iter().flat_map(|shape| shape.own.into_iter().chain(shape.foe));
    let (hidden, hidden_bias) = (network.hidden.concat(), network.hidden_bias.concat());
    let (logit, sum_unit) = (Score::PER_LOGIT, ACTIVATION_UNIT * HIDDEN_UNIT);
    [
        Layer::new(form(2, logit, ShapeWeights::MAX_VALUE, 0.0005, 0.05), values, shapes, by_shape),
        Layer::new(form(1, logit, Table::MAX_BIAS, 0.003, 0.05), table.bias, flags, last),
        Layer::new(
            form(2 * LANES, LANE_UNIT, Network::MAX_LANE.into(), 0.012, 0.02),
            lanes,
            shapes,
            by_shape,
        ),
        Layer::new(form(HIDDEN, HIDDEN_UNIT, 127, 0.006, 0.01), hidden, alone, |_| 0.9),
        Layer::new(form(HIDDEN, sum_unit, i16::MAX, 0.008, 0.05), hidden_bias, flags, last),
        Layer::new(form(HIDDEN, OUTPUT_UNIT, 127, 0.004, 0.01), network.output, alone, |_| 0.85),
    ]
}

/// The inverse of [`layers`].
pub(super) fn store(layers: &[Layer; LAYERS], table: &mut Table, network: &mut Network) {
    let byte = |layer: usize, row, column| layers[layer].integer(row, column) as i8;
    for (row, (weights, lanes)) in table.shapes.iter_mut().zip(&mut network.shapes).enumerate() {
        [weights.own_value, weights.foe_value] = from_fn(|i| layers[layer::VALUES].integer(row, i));
        [lanes.own, lanes.foe] =
            from_fn(|view| from_fn(|i| byte(layer::LANES, row, view * LANES + i)));
    }
    table.bias = from_fn(|row| layers[layer::BIAS].integer(row, 0));
    network.hidden = from_fn(|row| from_fn(|i| byte(layer::HIDDEN, row, i)));
    network.hidden_bias = from_fn(|row| from_fn(|i| layers[layer::HIDDEN_BIAS].integer(row, i)));
    network.output = from_fn(|i| byte(layer::OUTPUT, 0, i));
}

impl Example<LAYERS> for Valued {
    fn loss(&self, model: &Model<LAYERS>, gradient: Option<&mut Gradient<LAYERS>>) -> f32 {
        loss(self, model, gradient)
    }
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

/// The other colour's lanes list its own view first.
#[inline(always)]
fn swapped(views: &Views) -> Views {
    let mut swapped = [0.0; 2 * LANES];
    swapped[..LANES].copy_from_slice(&views[LANES..]);
    swapped[LANES..].copy_from_slice(&views[..LANES]);
    swapped
}

#[inline(always)]
fn clip(number: f32, most: f32) -> f32 {
    let positive = if number > 0.0 { number } else { 0.0 };
    if positive < most { positive } else { most }
}

/// A slope passes through a clip only between its ends.
#[inline(always)]
fn gate<const N: usize>(mut slopes: [f32; N], clipped: &[f32; N], most: f32) -> [f32; N] {
    for (slope, &number) in slopes.iter_mut().zip(clipped) {
        *slope = if (number > 0.0) & (number < most) { *slope } else { 0.0 };
    }
    slopes
}

/// The divergence of the evaluation's odds from the target's.
#[multiversion(targets("x86_64+avx2"))]
fn loss(example: &Valued, model: &Model<LAYERS>, gradient: Option<&mut Gradient<LAYERS>>) -> f32 {
    let [own, foe] = [example.side, !example.side].map(|stone| stone.index() % model.len());
    let numbers = |colour: usize, layer: usize| &model[colour][layer].numbers[..];
    let groups =
        example.groups.iter().map(|&[a, b, n]| (usize::from(a), usize::from(b), f32::from(n)));
    let point = |mine: usize, theirs: usize| {
        let mut views = swapped(row(numbers(foe, layer::LANES), theirs));
        let parts: &Views = row(numbers(own, layer::LANES), mine);
        views.iter_mut().zip(parts).for_each(|(lane, part)| *lane = clip(*lane + part, MAX_LANE));
        views
    };
    // The shifts of the integer network round down.
    let activate =
        |sum: f32| clip((sum * ACTIVATION_UNIT + 0.01).floor() / ACTIVATION_UNIT, MAX_ACTIVATION);

    let state = usize::from(example.threat_state);
    let (mut logit, mut inputs) = (numbers(own, layer::BIAS)[state], [0.0; 2 * LANES]);
    for (mine, theirs, points) in groups.clone() {
        let values = [own, foe].map(|colour| numbers(colour, layer::VALUES));
        logit += points * (values[0][2 * mine] + values[1][2 * theirs + 1]);
        add_scaled(&mut inputs, 0, &point(mine, theirs), points * POOLING);
    }
    inputs.iter_mut().for_each(|input| *input = activate(*input));
    let mut units: [f32; HIDDEN] = *row(numbers(own, layer::HIDDEN_BIAS), state);
    for (index, &input) in inputs.iter().enumerate() {
        add_scaled::<HIDDEN>(&mut units, 0, row(numbers(own, layer::HIDDEN), index), input);
    }
    units.iter_mut().for_each(|unit| *unit = activate(*unit));
    let output = row(numbers(own, layer::OUTPUT), 0);
    let expected = 1.0 / (1.0 + (-logit - dot(&units, output)).exp());

    let Some(gradient) = gradient else {
        let [p, q] = [example.target, expected].map(|chance| chance.clamp(1e-6, 1.0 - 1e-6));
        return p * (p / q).ln() + (1.0 - p) * ((1.0 - p) / (1.0 - q)).ln();
    };
    let error = expected - example.target;
    gradient[own][layer::BIAS][state] += error;
    add_scaled(&mut gradient[own][layer::OUTPUT], 0, &units, error);
    let by_unit = gate(output.map(|weight| weight * error), &units, MAX_ACTIVATION);
    add_scaled(&mut gradient[own][layer::HIDDEN_BIAS], state, &by_unit, 1.0);
    let mut by_lane = [0.0; 2 * LANES];
    for (index, (slope, &input)) in by_lane.iter_mut().zip(&inputs).enumerate() {
        add_scaled(&mut gradient[own][layer::HIDDEN], index, &by_unit, input);
        let open = f32::from(input < MAX_ACTIVATION);
        *slope = open * POOLING * dot(&by_unit, row(numbers(own, layer::HIDDEN), index));
    }
    for (mine, theirs, points) in groups {
        gradient[own][layer::VALUES][2 * mine] += points * error;
        gradient[foe][layer::VALUES][2 * theirs + 1] += points * error;
        let slopes = gate(by_lane, &point(mine, theirs), MAX_LANE);
        add_scaled(&mut gradient[own][layer::LANES], mine, &slopes, points);
        add_scaled(&mut gradient[foe][layer::LANES], theirs, &swapped(&slopes), points);
    }
    0.0
}
