//! The unit's transposition table, which all its contexts share.

use super::unit_parameters::{AGE_BITS, CHECK_BITS, INDEX_BITS, SELF_CHECK_INDEX_BITS};
use crate::search::{Bound, TtEntry};

#[derive(Clone, Copy)]
struct StoredEntry {
    check: u32,
    generation: u8,
    entry: TtEntry,
}

pub(super) struct UnitTable {
    buckets: Vec<[Option<StoredEntry>; 2]>,
    generation: u8,
    /// Addresses are cut to [`SELF_CHECK_INDEX_BITS`].
    pub is_self_check: bool,
}

impl UnitTable {
    pub fn new() -> Self {
        Self { buckets: vec![[None; 2]; 1 << INDEX_BITS], generation: 0, is_self_check: false }
    }

    fn index_and_check(&self, key: u64) -> (usize, u32) {
        let low = |key: u64, bits: u32| key % (1 << bits);
        let index = low(key, if self.is_self_check { SELF_CHECK_INDEX_BITS } else { INDEX_BITS });
        (index as usize, low(key >> INDEX_BITS, CHECK_BITS) as u32)
    }

    pub fn clear(&mut self) {
        self.buckets.fill([None; 2]);
    }

    pub fn clear_self_check_area(&mut self) {
        self.buckets[..1 << SELF_CHECK_INDEX_BITS].fill([None; 2]);
    }

    pub fn new_generation(&mut self) {
        self.generation = (self.generation + 1) % (1 << AGE_BITS);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        let (index, check) = self.index_and_check(key);
        self.buckets[index]
            .iter()
            .flatten()
            .find(|stored| stored.check == check)
            .map(|stored| stored.entry)
    }

    /// Replaces the entry for the same position, or else the less valuable of the bucket's two. In
    /// order, replacement keeps: the current generation, exact scores, greater depth.
    pub fn store(&mut self, key: u64, mut entry: TtEntry) {
        let (index, check) = self.index_and_check(key);
        let (bucket, generation) = (&mut self.buckets[index], self.generation);
        let same =
            bucket.iter().position(|stored| stored.is_some_and(|stored| stored.check == check));
        if let Some(old) = same.and_then(|way| bucket[way]).map(|stored| stored.entry) {
            let Some(merged) = entry.replacing(old) else { return };
            entry = merged;
        }
        let [first, second] = bucket.map(|stored| {
            let entry = stored.filter(|stored| stored.generation == generation)?.entry;
            Some((entry.bound == Bound::Exact, entry.depth))
        });
        bucket[same.unwrap_or(usize::from(first > second))] =
            Some(StoredEntry { check, generation, entry });
    }
}
