//! The loop of mini-batch gradient descent, which comes out the same on any number of threads.

use fastrand::Rng;
use rayon::prelude::*;

use super::aligned::Aligned;
use super::layer::{Layer, add};

pub(super) const BATCH: usize = 1024;
/// A batch is always summed in this many pieces, in order, as sums of floats depend on their order.
const PIECES: usize = 2;
/// The fewest steps of a whole fit, however few the examples.
const LEAST_STEPS: f32 = 300.0;
/// Adam's moment estimates start at zero, so the learning rate rises over this many steps.
const WARM_UP: f32 = 150.0;

/// The `N` layers of each colour that has its own.
pub(super) type Model<const N: usize> = Vec<[Layer; N]>;
/// Shaped as the model's numbers.
pub(super) type Gradient<const N: usize> = Vec<[Aligned; N]>;

/// An example's loss, in nats. Its gradient is added to the last argument, if there is one.
pub(super) type Loss<E, const N: usize> = fn(&E, &Model<N>, Option<&mut Gradient<N>>) -> f32;

/// A model in training. Its learning rate falls in a straight line to zero.
pub(super) struct Optimiser<E, const N: usize> {
    pub model: Model<N>,
    /// The layers that both colours share. They start equal, and take equal steps.
    pub tied: &'static [usize],
    batch: usize,
    loss: Loss<E, N>,
    top_pace: f32,
    steps: usize,
    pieces: [Gradient<N>; PIECES],
}

impl<E: Sync, const N: usize> Optimiser<E, N> {
    /// `top_pace` is the highest learning rate, as a share of each layer's full one.
    pub fn new(model: Model<N>, loss: Loss<E, N>, top_pace: f32) -> Self {
        let zeros =
            |layers: &[Layer; N]| layers.each_ref().map(|it| Aligned::zeros(it.numbers.len()));
        let pieces = [(); PIECES].map(|()| model.iter().map(zeros).collect());
        Self { model, tied: &[], batch: BATCH, loss, top_pace, steps: 0, pieces }
    }

    /// For a fit of about `examples` in all, which takes smaller batches if they are few. A model
    /// with many weights would learn them by heart if it repeated them instead.
    pub fn without_repeats(self, examples: usize) -> Self {
        Self { batch: (examples / (2 * LEAST_STEPS as usize)).clamp(1, BATCH), ..self }
    }

    /// Passes over `examples` about `passes` times, which takes the whole fit from the share `from`
    /// to `to`. `goes_on` is told the share that is done, and can stop it, which gives `None`.
    pub fn learn(
        &mut self,
        mut examples: Vec<&E>,
        passes: usize,
        [from, to]: [f32; 2],
        random: &mut Rng,
        goes_on: &dyn Fn(f32) -> bool,
    ) -> Option<()> {
        let batch = self.batch.min(examples.len());
        let Some(batches) = examples.len().checked_div(batch) else { return Some(()) };
        let steps = (passes * batches).max((LEAST_STEPS * (to - from)) as usize);
        for step in 0..steps {
            if step % batches == 0 {
                random.shuffle(&mut examples);
            }
            let done = from + (to - from) * step as f32 / steps as f32;
            self.step(&examples[step % batches * batch..][..batch], done);
            goes_on(done).then_some(())?;
        }
        Some(())
    }

    fn step(&mut self, batch: &[&E], done: f32) {
        let (model, loss) = (&self.model, self.loss);
        self.pieces.par_iter_mut().enumerate().for_each(|(piece, gradient)| {
            gradient.iter_mut().flatten().for_each(|numbers| numbers.fill(0.0));
            for example in batch.chunks(batch.len().div_ceil(PIECES)).nth(piece).unwrap_or(&[]) {
                loss(example, model, Some(gradient));
            }
        });
        let [total, rest @ ..] = &mut self.pieces;
        for piece in rest {
            let layers = total.iter_mut().flatten().zip(piece.iter().flatten());
            layers.for_each(|(sum, addends)| add(sum, addends));
        }
        if let [black, white] = &mut total[..] {
            for &layer in self.tied {
                add(&mut black[layer], &white[layer]);
                white[layer].copy_from_slice(&black[layer]);
            }
        }
        let pace = self.top_pace * (self.steps as f32 / WARM_UP).min(1.0 - done);
        for (layer, gradient) in self.model.iter_mut().flatten().zip(total.iter().flatten()) {
            layer.step(gradient, pace, done);
        }
        self.steps += 1;
    }
}
