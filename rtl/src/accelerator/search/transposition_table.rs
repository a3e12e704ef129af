//! The transposition table: two-way set-associative, and shared by all contexts.
//!
//! Replacement prefers to keep, in order: the current generation, exact scores, greater depth.

use gomoku_engine::PLY;
use gomoku_engine::unit_parameters::{AGE_BITS, SELF_CHECK_INDEX_BITS};

use super::types::TtEntry;
use super::zobrist_keys::{CHECK_W, INDEX_W, KEY_W};
use crate::accelerator::prelude::*;

/// A stored depth with a bit above it, for a carry or a flag.
const WIDE_DEPTH_W: usize = STORED_DEPTH_W + 1;

const AGE_W: usize = AGE_BITS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct StoredEntry {
    entry: TtEntry,
    check: Bits<CHECK_W>,
    age: Bits<AGE_W>,
}

/// The register page's control of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct TableControl {
    /// Empties both entries at `index`.
    pub erases: Bit,
    pub index: Bits<INDEX_W>,
    /// A new generation begins.
    pub ages: Bit,
}

/// The engine's `UnitTable`. Every command probes its position, and may then store it.
///
/// | Cycle of the command | Stage |
/// |---|---|
/// | 2 | read both ways |
/// | 4 | compare them with the key, and choose one to replace |
/// | 5 | write it, in time for the next command's read |
#[derive(LogicBlock, Default)]
pub struct TranspositionTable {
    pub clock: Signal<In, Clock>,
    /// From the register page.
    pub table_control: Signal<In, TableControl>,
    /// Only the self-check's part of the table is used.
    pub self_check: Signal<In, Bit>,
    /// The cycle within a slot of four.
    pub cycle: Signal<In, Bits<CYCLE_W>>,
    /// In cycles 2 and 3.
    pub key: Signal<In, Bits<KEY_W>>,
    /// The entry to store, in cycle 3. An empty one stores nothing.
    pub entry: Signal<In, TtEntry>,
    /// The entry that matched, for a slot from cycle 5.
    pub found: Signal<Out, TtEntry>,
    ways: [Part<BlockRam<StoredEntry, INDEX_W>>; 2],
    read: [DFF<StoredEntry>; 2],
    age: DFF<Bits<AGE_W>>,
    index: DFF<Bits<INDEX_W>>,
    check: DFF<Bits<CHECK_W>>,
    storing: DFF<TtEntry>,
    held: DFF<TtEntry>,
    writes: [DFF<Bit>; 2],
    address: Signal<Local, Bits<INDEX_W>>,
    word: Signal<Local, StoredEntry>,
    old: Signal<Local, TtEntry>,
    entries: [Signal<Local, TtEntry>; 2],
    matching: [Signal<Local, Bit>; 2],
    is_deeper: [Signal<Local, Bit>; 2],
    priorities: [Signal<Local, Bits<WIDE_DEPTH_W>>; 2],
    second: Signal<Local, Bit>,
    merged: Signal<Local, TtEntry>,
    self_check_mask: Const<INDEX_W, { (1 << SELF_CHECK_INDEX_BITS) - 1 }>,
    check_bit: Const<5, { INDEX_W as u64 }>,
    much_deeper: Const<WIDE_DEPTH_W, { 3 * PLY as u64 }>,
    no_spot: NoSpot,
    empty: Zero<TtEntry>,
}

impl TranspositionTable {
    pub fn new() -> Self {
        let ways = std::array::from_fn(|_| part(BlockRam::default().dense()));
        Self { ways, ..Self::default() }
    }
}

impl Logic for TranspositionTable {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, age, index, check, storing, held);
        if self.table_control.val().ages {
            self.age.d.next = self.age.q.val() + 1;
        }
        self.address.next = self.key.val().get_bits::<INDEX_W>(0);
        if self.self_check.val() {
            self.address.next = self.address.val() & self.self_check_mask.val();
        }
        if self.cycle.val() == 3 {
            self.index.d.next = self.address.val();
            self.check.d.next = self.key.val().get_bits::<CHECK_W>(self.check_bit.val().index());
            self.storing.d.next = self.entry.val();
        }

        // Find the way that matches, or else the one to replace.
        for way in 0..2 {
            connect!(self => ways[way], read[way]: clock);
            self.ways[way].read_address.next = self.address.val();
            self.read[way].d.next = self.ways[way].read_data.val();
            self.word.next = self.read[way].q.val();
            self.old.next = self.word.val().entry;
            self.entries[way].next = self.old.val();
            self.matching[way].next = (self.word.val().check == self.check.q.val())
                && (self.old.val().lower_bound || self.old.val().upper_bound);
            self.is_deeper[way].next = (bit_cast::<WIDE_DEPTH_W, _>(self.old.val().depth)
                > (bit_cast::<WIDE_DEPTH_W, _>(self.storing.q.val().depth)
                    + self.much_deeper.val()))
                && !(self.storing.q.val().lower_bound && self.storing.q.val().upper_bound);
            // An exact score is on a principal variation, and is kept before any depth.
            self.priorities[way].next = 0.into();
            if self.word.val().age == self.age.q.val() {
                self.priorities[way].next = bit_cast::<WIDE_DEPTH_W, _>(self.old.val().depth)
                    .replace_bit(8, self.old.val().lower_bound && self.old.val().upper_bound);
            }
        }
        self.second.next = !self.matching[0].val()
            && (self.matching[1].val() || (self.priorities[0].val() > self.priorities[1].val()));
        if self.cycle.val() == 0 {
            self.held.d.next = self.empty.val();
            self.held.d.next.spot = self.no_spot.val();
            if self.matching[0].val() {
                self.held.d.next = self.entries[0].val();
            } else if self.matching[1].val() {
                self.held.d.next = self.entries[1].val();
            }
        }
        self.found.next = self.held.q.val();

        // An entry with no move keeps the old one's.
        self.merged.next = self.storing.q.val();
        if self.storing.q.val().spot == self.no_spot.val() {
            connect!(held.q.val() => merged.next: spot, four);
        }
        if self.table_control.val().erases {
            self.merged.next = self.empty.val();
        }
        self.word.next.entry = self.merged.val();
        self.word.next.check = self.check.q.val();
        self.word.next.age = self.age.q.val();
        for way in 0..2 {
            self.writes[way].clock.next = self.clock.val();
            self.writes[way].d.next = (self.cycle.val() == 0)
                && (self.storing.q.val().lower_bound || self.storing.q.val().upper_bound)
                && (self.second.val() == (way == 1))
                && !(self.matching[way].val() && self.is_deeper[way].val());
            self.ways[way].write_enable.next =
                self.writes[way].q.val() || self.table_control.val().erases;
            self.ways[way].write_address.next = self.index.q.val();
            if self.table_control.val().erases {
                self.ways[way].write_address.next = self.table_control.val().index;
            }
            self.ways[way].write_data.next = self.word.val();
        }
    }
}
