//! The hidden layer's 256 products. The compiler vectorises the plain loop, but finds neither AVX2's
//! paired multiply nor ARMv7's widening one. Each is four times as fast.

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
        #[cfg(armv7_neon)]
        return self.widening_sums(inputs);
        #[cfg(not(armv7_neon))]
        self.plain_sums(inputs)
    }

    /// In assembly, because stable Rust has no intrinsics for ARMv7. Nor has it a `cfg` for NEON,
    /// so `scripts/lib/arm.sh` sets this one.
    #[cfg(armv7_neon)]
    #[inline(always)]
    fn widening_sums(&self, inputs: &[i16; INPUTS]) -> [i32; UNITS] {
        let mut sums = std::mem::MaybeUninit::<[i32; UNITS]>::uninit();
        // SAFETY: it reads `inputs` and the 16 rows of `weights`, and writes all of `sums`.
        unsafe {
            std::arch::asm!(
                "vld1.16 {{d0-d3}}, [{inputs}]",
                ".irp sum, q8, q9, q10, q11",
                "vmov.i32 \\sum, #0",
                ".endr",
                ".irp four, d0, d1, d2, d3",
                ".irp lane, 0, 1, 2, 3",
                "vld1.16 {{d4-d7}}, [{weights}]!",
                "vmlal.s16 q8, d4, \\four[\\lane]",
                "vmlal.s16 q9, d5, \\four[\\lane]",
                "vmlal.s16 q10, d6, \\four[\\lane]",
                "vmlal.s16 q11, d7, \\four[\\lane]",
                ".endr",
                ".endr",
                "vstm {sums}, {{d16-d23}}",
                inputs = in(reg) inputs.as_ptr(),
                weights = inout(reg) self.weights.as_ptr() => _,
                sums = in(reg) sums.as_mut_ptr(),
                out("q0") _, out("q1") _, out("q2") _, out("q3") _,
                out("q8") _, out("q9") _, out("q10") _, out("q11") _,
                options(nostack, preserves_flags),
            );
            sums.assume_init()
        }
    }

    #[cfg_attr(armv7_neon, allow(dead_code))]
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
    fn the_sums_are_the_same_on_every_path() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let hidden = HiddenLayer::new(from_fn(|_| from_fn(|_| random.i16(-4095..=4095))));
            let inputs = from_fn(|_| random.i16(..));
            assert_eq!(hidden.sums(&inputs), hidden.plain_sums(&inputs));
        }
    }
}
