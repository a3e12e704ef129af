//! The loop of mini-batch gradient descent, which comes out the same on any number of threads.

use fastrand::Rng;
use rayon::prelude::*;

use super::layer::{Layer, add};

pub(super) const BATCH: usize = 1024;
/// A batch is always summed in this many pieces, in order, as sums of floats depend on their order.
const PIECES: usize = 2;
/// The fewest steps, however few the examples.
const LEAST_STEPS: usize = 300;
/// Adam's moment estimates start at zero, so the learning rate rises over this many steps.
const WARM_UP: f32 = 150.0;

/// The `N` layers of each colour that has its own.
pub(super) type Model<const N: usize> = Vec<[Layer; N]>;
/// Shaped as the model's numbers.
pub(super) type Gradient<const N: usize> = Vec<[Vec<f32>; N]>;

/// An example's loss, in nats. Its gradient is added to the last argument, if there is one.
pub(super) type Loss<E, const N: usize> = fn(&E, &Model<N>, Option<&mut Gradient<N>>) -> f32;

/// Passes over `examples` about `epochs` times. `goes_on` is told the share that is done, and can
/// stop it, which gives `None`.
pub(super) fn optimise<E: Sync, const N: usize>(
    model: &mut Model<N>,
    mut examples: Vec<&E>,
    loss: Loss<E, N>,
    epochs: usize,
    top_pace: f32,
    random: &mut Rng,
    goes_on: &dyn Fn(f32) -> bool,
) -> Option<()> {
    let batch = BATCH.min(examples.len());
    let Some(batches) = examples.len().checked_div(batch) else { return Some(()) };
    let steps = (epochs * batches).max(LEAST_STEPS);
    for step in 0..steps {
        if step % batches == 0 {
            random.shuffle(&mut examples);
        }
        let piece = |examples: &[&E]| {
            let zeros =
                |layers: &[Layer; N]| layers.each_ref().map(|it| vec![0.0; it.numbers.len()]);
            let mut gradient: Gradient<N> = model.iter().map(zeros).collect();
            for example in examples {
                loss(example, model, Some(&mut gradient));
            }
            gradient
        };
        let examples = &examples[step % batches * batch..][..batch];
        let mut pieces: Vec<_> = examples.par_chunks(batch.div_ceil(PIECES)).map(piece).collect();
        let (total, rest) = pieces.split_first_mut()?;
        for piece in rest {
            let layers = total.iter_mut().flatten().zip(piece.iter().flatten());
            layers.for_each(|(sum, addends)| add(sum, addends));
        }
        let done = step as f32 / steps as f32;
        let pace = top_pace * (step as f32 / WARM_UP).min(1.0 - done);
        for (layer, gradient) in model.iter_mut().flatten().zip(total.iter().flatten()) {
            layer.step(gradient, pace, done);
        }
        goes_on(done).then_some(())?;
    }
    Some(())
}

/// The mean loss, or none if there is nothing to measure it on.
pub(super) fn mean_loss<E, const N: usize>(
    model: &Model<N>,
    examples: &[E],
    loss: Loss<E, N>,
) -> Option<f64> {
    let sum: f64 = examples.iter().map(|example| f64::from(loss(example, model, None))).sum();
    (!examples.is_empty()).then(|| sum / examples.len() as f64)
}
