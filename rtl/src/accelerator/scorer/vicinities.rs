//! The policy's table of vicinities: a weight for each arrangement of the three points to either
//! side of a point.

use std::array::from_fn;

use gomoku_engine::{Occupant, Vicinity};
use gomoku_registers::accelerator::DIAGONAL_VICINITIES;

use crate::accelerator::types::TableWrite;
use crate::accelerator::widths::*;
use crate::constant::{Part, part};
use crate::memory::{DualRam, LogicRom};
use crate::prelude::*;

const _: () = assert!(DIAGONAL_VICINITIES == 1 << 10, "an address's top bit is `diagonal`");

/// The weights of two neighbouring points, which share a memory, three cycles after their stones.
#[derive(LogicBlock, Default)]
pub struct Vicinities {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    /// The points open to each colour. The two are in bits 3 and 4.
    pub black: Signal<In, Bits<8>>,
    pub white: Signal<In, Bits<8>>,
    /// A cycle after those.
    pub diagonal: Signal<In, Bit>,
    /// For each point, a word of `VICINITIES`.
    pub weights: Signal<Out, Bits<20>>,
    /// [`Vicinity::side`] of the three points below each, and of the three above.
    below: [Part<LogicRom<Bits<6>, 6>>; 2],
    above: [Part<LogicRom<Bits<6>, 6>>; 2],
    /// Mirror images are one vicinity, so only the greater and the lesser side matter.
    greater: [DFF<Bits<6>>; 2],
    lesser: [DFF<Bits<6>>; 2],
    /// n(n + 1) / 2 of the greater side, which numbers the unordered pairs.
    triangles: [Part<LogicRom<Bits<10>, 6>>; 2],
    memory: DualRam<Bits<10>, 11>,
    read: [DFF<Bits<10>>; 2],
    cells: [Signal<Local, Bits<3>>; 2],
    sides: [Signal<Local, Bits<6>>; 2],
    low: Signal<Local, Bits<6>>,
    pair: Signal<Local, Bits<10>>,
}

impl Vicinities {
    pub fn new() -> Self {
        let sides = |outwards: [usize; 3]| {
            let occupant = |cells: usize, at: usize| {
                let open = (cells >> at & 1) + 2 * (cells >> (at + 3) & 1);
                [Occupant::Edge, Occupant::Own, Occupant::Foe, Occupant::Empty][open]
            };
            let side = |cells| Vicinity::side(outwards.map(|at| occupant(cells, at))).to_bits();
            part(LogicRom::new((0..64).map(side)))
        };
        let triangle = |side: usize| (side * (side + 1) / 2).to_bits();
        Self {
            below: from_fn(|_| sides([2, 1, 0])),
            above: from_fn(|_| sides([0, 1, 2])),
            triangles: from_fn(|_| part(LogicRom::new((0..Vicinity::SIDES).map(triangle)))),
            ..Self::default()
        }
    }
}

impl Logic for Vicinities {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory);
        for p in 0..2 {
            for side in 0..2 {
                self.cells[0].next = self.black.val().get_bits::<3>(p + 4 * side);
                self.cells[1].next = self.white.val().get_bits::<3>(p + 4 * side);
                self.sides[side].next = bit_cast::<6, 3>(self.cells[0].val())
                    | (bit_cast::<6, 3>(self.cells[1].val()) << 3);
            }
            self.below[p].address.next = self.sides[0].val();
            self.above[p].address.next = self.sides[1].val();
            self.greater[p].clock.next = self.clock.val();
            self.lesser[p].clock.next = self.clock.val();
            self.greater[p].d.next = self.above[p].data.val();
            self.lesser[p].d.next = self.below[p].data.val();
            if self.below[p].data.val() > self.above[p].data.val() {
                self.greater[p].d.next = self.below[p].data.val();
                self.lesser[p].d.next = self.above[p].data.val();
            }

            self.triangles[p].address.next = self.greater[p].q.val();
            self.low.next = self.lesser[p].q.val();
            self.pair.next = self.triangles[p].data.val() + bit_cast::<10, 6>(self.low.val());
            self.memory.address[p].next =
                bit_cast::<11, 10>(self.pair.val()).replace_bit(10, self.diagonal.val());
            self.memory.write_enable[p].next = false;
            self.memory.write_data[p].next = bit_cast::<10, BUS_W>(self.table_write.val().data);
            self.read[p].clock.next = self.clock.val();
            self.read[p].d.next = self.memory.read_data[p].val();
        }
        if self.table_write.val().vicinities {
            self.memory.address[0].next = self.table_write.val().address;
            self.memory.write_enable[0].next = true;
        }
        self.weights.next = bit_cast::<20, 10>(self.read[0].q.val())
            | (bit_cast::<20, 10>(self.read[1].q.val()) << 10);
    }
}
