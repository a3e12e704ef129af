//! Move generation and selection, as scans over the whole board that compile to vector
//! instructions.

use super::scorer::{MoveFilter, ScoredMove};
use super::shape_terms::mark;
use crate::eval::MoveScores;
use crate::game::{Spot, Stone};
use crate::pattern::Force;

const SCORE_SHIFT: u32 = MoveScores::SCORE_SHIFT;

/// The moves of one position, as a sort key for each spot: the score above the spot's number, or
/// zero if it is not a move.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct MoveList<const N: usize> {
    keys: [u16; N],
    /// The side and the filter that the list was made for, unless it is out of date.
    pub contents: Option<(Stone, MoveFilter)>,
}

#[inline(always)]
fn key(own: u16, foe: u16, spot: u16) -> u16 {
    let defence = foe << (mark::ATTACK_SHIFT - mark::DEFENCE_SHIFT) & mark::ATTACK;
    ((own & mark::ATTACK) + defence) | spot
}

impl<const N: usize> MoveList<N> {
    pub const NONE: Self = Self { keys: [0; N], contents: None };

    const SPOTS: [u16; N] = {
        let (mut spots, mut spot) = ([0; N], 0);
        while spot < N {
            spots[spot] = spot as u16;
            spot += 1;
        }
        spots
    };

    #[inline(always)]
    pub fn generate(&mut self, own: &[u16; N], foe: &[u16; N], filter: MoveFilter) {
        // The masks are made by arithmetic, because for NEON the compiler does not vectorise a loop
        // that compares and selects. Adding `lift` to a force that passes carries into bit 2, which
        // lines up with `mark::LINKED`.
        let lift = |least: Option<Force>| least.map_or(0, |force| 4 - force as u16);
        let (own_least, foe_least) = filter.least_force();
        let (own_lift, foe_lift) = (lift(own_least), lift(foe_least));
        let needs_no_link = if filter == MoveFilter::LinkedFours { 0 } else { mark::LINKED };
        for (index, slot) in self.keys.iter_mut().enumerate() {
            let (own, foe) = (own[index], foe[index]);
            let passes = ((own & mark::FORCE) + own_lift) | ((foe & mark::FORCE) + foe_lift);
            let passes = passes & (own | foe | needs_no_link);
            // An empty point's mark is positive, so its negation has the top bit set.
            let keep = (passes << 13 & own.wrapping_neg()) as i16 >> 15;
            *slot = key(own, foe, Self::SPOTS[index]) & keep as u16;
        }
    }

    /// Lists the empty `spot` whatever the filter said.
    pub fn add(&mut self, own: &[u16; N], foe: &[u16; N], spot: Spot) {
        self.keys[spot.index()] = key(own[spot.index()], foe[spot.index()], spot.0);
    }

    #[inline(always)]
    pub fn scores(&mut self) -> MoveScores<'_> {
        MoveScores(&mut self.keys)
    }

    /// The score and spot of each move.
    pub fn iter(&self) -> impl Iterator<Item = (u8, Spot)> {
        let moves = self.keys.iter().filter(|&&key| key != 0);
        moves.map(|key| ((key >> SCORE_SHIFT) as u8, Spot(key % (1 << SCORE_SHIFT))))
    }

    /// The score and spot of the best move that comes later than `after`.
    #[inline(always)]
    pub fn best(&self, after: Option<ScoredMove>) -> Option<(u8, Spot)> {
        let ceiling = after.map_or(u16::MAX, |last| {
            (u16::from(last.policy) << SCORE_SHIFT | last.spot.0).saturating_sub(1)
        });
        // Keys above the ceiling wrap round to distances greater than that of the key zero.
        let nearest = self.keys.iter().fold(ceiling, |d, &key| d.min(ceiling.wrapping_sub(key)));
        let key = ceiling - nearest;
        (key != 0).then_some(((key >> SCORE_SHIFT) as u8, Spot(key % (1 << SCORE_SHIFT))))
    }
}
