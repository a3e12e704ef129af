//! The hash table, which all contexts share.

use gomoku_engine::PLY;
use gomoku_engine::unit_parameters::{AGE_BITS, SELF_CHECK_INDEX_BITS};

use super::keys::{CHECK, INDEX, KEY};
use super::words::Entry;
use crate::accelerator::constants::NoSpot;
use crate::constant::{Const, Part, Zero, part};
use crate::memory::BlockRam;
use crate::prelude::*;

const AGE: usize = AGE_BITS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Word {
    entry: Entry,
    check: Bits<CHECK>,
    age: Bits<AGE>,
}

/// What the register page asks of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Upkeep {
    /// Empties both entries at `index`.
    pub erases: Bit,
    pub index: Bits<INDEX>,
    /// A new decision begins.
    pub ages: Bit,
}

/// The engine's `unit::Table`. Every order looks its position up, and may then store it.
///
/// | Cycle of the order | |
/// |---|---|
/// | 2 | read both entries |
/// | 4 | compare them with the key, and with each other |
/// | 5 | write one, in time for the next order's read |
#[derive(LogicBlock, Default)]
pub struct Hash {
    pub clock: Signal<In, Clock>,
    pub upkeep: Signal<In, Upkeep>,
    pub cornered: Signal<In, Bit>,
    pub cycle: Signal<In, Bits<2>>,
    /// In cycles 2 and 3.
    pub key: Signal<In, Bits<KEY>>,
    /// In cycle 3. An empty entry stores nothing.
    pub entry: Signal<In, Entry>,
    /// For a slot, from cycle 5.
    pub found: Signal<Out, Entry>,
    ways: [Part<BlockRam<Word, INDEX>>; 2],
    read: [DFF<Word>; 2],
    age: DFF<Bits<AGE>>,
    index: DFF<Bits<INDEX>>,
    check: DFF<Bits<CHECK>>,
    storing: DFF<Entry>,
    held: DFF<Entry>,
    writes: [DFF<Bit>; 2],
    address: Signal<Local, Bits<INDEX>>,
    word: Signal<Local, Word>,
    old: Signal<Local, Entry>,
    entries: [Signal<Local, Entry>; 2],
    matching: [Signal<Local, Bit>; 2],
    outranks: [Signal<Local, Bit>; 2],
    worths: [Signal<Local, Bits<9>>; 2],
    second: Signal<Local, Bit>,
    merged: Signal<Local, Entry>,
    corner: Const<INDEX, { (1 << SELF_CHECK_INDEX_BITS) - 1 }>,
    check_bit: Const<5, { INDEX as u64 }>,
    much_deeper: Const<9, { 3 * PLY as u64 }>,
    no_spot: NoSpot,
    empty: Zero<Entry>,
}

impl Hash {
    pub fn new() -> Self {
        let ways = std::array::from_fn(|_| part(BlockRam::default().dense()));
        Self { ways, ..Self::default() }
    }
}

impl Logic for Hash {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, age, index, check, storing, held);
        if self.upkeep.val().ages {
            self.age.d.next = self.age.q.val() + 1;
        }
        self.address.next = self.key.val().get_bits::<INDEX>(0);
        if self.cornered.val() {
            self.address.next = self.address.val() & self.corner.val();
        }
        if self.cycle.val() == 3 {
            self.index.d.next = self.address.val();
            self.check.d.next = self.key.val().get_bits::<CHECK>(self.check_bit.val().index());
            self.storing.d.next = self.entry.val();
        }

        for way in 0..2 {
            self.ways[way].clock.next = self.clock.val();
            self.ways[way].read_address.next = self.address.val();
            self.read[way].clock.next = self.clock.val();
            self.read[way].d.next = self.ways[way].read_data.val();
            self.word.next = self.read[way].q.val();
            self.old.next = self.word.val().entry;
            self.entries[way].next = self.old.val();
            self.matching[way].next = (self.word.val().check == self.check.q.val())
                && (self.old.val().at_least || self.old.val().at_most);
            self.outranks[way].next = (bit_cast::<9, 8>(self.old.val().depth)
                > (bit_cast::<9, 8>(self.storing.q.val().depth) + self.much_deeper.val()))
                && !(self.storing.q.val().at_least && self.storing.q.val().at_most);
            // An exact score is on a principal variation, and is kept before any depth.
            self.worths[way].next = 0.into();
            if self.word.val().age == self.age.q.val() {
                self.worths[way].next = bit_cast::<9, 8>(self.old.val().depth)
                    .replace_bit(8, self.old.val().at_least && self.old.val().at_most);
            }
        }
        self.second.next = !self.matching[0].val()
            && (self.matching[1].val() || (self.worths[0].val() > self.worths[1].val()));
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

        self.merged.next = self.storing.q.val();
        if self.storing.q.val().spot == self.no_spot.val() {
            self.merged.next.spot = self.held.q.val().spot;
            self.merged.next.four = self.held.q.val().four;
        }
        if self.upkeep.val().erases {
            self.merged.next = self.empty.val();
        }
        self.word.next.entry = self.merged.val();
        self.word.next.check = self.check.q.val();
        self.word.next.age = self.age.q.val();
        for way in 0..2 {
            self.writes[way].clock.next = self.clock.val();
            self.writes[way].d.next = (self.cycle.val() == 0)
                && (self.storing.q.val().at_least || self.storing.q.val().at_most)
                && (self.second.val() == (way == 1))
                && !(self.matching[way].val() && self.outranks[way].val());
            self.ways[way].write_enable.next = self.writes[way].q.val() || self.upkeep.val().erases;
            self.ways[way].write_address.next = self.index.q.val();
            if self.upkeep.val().erases {
                self.ways[way].write_address.next = self.upkeep.val().index;
            }
            self.ways[way].write_data.next = self.word.val();
        }
    }
}
