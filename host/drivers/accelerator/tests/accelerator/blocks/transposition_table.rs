//! The transposition table's probes and its replacement, on a few crowded buckets.

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_engine::PLY;
use gomoku_engine::unit_parameters::{AGE_BITS, INDEX_BITS};
use gomoku_rtl::accelerator::{TableControl, TranspositionTable, TtEntry};
use gomoku_rtl::prelude::*;

use super::word;

const BUCKETS: usize = 3;
const NO_SPOT: u64 = 255;

#[derive(Clone, Copy)]
struct Stored {
    key: u64,
    entry: TtEntry,
    generation: u32,
}

fn is_exact(entry: TtEntry) -> bool {
    entry.lower_bound && entry.upper_bound
}

fn store(bucket: &mut [Option<Stored>; 2], mut new: Stored) {
    let matching = bucket.iter().position(|way| way.is_some_and(|it| it.key == new.key));
    if let Some(old) = matching.and_then(|way| bucket[way]) {
        let depth = new.entry.depth.index() + 3 * PLY as usize;
        if old.entry.depth.index() > depth && !is_exact(new.entry) {
            return;
        } else if new.entry.spot == NO_SPOT {
            (new.entry.spot, new.entry.four) = (old.entry.spot, old.entry.four);
        }
    }
    let priority = |way: usize| {
        let current = bucket[way].filter(|it| it.generation == new.generation);
        current.map_or((false, 0), |it| (is_exact(it.entry), it.entry.depth.index()))
    };
    bucket[matching.unwrap_or(usize::from(priority(0) > priority(1)))] = Some(new);
}

#[test]
fn a_probe_finds_what_the_replacement_rule_has_kept() {
    let (mut bench, mut random) = (Bench::of(TranspositionTable::new), Rng::with_seed(4));
    for index in 0..BUCKETS {
        let erase = TableControl { erases: true, index: index.to_bits(), ages: false };
        bench.set("table_control", word(erase));
        bench.tick();
    }
    let (mut buckets, mut generation, mut expected) = ([[None; 2]; BUCKETS], 0, None);
    for step in 0..5000 {
        let index = random.usize(..BUCKETS);
        let key = random.u64(..4) << INDEX_BITS | index as u64;
        let has_move = random.bool();
        let entry = TtEntry {
            score: bits(random.u64(..1 << 14)),
            lower_bound: random.bool(),
            upper_bound: random.bool(),
            depth: bits(random.u64(..30)),
            spot: bits(if has_move { random.u64(..NO_SPOT) } else { NO_SPOT }),
            four: has_move && random.bool(),
        };
        let ages = random.u8(..20) == 0;
        bench.set("key", key);
        bench.set("entry", word(entry));
        for cycle in 0..4 {
            bench.set("cycle", cycle);
            let control = TableControl { ages: ages && cycle == 2, ..TableControl::default() };
            bench.set("table_control", word(control));
            if let (1, Some(last)) = (cycle, expected) {
                assert_eq!(bench.get("found"), word(last), "step {step}");
            }
            bench.tick();
        }
        generation = (generation + u32::from(ages)) % (1 << AGE_BITS);
        let found = buckets[index].into_iter().flatten().find(|it: &Stored| it.key == key);
        let absent = TtEntry { spot: bits(NO_SPOT), ..TtEntry::default() };
        expected = Some(found.map_or(absent, |it| it.entry));
        if entry.lower_bound || entry.upper_bound {
            store(&mut buckets[index], Stored { key, entry, generation });
        }
    }
}
