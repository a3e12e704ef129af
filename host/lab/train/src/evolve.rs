//! Mutation: the simple way to make a challenger.

use std::array::from_fn;

use gomoku_engine::{Pattern, PatternValues, ShapeWeights, Stone, Weights};

/// Coefficients changed in one mutation.
const MUTATIONS: usize = 3;
/// A coefficient moves by up to this many evaluation points...
const REACH: f32 = 8.0;
/// ...plus this share of itself.
const RELATIVE_REACH: f32 = 0.6;

/// The worth of each line pattern, over and above what the start's weights give it.
pub(crate) type Genes = [f32; Pattern::ALL.len()];

pub(crate) fn mutate(mut genes: Genes, random: &mut fastrand::Rng) -> Genes {
    for _ in 0..MUTATIONS {
        // The first pattern is the dead line, which stays worthless.
        let gene = &mut genes[random.u32(1..Pattern::ALL.len() as u32) as usize];
        let reach = REACH + RELATIVE_REACH * gene.abs();
        *gene += reach * (2.0 * random.f32() - 1.0);
    }
    genes
}

/// The weights that `genes` make of `start`.
pub(crate) fn express(genes: Genes, start: &Weights) -> Weights {
    let extra = PatternValues { worth: genes, ..PatternValues::ZERO }.weights(start.rules());
    let nothing = Weights::zero(start.rules());
    Weights::new(start.rules(), |index| {
        let stone = Stone::BOTH[index];
        let mut table = start.table(stone).clone();
        for (shape, weights) in table.shapes.iter_mut().enumerate() {
            let [base, more, none] =
                [start, &extra, &nothing].map(|of| of.table(stone).shapes[shape].numbers());
            *weights = ShapeWeights::quantised(from_fn(|i| base[i] + more[i] - none[i]));
        }
        table
    })
}
