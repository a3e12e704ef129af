//! The moves against a run of fours, in the scorer's order.

use super::chase::Parries;
use crate::{Candidate, Filter, Scorer, Stone};

/// The scorer is asked for this many moves. Parries that come later are seldom tried, and it takes
/// too long to learn their order.
const ORDERED_MOVES: u32 = 32;

pub(crate) struct Parrying {
    /// Those not yet given.
    left: Parries,
    last: Option<Candidate>,
    asked: u32,
}

impl Parrying {
    pub fn new(parries: Parries) -> Self {
        Self { left: parries, last: None, asked: 0 }
    }

    pub fn next(&mut self, scorer: &mut (impl Scorer + ?Sized), side: Stone) -> Option<Candidate> {
        while self.asked < ORDERED_MOVES {
            self.asked += 1;
            let candidate = scorer.next_move(side, Filter::All, self.last)?;
            self.last = Some(candidate);
            if self.left.spots.take(candidate.spot) {
                return Some(candidate);
            }
        }
        let spot = self.left.spots.iter().find(|&spot| scorer.allows(spot, side))?;
        self.left.spots.take(spot);
        Some(Candidate { spot, four: self.left.fours.has(spot), ..self.last? })
    }
}
