//! The loop of mini-batch gradient descent, which comes out the same on any number of threads.

use fastrand::Rng;
use rayon::prelude::*;

use super::layer::{Layer, add};

const BATCH: usize = 1024;
/// A batch is always summed in this many pieces, in order, as sums of floats depend on their order.
const PIECES: usize = 2;
/// However few the samples, so that each row has time to settle.
const LEAST_STEPS: usize = 300;
/// Adam knows nothing of the gradient's spread at first, so the pace rises over this many steps.
const WARM_UP: f32 = 150.0;

/// The `N` layers of each colour that has its own.
pub(super) type Model<const N: usize> = Vec<[Layer; N]>;
/// Shaped as the model's numbers.
pub(super) type Gradient<const N: usize> = Vec<[Vec<f32>; N]>;

/// Something to learn from.
pub(super) trait Example<const N: usize>: Sync {
    /// The loss, in nats. Its gradient is added to `gradient`, if there is one.
    fn loss(&self, model: &Model<N>, gradient: Option<&mut Gradient<N>>) -> f32;
}

/// Passes over `examples` about `epochs` times, and tells `progress` what share is done.
pub(super) fn descend<const N: usize>(
    model: &mut Model<N>,
    examples: &mut [impl Example<N>],
    epochs: usize,
    top_pace: f32,
    random: &mut Rng,
    progress: &dyn Fn(f32),
) {
    let batch = BATCH.min(examples.len());
    let Some(batches) = examples.len().checked_div(batch) else { return };
    let steps = (epochs * batches).max(LEAST_STEPS);
    for step in 0..steps {
        if step % batches == 0 {
            random.shuffle(examples);
        }
        let piece = |examples: &[_]| {
            let zeros =
                |layers: &[Layer; N]| layers.each_ref().map(|it| vec![0.0; it.numbers.len()]);
            let mut gradient: Gradient<N> = model.iter().map(zeros).collect();
            for example in examples {
                Example::loss(example, model, Some(&mut gradient));
            }
            gradient
        };
        let examples = &examples[step % batches * batch..][..batch];
        let mut pieces: Vec<_> = examples.par_chunks(batch.div_ceil(PIECES)).map(piece).collect();
        let Some((total, rest)) = pieces.split_first_mut() else { return };
        for piece in rest {
            let layers = total.iter_mut().flatten().zip(piece.iter().flatten());
            layers.for_each(|(sum, addends)| add(sum, addends));
        }
        let done = step as f32 / steps as f32;
        let pace = top_pace * (step as f32 / WARM_UP).min(1.0 - done);
        for (layer, gradient) in model.iter_mut().flatten().zip(total.iter().flatten()) {
            layer.step(gradient, pace, done);
        }
        progress(done);
    }
}

/// The mean loss, or none if there is nothing to measure it on.
pub(super) fn mean_loss<const N: usize>(
    model: &Model<N>,
    examples: &[impl Example<N>],
) -> Option<f64> {
    let sum: f64 = examples.iter().map(|example| f64::from(example.loss(model, None))).sum();
    (!examples.is_empty()).then(|| sum / examples.len() as f64)
}
