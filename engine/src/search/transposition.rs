//! The transposition table, which the search threads share. An entry is one atomic word, so it
//! needs no lock and cannot be read half-written.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::PLY;
use crate::eval::Score;
use crate::game::Spot;
use crate::position::SearchMove;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

/// The result of an earlier search of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TtEntry {
    /// A win or a loss counts its distance from this position, not from the root.
    pub score: Score,
    pub bound: Bound,
    /// In quarter plies, 1 to 255.
    pub depth: i32,
    pub best: Option<SearchMove>,
}

impl TtEntry {
    /// What to store over `old`, an entry for the same position. A mere bound does not replace a
    /// much deeper result, and an entry with no move keeps the old one.
    #[inline(always)]
    pub fn replacing(self, old: Self) -> Option<Self> {
        let replaces = old.depth <= self.depth + 3 * PLY || self.bound == Bound::Exact;
        replaces.then_some(Self { best: self.best.or(old.best), ..self })
    }
}

/// Half a cache line on a PC and a whole one on the Cortex-A9.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

/// From the low bits up: score 16, depth 8, bound 2, spot 9, four 1, generation 4, and the top 24
/// bits of the key as a check. A bound of zero marks an unused entry.
#[derive(Clone, Copy)]
struct PackedEntry(u64);

const NO_SPOT: u64 = 511;
const GENERATIONS: u8 = 16;

impl PackedEntry {
    fn new(entry: TtEntry, generation: u8, check: u64) -> Self {
        let (spot, four) = entry.best.map_or((NO_SPOT, false), |it| (it.spot.0.into(), it.four));
        Self(
            u64::from(entry.score.0 as u16)
                | (entry.depth as u64) << 16
                | (entry.bound as u64) << 24
                | spot << 26
                | u64::from(four) << 35
                | u64::from(generation) << 36
                | check << 40,
        )
    }

    fn entry(self) -> Option<TtEntry> {
        let bound = match self.0 >> 24 & 3 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let spot = self.0 >> 26 & NO_SPOT;
        let four = self.0 >> 35 & 1 != 0;
        let best = (spot != NO_SPOT).then_some(SearchMove { spot: Spot(spot as u16), four });
        Some(TtEntry { score: Score((self.0 as i16).into()), bound, depth: self.depth(), best })
    }

    fn depth(self) -> i32 {
        i32::from((self.0 >> 16) as u8)
    }

    fn age(self, now: u8) -> i32 {
        i32::from(now.wrapping_sub((self.0 >> 36) as u8) % GENERATIONS)
    }

    fn check(self) -> u64 {
        self.0 >> 40
    }
}

/// Probes fall anywhere, so with small pages nearly every one misses the TLB.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE_BYTES: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE_BYTES);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    // SAFETY: the range is empty or lies in `memory`, and this advice changes no contents. A
    // refusal only leaves the pages small.
    unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
}

pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    generation: u8,
}

impl TranspositionTable {
    /// A table of `bytes`, or smaller if the system will not lend that much.
    pub fn new(bytes: usize) -> Self {
        let (mut buckets, mut count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        // A quarter, so that what is granted leaves room for the rest of the program.
        while count > 1 && buckets.try_reserve_exact(count).is_err() {
            count = count.div_ceil(4);
        }
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Self { buckets, generation: 0 }
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.generation = 0;
    }

    /// Ages every entry, which makes it likelier to be replaced.
    pub fn new_generation(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u64::from(key as u32) * self.buckets.len() as u64) >> 32) as usize]
    }

    /// Starts to fetch `key`'s bucket from memory, to arrive while the stone is being scored.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.bucket(key).0, 0);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        let mut entries = self.bucket(key).0.iter().map(|slot| PackedEntry(slot.load(Relaxed)));
        entries.find(|packed| packed.check() == PackedEntry(key).check())?.entry()
    }

    /// Replaces the entry for the same position, or else the one with the least depth after a
    /// penalty for age.
    #[inline]
    pub fn store(&self, key: u64, mut entry: TtEntry) {
        let (slots, check) = (&self.bucket(key).0, PackedEntry(key).check());
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let packed = PackedEntry(slot.load(Relaxed));
            if let Some(old) = packed.entry().filter(|_| packed.check() == check) {
                let Some(merged) = entry.replacing(old) else { return };
                (victim, entry) = (slot, merged);
                break;
            }
            let worth = packed.depth() - 4 * PLY * packed.age(self.generation);
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim.store(PackedEntry::new(entry, self.generation, check).0, Relaxed);
    }
}
