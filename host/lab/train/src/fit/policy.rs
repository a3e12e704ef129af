//! The policy in floating point, and its gradient. It is a softmax over the moves that the search
//! would list.

use std::array::from_fn;

use gomoku_engine::{
    MoveScores, Network, Position, ShapeTable, ShapeWeights, Spot, Stone, VcfStatus, Vicinity,
};

use super::examples::listed_moves;
use super::layer::{Layer, LayerSpec, shape_terms};
use super::optimiser::{Gradient, Model};
use super::replay::LabelledPosition;

/// The layers, in their order in a [`Model`].
const ATTACK: usize = 0;
const DEFENCE: usize = 1;
const VICINITIES: usize = 2;
pub(super) const LAYERS: usize = 3;
/// Those that the fabric has once for both colours.
pub(super) const TIED: &[usize] = &[ATTACK, DEFENCE];

/// The policy's inputs for one move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MoveFeatures {
    shapes: [u16; 2],
    vicinities: [u16; 4],
}

/// A position's moves and their target.
pub(crate) struct PolicyExample {
    /// Each distinct set of features, with the number of moves that have it.
    groups: Box<[(MoveFeatures, u16)]>,
    /// The groups of the target's moves, each with its share.
    targets: Box<[(usize, f32)]>,
    side: Stone,
}

impl PolicyExample {
    /// Nothing, if every move lost.
    pub fn of(
        labelled: &LabelledPosition,
        vcf: &VcfStatus,
        position: &mut Position,
        has_vicinities: bool,
    ) -> Option<Self> {
        let (rules, side) = (position.rules(), labelled.game.to_move());
        let spots = listed_moves(labelled, vcf, position);
        let features = position.features();
        let features_of = |spot| {
            let shapes = [features.shape(spot, side)?, features.shape(spot, !side)?];
            // Without vicinities all moves get the same ones, which the softmax cancels.
            let index = |it: Vicinity| if has_vicinities { it.index() as u16 } else { 0 };
            let mut vicinities = features.vicinities(spot, side)?.map(index);
            vicinities.sort_unstable();
            Some(MoveFeatures { shapes: shapes.map(|shape| shape.index() as u16), vicinities })
        };
        let mut groups: Vec<MoveFeatures> = spots.into_iter().filter_map(features_of).collect();
        groups.sort_unstable();
        let groups: Vec<_> =
            groups.chunk_by(PartialEq::eq).map(|it| (it[0], it.len() as u16)).collect();
        let target = |(point, share)| {
            let features = features_of(Spot::of(point, rules))?;
            Some((groups.iter().position(|group| group.0 == features)?, share))
        };
        let targets: Box<[_]> = labelled.policy.shares().map(target).collect::<Option<_>>()?;
        (!targets.is_empty()).then(|| Self { groups: groups[..].into(), targets, side })
    }
}

/// One colour's layers, from its weights.
pub(super) fn layers(table: &ShapeTable, network: &Network) -> [Layer; LAYERS] {
    let spec = |range| LayerSpec {
        width: 1,
        unit: MoveScores::PER_LOGIT as f32,
        range,
        rate: 0.015,
        decay: 0.03,
    };
    let shapes = shape_terms();
    let shapes = |shape: usize| shapes[shape].clone();
    let (attack, defence) = (table.shapes.map(|it| it.attack), table.shapes.map(|it| it.defence));
    let (order, vicinity) = (ShapeWeights::MAX_ORDER.into(), i32::from(Network::MAX_VICINITY));
    [
        Layer::new(spec(1..=order), attack, shapes, |_| 0.8),
        Layer::new(spec(0..=order), defence, shapes, |_| 0.8),
        Layer::new(spec(-vicinity..=vicinity), network.vicinities, |_| Vec::new(), |_| 1.0),
    ]
}

/// The inverse of [`layers`].
pub(super) fn store(layers: &[Layer; LAYERS], table: &mut ShapeTable, network: &mut Network) {
    for (row, shape) in table.shapes.iter_mut().enumerate() {
        [shape.attack, shape.defence] =
            [ATTACK, DEFENCE].map(|it| layers[it].integer(row, 0) as u8);
    }
    network.vicinities = from_fn(|row| layers[VICINITIES].integer(row, 0) as i8);
}

/// The cross-entropy of the target.
pub(super) fn loss(
    example: &PolicyExample,
    model: &Model<LAYERS>,
    gradient: Option<&mut Gradient<LAYERS>>,
) -> f32 {
    let [own, foe] = [example.side, !example.side].map(|stone| stone.index() % model.len());
    // The colour, layer and number of each weight in a move's score.
    let weights = |MoveFeatures { shapes: [mine, theirs], vicinities }: MoveFeatures| {
        let [a, b, c, d] = vicinities.map(|vicinity| (own, VICINITIES, usize::from(vicinity)));
        [(own, ATTACK, mine.into()), (foe, DEFENCE, theirs.into()), a, b, c, d]
    };
    let odds = |&(features, moves): &(MoveFeatures, u16)| {
        let weights = weights(features).into_iter();
        let logit: f32 = weights.map(|(colour, layer, at)| model[colour][layer].numbers[at]).sum();
        f32::from(moves) * logit.exp()
    };
    let odds: Vec<f32> = example.groups.iter().map(odds).collect();
    let total: f32 = odds.iter().sum();
    if let Some(gradient) = gradient {
        let predicted = odds.iter().map(|odds| odds / total).enumerate();
        for (group, error) in predicted.chain(example.targets.iter().map(|it| (it.0, -it.1))) {
            for (colour, layer, at) in weights(example.groups[group].0) {
                gradient[colour][layer][at] += error;
            }
        }
    }
    let surprise = |group: usize| (total * f32::from(example.groups[group].1) / odds[group]).ln();
    example.targets.iter().map(|&(group, share)| share * surprise(group)).sum()
}
