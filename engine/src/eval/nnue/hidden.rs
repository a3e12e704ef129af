//! The hidden layer's 256 products. The compiler vectorises the plain loop well for NEON, but does
//! not find AVX2's paired multiply, which is four times as fast there.

use std::array::from_fn;

use crate::eval::weights::Network;

/// The channels of both perspectives.
pub(super) const INPUTS: usize = 2 * Network::CHANNELS;
const UNITS: usize = Network::HIDDEN;
/// A layer is square, and the large network makes its matrices of such tiles.
pub(in crate::eval) const TILE: usize = UNITS;

#[repr(C, align(32))]
pub(in crate::eval) struct HiddenLayer {
    /// By input, then by unit.
    weights: [[i16; UNITS]; INPUTS],
    /// By pair of inputs, then by unit.
    #[cfg(target_arch = "x86_64")]
    paired: [[[i16; 2]; UNITS]; INPUTS / 2],
}

impl HiddenLayer {
    pub fn new(weights: [[i16; UNITS]; INPUTS]) -> Self {
        Self {
            weights,
            #[cfg(target_arch = "x86_64")]
            paired: from_fn(|pair| from_fn(|unit| from_fn(|i| weights[2 * pair + i][unit]))),
        }
    }

    #[inline(always)]
    pub fn sums(&self, inputs: &[i16; INPUTS]) -> [i32; UNITS] {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { self.paired_sums(inputs) };
        }
        self.plain_sums(inputs)
    }

    #[inline(never)]
    fn plain_sums(&self, inputs: &[i16; INPUTS]) -> [i32; UNITS] {
        inputs.iter().zip(&self.weights).fold([0; UNITS], |sums, (&input, weights)| {
            from_fn(|unit| sums[unit] + i32::from(input) * i32::from(weights[unit]))
        })
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn paired_sums(&self, inputs: &[i16; INPUTS]) -> [i32; UNITS] {
        use bytemuck::cast;
        use std::arch::x86_64::{
            __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
        };
        let mut sums = [_mm256_setzero_si256(); UNITS / 8];
        for (&pair, &weights) in inputs.as_chunks::<2>().0.iter().zip(&self.paired) {
            let (pair, weights): (_, [__m256i; UNITS / 8]) =
                (_mm256_set1_epi32(cast(pair)), cast(weights));
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
            }
        }
        cast(sums)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sums_are_the_same_with_and_without_avx2() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let hidden = HiddenLayer::new(from_fn(|_| from_fn(|_| random.i16(-4095..=4095))));
            let inputs = from_fn(|_| random.i16(..));
            assert_eq!(hidden.sums(&inputs), hidden.plain_sums(&inputs));
        }
    }
}
