//! The policy's table of vicinities: a weight for each arrangement of the three points to either
//! side of a point.

use std::array::from_fn;

use gomoku_engine::{Occupant, Vicinity};
use gomoku_registers::accelerator::DIAGONAL_VICINITIES;

use crate::accelerator::prelude::*;

/// The points to either side that a vicinity has.
const REACH: usize = 3;
/// The number of one side, and of an unordered pair of sides.
const SIDE_W: usize = 2 * REACH;
const SIDES_W: usize = DIAGONAL_VICINITIES.ilog2() as usize;
/// The points that two neighbours' vicinities cover, and the two's weights.
pub const PAIR_POINTS_W: usize = 2 + 2 * REACH;
pub const VICINITY_PAIR_W: usize = 2 * VICINITY_W;

const _: () = assert!(SIDES_W + 1 == TABLE_ADDRESS_W, "an address's top bit is `diagonal`");

/// The weights of two neighbouring points, which share a memory, three cycles after their stones.
#[derive(LogicBlock, Default)]
pub struct Vicinities {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    /// The points open to each colour. The two are in bits 3 and 4.
    pub black: Signal<In, Bits<PAIR_POINTS_W>>,
    pub white: Signal<In, Bits<PAIR_POINTS_W>>,
    /// A cycle after those.
    pub diagonal: Signal<In, Bit>,
    /// For each point, a word of `VICINITIES`.
    pub weights: Signal<Out, Bits<VICINITY_PAIR_W>>,
    /// [`Vicinity::side`] of the three points below each, and of the three above.
    below: [Part<LogicRom<Bits<SIDE_W>, SIDE_W>>; 2],
    above: [Part<LogicRom<Bits<SIDE_W>, SIDE_W>>; 2],
    /// Mirror images are one vicinity, so only the greater and the lesser side matter.
    greater: [DFF<Bits<SIDE_W>>; 2],
    lesser: [DFF<Bits<SIDE_W>>; 2],
    /// n(n + 1) / 2 of the greater side, which numbers the unordered pairs.
    triangles: [Part<LogicRom<Bits<SIDES_W>, SIDE_W>>; 2],
    memory: DualRam<Bits<VICINITY_W>, TABLE_ADDRESS_W>,
    read: [DFF<Bits<VICINITY_W>>; 2],
    cells: [Signal<Local, Bits<REACH>>; 2],
    sides: [Signal<Local, Bits<SIDE_W>>; 2],
    low: Signal<Local, Bits<SIDE_W>>,
    pair: Signal<Local, Bits<SIDES_W>>,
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
                self.cells[0].next = self.black.val().get_bits::<REACH>(p + 4 * side);
                self.cells[1].next = self.white.val().get_bits::<REACH>(p + 4 * side);
                self.sides[side].next = bit_cast::<SIDE_W, _>(self.cells[0].val())
                    | (bit_cast::<SIDE_W, _>(self.cells[1].val()) << 3);
            }
            self.below[p].address.next = self.sides[0].val();
            self.above[p].address.next = self.sides[1].val();
            connect!(self => greater[p], lesser[p]: clock);
            self.greater[p].d.next = self.above[p].data.val();
            self.lesser[p].d.next = self.below[p].data.val();
            if self.below[p].data.val() > self.above[p].data.val() {
                self.greater[p].d.next = self.below[p].data.val();
                self.lesser[p].d.next = self.above[p].data.val();
            }

            self.triangles[p].address.next = self.greater[p].q.val();
            self.low.next = self.lesser[p].q.val();
            self.pair.next = self.triangles[p].data.val() + bit_cast::<SIDES_W, _>(self.low.val());
            self.memory.address[p].next = bit_cast::<TABLE_ADDRESS_W, _>(self.pair.val())
                .replace_bit(10, self.diagonal.val());
            self.memory.write_enable[p].next = false;
            self.memory.write_data[p].next = bit_cast::<VICINITY_W, _>(self.table_write.val().data);
            self.read[p].clock.next = self.clock.val();
            self.read[p].d.next = self.memory.read_data[p].val();
        }
        if self.table_write.val().vicinities {
            self.memory.address[0].next = self.table_write.val().address;
            self.memory.write_enable[0].next = true;
        }
        self.weights.next = bit_cast::<VICINITY_PAIR_W, _>(self.read[0].q.val())
            | (bit_cast::<VICINITY_PAIR_W, _>(self.read[1].q.val()) << 10);
    }
}
