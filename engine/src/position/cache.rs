//! The evaluation cache. A search meets most positions more than once, and seldom needs more of one
//! than its evaluation and its first move.

use super::lazy::Position;
use super::scorer::{MoveFilter, ScoredMove, Scorer, StaticEval};
use crate::game::Stone;

/// Added to the Zobrist key for the side to move. Both are non-zero, as zero marks an unused entry.
const SIDE_KEYS: [u64; 2] = [0x3c6e_f372_fe94_f82b, 0xbb67_ae85_84ca_a73b];

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct CacheEntry {
    key: u64,
    eval: StaticEval,
    /// The first move under the last filter that was asked for.
    first: Option<(MoveFilter, Option<ScoredMove>)>,
}

/// A direct-mapped cache in front of any number of positions that have the same evaluator.
pub(crate) struct EvalCache(Box<[CacheEntry]>);

impl EvalCache {
    /// Entries for the small network: 512 KiB. A larger cache hits more often, but falls out of the
    /// processor's own...
    pub const SMALL: usize = 1 << 14;
    /// ...which pays only where a miss costs as much as with the large network.
    pub const LARGE: usize = 1 << 16;

    /// `entries` is a power of two.
    pub fn new(entries: usize) -> Self {
        Self(vec![CacheEntry::default(); entries].into())
    }

    /// [`Scorer::evaluate`].
    #[inline(always)]
    pub fn evaluate(&mut self, position: &mut Position, side: Stone) -> StaticEval {
        let key = position.key() ^ SIDE_KEYS[side.index()];
        let entry = &mut self.0[key as usize & (self.0.len() - 1)];
        if entry.key != key {
            *entry = CacheEntry { key, eval: position.evaluate(side), first: None };
        }
        entry.eval
    }

    /// [`Scorer::next_move`].
    #[inline(always)]
    pub fn next_move(
        &mut self,
        position: &mut Position,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        let key = position.key() ^ SIDE_KEYS[side.index()];
        match &mut self.0[key as usize & (self.0.len() - 1)] {
            entry if after.is_none() && entry.key == key => match entry.first {
                Some((cached, first)) if cached == filter => first,
                _ => entry.first.insert((filter, position.next_move(side, filter, None))).1,
            },
            _ => position.next_move(side, filter, after),
        }
    }
}
