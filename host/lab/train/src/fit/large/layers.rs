//! The large network's layers in floating point: their start, their shared terms and their rates.

use std::array::from_fn;

use fastrand::Rng;
use gomoku_engine::{Feature, LargeLayer, LargeNetwork, Pattern, Shape, Vicinity};

use crate::fit::layer::{Layer, LayerSpec, shape_terms};
use crate::fit::value::flag_terms;

pub(super) const LAYERS: usize = LargeLayer::ALL.len();

/// For each feature, the terms that it shares with others. A line has one with its twin in the other
/// directions, one with the lines that agree with it up to three points away, and one for each side.
fn feature_terms() -> Vec<Vec<usize>> {
    let (pairs, inner_pairs) = (Feature::LINES / 2, Vicinity::SIDES * Vicinity::SIDES);
    let line = |(index, sides): (usize, [usize; 2])| {
        let inner = sides.map(|side| if side < Vicinity::SIDES { side } else { (side - 1) / 3 });
        let inner = inner[0].min(inner[1]) * Vicinity::SIDES + inner[0].max(inner[1]);
        let [low, high] = sides.map(|side| pairs + inner_pairs + side);
        vec![index % pairs, pairs + inner, low, high]
    };
    let mut all: Vec<Vec<usize>> = Feature::sides().enumerate().map(line).collect();
    for _colour in 0..2 {
        let first = all.iter().flatten().max().map_or(0, |last| last + 1);
        all.extend(shape_terms().iter().map(|terms| terms.iter().map(|it| first + it).collect()));
    }
    all
}

/// The share of the fit after which a feature is quantised. Rounding errs most on the commonest,
/// which have few stones, so they go first.
fn freeze_times() -> Vec<f32> {
    fn stones(side: usize) -> usize {
        side.checked_sub(1).map_or(0, |rest| stones(rest / 3) + usize::from(rest % 3 != 0))
    }
    let lines = Feature::sides().map(|[low, high]| stones(low) + stones(high));
    let shape =
        |patterns: [Pattern; 4]| patterns.iter().filter(|&&it| it > Pattern::OpenOne).count();
    let shapes = Shape::all().chain(Shape::all()).map(shape);
    lines.chain(shapes).map(|count| [0.7, 0.85, 0.93, 0.98][count.min(3)]).collect()
}

/// Small random weights. Those of a line are the sum of its sides', and those of a shape the sum
/// of its patterns', so that no rare feature starts with noise of its own.
pub(super) fn random_network(groups: usize, random: &mut Rng) -> LargeNetwork {
    let mut network = LargeNetwork::zero(groups);
    let mut noise = |layer: LargeLayer, size: f32, count: usize| -> Vec<i16> {
        let most = (size * (1 << layer.unit_bits()) as f32) as i16;
        (0..count).map(|_| random.i16(-most..=most)).collect()
    };
    for (layer, size) in
        [(LargeLayer::First, 0.12), (LargeLayer::Second, 0.3), (LargeLayer::Value, 0.2)]
    {
        let numbers = &mut network.layers[layer as usize];
        *numbers = noise(layer, size, numbers.len());
    }
    let [_, width] = LargeLayer::Features.size(groups);
    let (sides, patterns) = (Feature::SIDES, Pattern::ALL.len());
    let parts = noise(LargeLayer::Features, 0.1, (sides + 2 * patterns) * width);
    let shapes =
        |first| Shape::all().map(move |shape| shape.map(|it| first + it as usize).to_vec());
    let rows = Feature::sides().map(Vec::from).chain(shapes(sides)).chain(shapes(sides + patterns));
    for (row, terms) in network.layers[0].chunks_mut(width).zip(rows) {
        for (column, number) in row.iter_mut().enumerate() {
            *number = terms.iter().map(|term| parts[term * width + column]).sum();
        }
    }
    network
}

pub(super) fn of(network: &LargeNetwork) -> [Layer; LAYERS] {
    let (terms, freeze_times) = (feature_terms(), freeze_times());
    LargeLayer::ALL.map(|layer| {
        let ([_, width], limit) = (layer.size(network.groups), i32::from(layer.limit()));
        let (unit, start) = ((1 << layer.unit_bits()) as f32, &network.layers[layer as usize]);
        let spec = |rate, decay| LayerSpec { width, unit, range: -limit..=limit, rate, decay };
        let start = start.iter().copied();
        match layer {
            LargeLayer::Features => {
                Layer::new(spec(0.009, 0.03), start, |it| terms[it].clone(), |it| freeze_times[it])
            }
            LargeLayer::FirstBias => Layer::new(spec(0.003, 0.03), start, flag_terms, |_| 1.0),
            _ => Layer::new(spec(0.005, 0.01), start, |_| Vec::new(), |_| 1.0),
        }
    })
}

/// The inverse of [`of`].
pub(super) fn network(layers: &[Layer; LAYERS]) -> LargeNetwork {
    let groups = layers[0].numbers.len() / LargeLayer::Features.size(1).iter().product::<usize>();
    let integers =
        |layer: usize| (0..layers[layer].numbers.len()).map(move |at| layers[layer].integer(0, at));
    LargeNetwork { groups, layers: from_fn(|layer| integers(layer).collect()) }
}
