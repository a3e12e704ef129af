//! The unit's hash table and corrections, which all its contexts share.

use crate::schedule::{AGE_BITS, CHECK_BITS, CORNER_BITS, INDEX_BITS};
use crate::search::corrections::Corrections;
use crate::{Bound, Entry, PLY, Score, Spot, Stone};

#[derive(Clone, Copy)]
struct Word {
    check: u32,
    age: u8,
    entry: Entry,
}

/// Two entries at each address.
pub(super) struct Table {
    pairs: Vec<[Option<Word>; 2]>,
    age: u8,
    corrections: Corrections,
    /// Only the corner is in use.
    pub cornered: bool,
}

impl Table {
    pub fn new() -> Self {
        Self {
            pairs: vec![[None; 2]; 1 << INDEX_BITS],
            age: 0,
            corrections: Corrections::NONE,
            cornered: false,
        }
    }

    fn index_and_check(&self, key: u64) -> (usize, u32) {
        let low = |key: u64, bits: u32| key % (1 << bits);
        let index = low(key, if self.cornered { CORNER_BITS } else { INDEX_BITS });
        (index as usize, low(key >> INDEX_BITS, CHECK_BITS) as u32)
    }

    pub fn clear(&mut self) {
        self.pairs.fill([None; 2]);
        self.corrections = Corrections::NONE;
    }

    pub fn clear_corner(&mut self) {
        self.pairs[..1 << CORNER_BITS].fill([None; 2]);
        self.corrections.clear(1 << CORNER_BITS);
    }

    fn correction_index(&self, last: (Spot, Stone)) -> usize {
        let index = Corrections::index(last);
        if self.cornered { index % (1 << CORNER_BITS) } else { index }
    }

    pub fn shift(&self, last: (Spot, Stone)) -> i32 {
        self.corrections.shift(self.correction_index(last))
    }

    pub fn learn(&mut self, last: (Spot, Stone), evaluation: Score, result: Entry) {
        self.corrections.learn(self.correction_index(last), evaluation, result);
    }

    pub fn age(&mut self) {
        self.age = (self.age + 1) % (1 << AGE_BITS);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let (index, check) = self.index_and_check(key);
        self.pairs[index].iter().flatten().find(|word| word.check == check).map(|word| word.entry)
    }

    /// Replaces the same position, or else the entry that is worth less: one of an earlier decision,
    /// or else the shallower. An exact score is on a principal variation, and goes before any depth.
    pub fn store(&mut self, key: u64, mut entry: Entry) {
        let (index, check) = self.index_and_check(key);
        let (pair, age) = (&mut self.pairs[index], self.age);
        let same = pair.iter().position(|word| word.is_some_and(|word| word.check == check));
        if let Some(old) = same.and_then(|way| pair[way]).map(|word| word.entry) {
            if old.depth > entry.depth + 3 * PLY && entry.bound != Bound::Exact {
                return;
            }
            entry.best = entry.best.or(old.best);
        }
        let [first, second] = pair.map(|word| {
            let entry = word.filter(|word| word.age == age)?.entry;
            Some((entry.bound == Bound::Exact, entry.depth))
        });
        pair[same.unwrap_or(usize::from(first > second))] = Some(Word { check, age, entry });
    }
}
