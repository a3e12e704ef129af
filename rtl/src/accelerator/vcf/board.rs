//! The VCF pipeline's board: it judges a stone on all four of its lines at once.

use super::line_memory::LineMemory;
use super::offset_encoder::OffsetEncoder;
use super::types::{Effect, LineChange, LineEffect, LinePlace, NEAR_W, STAR_W};
use super::window_counter::WindowCounter;
use crate::accelerator::prelude::*;

/// Takes a point in every cycle. A diagonal that leaves the board at the top goes on at the bottom,
/// after the wall of row 15, so each direction has sixteen lines.
#[derive(LogicBlock, Default)]
pub struct Board {
    pub clock: Signal<In, Clock>,
    /// These two in cycle 0: the point whose bit may change in black's memory, and in white's.
    pub context: Signal<In, Bits<CONTEXT_W>>,
    pub spots: [Signal<In, Bits<SPOT_W>>; 2],
    /// These two in cycle 1, for the [`LineMemory`].
    pub forgets_marks: Signal<In, Bit>,
    pub will_mark: Signal<In, Bit>,
    /// These two in cycle 3: the stone's colour, and whether its six in a row do not win.
    pub white: Signal<In, Bit>,
    pub exact: Signal<In, Bit>,
    /// These two in cycle 6.
    pub effect: Signal<Out, Effect>,
    pub change: Signal<In, LineChange>,
    memories: [LineMemory; 4],
    counters: [WindowCounter; 4],
    block_encoder: OffsetEncoder,
    held: DFF<Effect>,
    row: Signal<Local, Bits<COORDINATE_W>>,
    column: Signal<Local, Bits<COORDINATE_W>>,
    place: Signal<Local, LinePlace>,
    /// By colour, then by direction.
    places: [Signal<Local, LinePlace>; 8],
    line: Signal<Local, LineEffect>,
    fives: Signal<Local, Bits<STAR_W>>,
    near_fives: Signal<Local, Bits<NEAR_W>>,
    has_five: Signal<Local, Bit>,
    has_two: Signal<Local, Bit>,
    has_three: Signal<Local, Bit>,
    total: Signal<Local, Effect>,
    nothing: Zero<Effect>,
    row_bit: Shift<ROW_BIT>,
}

impl Board {
    pub fn new() -> Self {
        Self { block_encoder: OffsetEncoder::new(), ..Self::default() }
    }
}

impl Logic for Board {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, block_encoder, held);
        for c in 0..2 {
            self.column.next = self.spots[c].val().get_bits::<COORDINATE_W>(0);
            self.row.next =
                self.spots[c].val().get_bits::<COORDINATE_W>(self.row_bit.val().index());
            self.place.next.number = self.column.val();
            self.place.next.along = self.row.val();
            self.places[4 * c + 1].next = self.place.val();
            self.place.next.number = self.row.val();
            self.place.next.along = self.column.val();
            self.places[4 * c].next = self.place.val();
            self.place.next.number = self.row.val() - self.column.val();
            self.places[4 * c + 2].next = self.place.val();
            self.place.next.number = self.row.val() + self.column.val();
            self.places[4 * c + 3].next = self.place.val();
        }
        for d in 0..4 {
            connect!(self => memories[d]: clock, context, forgets_marks, will_mark, change);
            self.memories[d].black_place.next = self.places[d].val();
            self.memories[d].white_place.next = self.places[4 + d].val();
            connect!(self => counters[d]: clock, exact);
            self.counters[d].marks.next = self.memories[d].marks.val();
            self.counters[d].open.next = self.memories[d].black.val();
            self.counters[d].open_to_foe.next = self.memories[d].white.val();
            if self.white.val() {
                self.counters[d].open.next = self.memories[d].white.val();
                self.counters[d].open_to_foe.next = self.memories[d].black.val();
            }
        }

        // Cycle 5: join the four lines.
        self.total.next = self.nothing.val();
        self.fives.next = 0.into();
        self.has_three.next = false;
        for d in 0..4 {
            self.line.next = self.counters[d].effect.val();
            self.near_fives.next = self.line.val().fives;
            self.has_five.next = false;
            self.has_two.next = false;
            for i in 0..NEAR_W {
                self.has_two.next =
                    self.has_two.val() || (self.has_five.val() && self.near_fives.val().get_bit(i));
                self.has_five.next = self.has_five.val() || self.near_fives.val().get_bit(i);
            }
            self.total.next.foul = self.total.val().foul
                || self.line.val().overline
                || (self.has_two.val() && !self.line.val().straight_four)
                || (self.has_five.val() && self.total.val().four)
                || (self.line.val().open_three && self.has_three.val());
            self.total.next.double = self.total.val().double
                || self.has_two.val()
                || (self.has_five.val() && self.total.val().four);
            self.total.next.four = self.total.val().four || self.has_five.val();
            self.has_three.next = self.has_three.val() || self.line.val().open_three;
            // Each line is shifted in from the top, so that the row ends lowest.
            self.fives.next =
                (self.fives.val() >> 8) | (bit_cast::<STAR_W, _>(self.near_fives.val()) << 24);
            self.total.next.successors = (self.total.val().successors >> 8)
                | (bit_cast::<STAR_W, _>(self.line.val().successors) << 24);
        }
        self.block_encoder.point.next = self.fives.val();
        self.total.next.has_successor = self.total.val().successors.any();
        self.held.d.next = self.total.val();
        self.effect.next = self.held.q.val();
        self.effect.next.to_block = self.block_encoder.offset.val();
    }
}
