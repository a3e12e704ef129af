//! Moves in order, picked by scans that compile to vector instructions.

use super::policy::Bonuses;
use super::terms::mark;
use crate::{Candidate, Filter, Force, Network, Spot, Stone};

const SCORE_SHIFT: u32 = mark::ATTACK_SHIFT;

/// The moves of one position: for each spot its score above its number, or zero if it is no move.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct MoveKeys<const N: usize> {
    keys: [u16; N],
    /// Whose moves these are and which, if they belong to the current position.
    pub listing: Option<(Stone, Filter)>,
}

#[inline(always)]
fn key(own: u16, foe: u16, spot: u16) -> u16 {
    let defence = foe << (mark::ATTACK_SHIFT - mark::DEFENCE_SHIFT) & mark::ATTACK;
    ((own & mark::ATTACK) + defence) | spot
}

#[inline(always)]
fn rescored(key: u16, score: i16) -> u16 {
    let score = score.clamp(1, Network::MAX_MOVE_SCORE.into()) as u16;
    score << SCORE_SHIFT | (key % (1 << SCORE_SHIFT))
}

impl<const N: usize> MoveKeys<N> {
    pub const NONE: Self = Self { keys: [0; N], listing: None };

    const SPOTS: [u16; N] = {
        let (mut spots, mut spot) = ([0; N], 0);
        while spot < N {
            spots[spot] = spot as u16;
            spot += 1;
        }
        spots
    };

    #[inline(always)]
    pub fn list(&mut self, own: &[u16; N], foe: &[u16; N], filter: Filter) {
        // Masks made by arithmetic: for NEON the compiler leaves a loop that compares and selects
        // scalar. Adding `lift` to a force that passes carries into bit 2, where the link is.
        let lift = |least: Option<Force>| least.map_or(0, |force| 4 - force as u16);
        let (own_least, foe_least) = filter.least_force();
        let (own_lift, foe_lift) = (lift(own_least), lift(foe_least));
        let needs_no_link = if filter == Filter::LinkedFours { 0 } else { mark::LINKED };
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

    /// Adds `side`'s bonus to each listed move's score.
    #[inline(always)]
    pub fn add_bonuses(&mut self, bonuses: &[Bonuses], side: Stone) {
        let to_top = 8 - 8 * side.index();
        for (key, &bonuses) in self.keys.iter_mut().zip(&bonuses[..N]) {
            let bonus = i16::from_le_bytes(bonuses.map(i8::cast_unsigned)) << to_top >> 8;
            let listed = ((*key >> SCORE_SHIFT).wrapping_neg() as i16 >> 15) as u16;
            *key = rescored(*key, (*key >> SCORE_SHIFT) as i16 + bonus) & listed;
        }
    }

    /// The score and spot of the best move that comes later than `after`.
    #[inline(always)]
    pub fn best(&self, after: Option<Candidate>) -> Option<(u8, Spot)> {
        let ceiling = after.map_or(u16::MAX, |last| {
            (u16::from(last.score) << SCORE_SHIFT | last.spot.0).saturating_sub(1)
        });
        // Keys above the ceiling wrap round to distances greater than that of the key zero.
        let nearest = self.keys.iter().fold(ceiling, |d, &key| d.min(ceiling.wrapping_sub(key)));
        let key = ceiling - nearest;
        (key != 0).then_some(((key >> SCORE_SHIFT) as u8, Spot(key % (1 << SCORE_SHIFT))))
    }
}
