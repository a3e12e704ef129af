//! The stones, and the four lines through a point. Cycle 0 of a step.

use rust_hdl::prelude::*;

use super::layout::SIDE;

/// One bit for each point: whether it is open to one colour, being empty or its own.
///
/// A point that is open to neither colour is a wall, which is also what shifts bring in. The
/// diagonals wrap round the board, but only through column 15, which is always a wall.
#[derive(LogicBlock, Default)]
pub struct Plane {
    pub clock: Signal<In, Clock>,
    pub spot: Signal<In, Bits<8>>,
    /// Stores `open` at `spot` and cuts new `lines`.
    pub write: Signal<In, Bit>,
    pub open: Signal<In, Bit>,
    /// Row, column, rising and falling line, with the written point in bit 10. Registered.
    pub lines: [Signal<Out, Bits<21>>; 4],
    /// The stored bit at `spot`, in the same cycle.
    pub was_open: Signal<Out, Bit>,
    rows: [DFF<Bits<15>>; SIDE],
    held: [DFF<Bits<21>>; 4],
    row: Signal<Local, Bits<4>>,
    column: Signal<Local, Bits<4>>,
    rising: Signal<Local, Bits<4>>,
    falling: Signal<Local, Bits<4>>,
    column_bit: Signal<Local, Bits<15>>,
    stored: Signal<Local, Bits<15>>,
    twice: Signal<Local, Bits<32>>,
    skewed: Signal<Local, Bits<16>>,
    whole: [Signal<Local, Bits<32>>; 4],
    centred: Signal<Local, Bits<32>>,
}

impl Logic for Plane {
    #[hdl_gen]
    fn update(&mut self) {
        self.row.next = self.spot.val().get_bits::<4>(4);
        self.column.next = self.spot.val().get_bits::<4>(0);
        self.rising.next = self.column.val() - self.row.val();
        self.falling.next = self.column.val() + self.row.val();
        self.column_bit.next = bits::<15>(1) << self.column.val();

        for d in 0..4 {
            self.whole[d].next = 0.into();
        }
        for r in 0..SIDE {
            self.stored.next = self.rows[r].q.val();
            self.rows[r].clock.next = self.clock.val();
            self.rows[r].d.next = self.stored.val();
            if self.row.val().index() == r {
                self.whole[0].next = bit_cast::<32, 15>(self.stored.val());
                if self.write.val() && self.open.val() {
                    self.rows[r].d.next = self.stored.val() | self.column_bit.val();
                } else if self.write.val() {
                    self.rows[r].d.next = self.stored.val() & !self.column_bit.val();
                }
            }

            // Each row gives one bit to each of the other lines. Skewing the row by its number is
            // only wiring, and lets all rows share one selector.
            self.twice.next = bit_cast::<32, 15>(self.stored.val());
            self.twice.next = self.twice.val() | (self.twice.val() << 16);
            self.skewed.next = self.twice.val().get_bits::<16>(0);
            self.whole[1].next = self.whole[1]
                .val()
                .replace_bit(r, self.skewed.val().get_bit(self.column.val().index()));
            self.skewed.next = self.twice.val().get_bits::<16>(r);
            self.whole[2].next = self.whole[2]
                .val()
                .replace_bit(r, self.skewed.val().get_bit(self.rising.val().index()));
            self.skewed.next = self.twice.val().get_bits::<16>(16 - r);
            self.whole[3].next = self.whole[3]
                .val()
                .replace_bit(r, self.skewed.val().get_bit(self.falling.val().index()));
        }

        self.was_open.next = false;
        for d in 0..4 {
            if d == 0 {
                self.centred.next = (self.whole[d].val() << 10) >> self.column.val();
                self.was_open.next = self.centred.val().get_bit(10);
            } else {
                self.centred.next = (self.whole[d].val() << 10) >> self.row.val();
            }
            self.centred.next = self.centred.val().replace_bit(10, self.open.val());
            self.held[d].clock.next = self.clock.val();
            self.held[d].d.next = self.held[d].q.val();
            if self.write.val() {
                self.held[d].d.next = self.centred.val().get_bits::<21>(0);
            }
            self.lines[d].next = self.held[d].q.val();
        }
    }
}
