//! A set of spots.

use crate::game::Spot;

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A power of two, so that a mask takes the place of a bounds check.
const WORDS: usize = Spot::LIMIT.div_ceil(64).next_power_of_two();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpotSet([u64; WORDS]);

impl SpotSet {
    #[inline(always)]
    pub fn add(&mut self, spot: Spot) {
        self.0[spot.index() / 64 % WORDS] |= 1 << (spot.index() % 64);
    }

    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        self.0[spot.index() / 64 % WORDS] >> (spot.index() % 64) & 1 != 0
    }

    /// Removes `spot`, and says whether it was there.
    #[inline(always)]
    pub fn take(&mut self, spot: Spot) -> bool {
        let was_there = self.has(spot);
        self.0[spot.index() / 64 % WORDS] &= !(1 << (spot.index() % 64));
        was_there
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Spot> {
        let words = self.0.iter().enumerate();
        words
            .flat_map(|(word, &bits)| set_bits(bits).map(move |bit| Spot((64 * word + bit) as u16)))
    }
}
