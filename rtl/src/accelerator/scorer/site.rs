//! The registers of one point.

use rust_hdl::prelude::*;

use super::words::{Candidate, Mark, Sieve};
use crate::accelerator::given::{Fixed, fixed};

/// One point's threats and move scores, and its own verdict on a [`Sieve`].
///
/// Threats arrive a cycle before scores, as they need no weights. The mark repeats the force, so
/// that all that selection reads changes in the same cycle.
#[derive(LogicBlock, Default)]
pub struct Site {
    pub clock: Signal<In, Clock>,
    /// The address that `new_threats` are for.
    pub threats_address: Signal<In, Bits<4>>,
    /// Black's five bits, then white's.
    pub new_threats: Signal<In, Bits<10>>,
    pub mark_address: Signal<In, Bits<4>>,
    pub new_mark: Signal<In, Mark>,
    pub sieve: Signal<In, Sieve>,
    pub threats: Signal<Out, Bits<10>>,
    /// Where black makes five here, a bit for the column and one for the row; then white's.
    pub fives: Signal<Out, Bits<60>>,
    pub candidate: Signal<Out, Candidate>,
    /// The candidate passes the sieve.
    pub passes: Signal<Out, Bit>,
    held_threats: DFF<Bits<10>>,
    mark: DFF<Mark>,
    score: Signal<Local, Bits<7>>,
    four: Signal<Local, Bits<1>>,
    forces: [Signal<Local, Bits<4>>; 2],
    lanes: [Signal<Local, Bits<16>>; 5],
    rank: Signal<Local, Bits<8>>,
    address: Fixed<Bits<4>>,
    row: Fixed<Bits<4>>,
    column: Fixed<Bits<4>>,
    spot: Fixed<Candidate>,
    place: Fixed<Bits<60>>,
}

impl Site {
    pub fn new((column, row): (usize, usize)) -> Self {
        Self {
            address: fixed((row + 1).to_bits()),
            row: fixed(row.to_bits()),
            column: fixed(column.to_bits()),
            spot: fixed(((row * 16 + column) << 1).to_bits()),
            place: fixed(bits(1 << column | 1 << (15 + row))),
            ..Self::default()
        }
    }
}

impl Logic for Site {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held_threats, mark);
        if self.threats_address.val() == self.address.val() {
            self.held_threats.d.next = self.new_threats.val();
        }
        if self.mark_address.val() == self.address.val() {
            self.mark.d.next = self.new_mark.val();
        }

        self.threats.next = self.held_threats.q.val();
        self.fives.next = 0.into();
        if self.held_threats.q.val().get_bit(0) {
            self.fives.next = self.place.val();
        }
        if self.held_threats.q.val().get_bit(5) {
            self.fives.next = self.fives.val() | (self.place.val() << 30);
        }

        if self.sieve.val().white {
            self.score.next = self.mark.q.val().white_score;
            self.four.next = self.mark.q.val().white_force.any().into();
        } else {
            self.score.next = self.mark.q.val().black_score;
            self.four.next = self.mark.q.val().black_force.any().into();
        }
        self.candidate.next = (bit_cast::<16, 7>(self.score.val()) << 9)
            | self.spot.val()
            | bit_cast::<16, 1>(self.four.val());

        self.forces[0].next = self.sieve.val().black_forces;
        self.forces[1].next = self.sieve.val().white_forces;
        self.lanes[0].next = self.sieve.val().rows_below;
        self.lanes[1].next = self.sieve.val().after_row;
        self.lanes[2].next = self.sieve.val().columns_below;
        self.lanes[3].next = self.sieve.val().skip_row;
        self.lanes[4].next = self.sieve.val().skip_column;
        // The low bit lets an equal score through on a lower spot.
        self.rank.next = bit_cast::<8, 7>(self.sieve.val().after_score) << 1;
        if self.lanes[0].val().get_bit(self.row.val().index())
            || (self.lanes[1].val().get_bit(self.row.val().index())
                && self.lanes[2].val().get_bit(self.column.val().index()))
        {
            self.rank.next = self.rank.val() | 1;
        }
        self.passes.next = ((bit_cast::<8, 7>(self.score.val()) << 1) < self.rank.val())
            && (self.forces[0].val().get_bit(self.mark.q.val().black_force.index())
                || self.forces[1].val().get_bit(self.mark.q.val().white_force.index()))
            && !(self.lanes[3].val().get_bit(self.row.val().index())
                && self.lanes[4].val().get_bit(self.column.val().index()));
    }
}
