//! The move scores in real numbers, and their gradient: a softmax over the moves that the search
//! would list, towards the one that it chose.

use std::array::from_fn;

use gomoku_engine::{
    Filter, ModelScorer, Network, Pursuit, Scorer, ShapeWeights, Spot, Stone, Table,
};

use super::descend::{Example, Gradient, Model};
use super::layer::{Form, Layer};
use super::shape_terms;
use crate::samples::{Moment, ORDER_PER_LOGIT};

/// The layers, in their order in a [`Model`].
const ATTACK: usize = 0;
const DEFENCE: usize = 1;
const VICINITIES: usize = 2;
pub(super) const LAYERS: usize = 3;

/// All that the weights see of a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    shapes: [u16; 2],
    vicinities: [u16; 4],
}

/// A position's moves and the search's choice.
pub(super) struct Chosen {
    /// With how many moves look so.
    looks: Box<[(Look, u16)]>,
    choice: usize,
    side: Stone,
}

impl Chosen {
    /// Nothing, if every move lost.
    pub fn of(moment: &Moment, pursuit: &Pursuit, scorer: &mut ModelScorer) -> Option<Self> {
        let (rules, side, choice) = (moment.game.rules(), moment.game.to_move(), moment.choice?);
        let spots: Vec<Spot> = if moment.report.foe.open_four {
            let first = scorer.next_move(side, Filter::Defences, None);
            let next = |&last: &_| scorer.next_move(side, Filter::Defences, Some(last));
            std::iter::successors(first, next).map(|candidate| candidate.spot).collect()
        } else {
            let points = match pursuit {
                Pursuit::Parries(points) => points.clone(),
                _ => rules.points().collect(),
            };
            let spots = points.into_iter().map(|point| Spot::of(point, rules));
            spots.filter(|&spot| scorer.allows(spot, side)).collect()
        };
        let look = |spot| {
            let shapes = [scorer.shape(spot, side)?, scorer.shape(spot, !side)?];
            let mut vicinities = scorer.vicinities(spot, side)?.map(|it| it.index() as u16);
            vicinities.sort_unstable();
            Some(Look { shapes: shapes.map(|shape| shape.index() as u16), vicinities })
        };
        let mut looks: Vec<Look> = spots.into_iter().filter_map(look).collect();
        looks.sort_unstable();
        let looks: Vec<_> =
            looks.chunk_by(PartialEq::eq).map(|it| (it[0], it.len() as u16)).collect();
        let chosen = look(Spot::of(choice, rules))?;
        let choice = looks.iter().position(|&(look, _)| look == chosen)?;
        Some(Self { looks: looks[..].into(), choice, side })
    }
}

/// One colour's layers, from its weights.
pub(super) fn layers(table: &Table, network: &Network) -> [Layer; LAYERS] {
    let form = |range| Form { width: 1, unit: ORDER_PER_LOGIT, range, rate: 0.015, decay: 0.03 };
    let shapes = shape_terms();
    let shapes = |shape: usize| shapes[shape].clone();
    let (attack, defence) = (table.shapes.map(|it| it.attack), table.shapes.map(|it| it.defence));
    let (order, vicinity) = (ShapeWeights::MAX_ORDER.into(), i32::from(Network::MAX_VICINITY));
    [
        Layer::new(form(1..=order), attack, shapes, |_| 0.8),
        Layer::new(form(0..=order), defence, shapes, |_| 0.8),
        Layer::new(form(-vicinity..=vicinity), network.vicinities, |_| Vec::new(), |_| 1.0),
    ]
}

/// The inverse of [`layers`].
pub(super) fn store(layers: &[Layer; LAYERS], table: &mut Table, network: &mut Network) {
    for (row, shape) in table.shapes.iter_mut().enumerate() {
        [shape.attack, shape.defence] =
            [ATTACK, DEFENCE].map(|it| layers[it].integer(row, 0) as u8);
    }
    network.vicinities = from_fn(|row| layers[VICINITIES].integer(row, 0) as i8);
}

impl Example<LAYERS> for Chosen {
    fn loss(&self, model: &Model<LAYERS>, gradient: Option<&mut Gradient<LAYERS>>) -> f32 {
        let [own, foe] = [self.side, !self.side].map(|stone| stone.index() % model.len());
        // The colour, layer and number of each weight in a move's score.
        let weights = |Look { shapes: [mine, theirs], vicinities }: Look| {
            let [a, b, c, d] = vicinities.map(|vicinity| (own, VICINITIES, usize::from(vicinity)));
            [(own, ATTACK, mine.into()), (foe, DEFENCE, theirs.into()), a, b, c, d]
        };
        let odds = |&(look, moves): &(Look, u16)| {
            let weights = weights(look).into_iter();
            let logit: f32 =
                weights.map(|(colour, layer, at)| model[colour][layer].numbers[at]).sum();
            f32::from(moves) * logit.exp()
        };
        let odds: Vec<f32> = self.looks.iter().map(odds).collect();
        let total: f32 = odds.iter().sum();
        if let Some(gradient) = gradient {
            for (index, (&(look, _), odds)) in self.looks.iter().zip(&odds).enumerate() {
                let error = odds / total - f32::from(index == self.choice);
                for (colour, layer, at) in weights(look) {
                    gradient[colour][layer][at] += error;
                }
            }
        }
        (total * f32::from(self.looks[self.choice].1) / odds[self.choice]).ln()
    }
}
