//! The rounds that find the best move.

use rust_hdl::prelude::*;

use super::words::Candidate;
use crate::accelerator::given::{Fixed, fixed};

/// The first round: the better of two moves that may each be barred. `first` wins a tie.
/// Registered.
#[derive(LogicBlock, Default)]
pub struct Duel {
    pub clock: Signal<In, Clock>,
    pub first: Signal<In, Candidate>,
    pub first_passes: Signal<In, Bit>,
    pub second: Signal<In, Candidate>,
    pub second_passes: Signal<In, Bit>,
    pub winner: Signal<Out, Candidate>,
    held: DFF<Candidate>,
}

impl Logic for Duel {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        if self.second_passes.val()
            && (!self.first_passes.val()
                || (self.first.val().get_bits::<7>(9) < self.second.val().get_bits::<7>(9)))
        {
            self.held.d.next = self.second.val();
        } else if self.first_passes.val() {
            self.held.d.next = self.first.val();
        } else {
            self.held.d.next = self.first.val() & 0x1ff;
        }
        self.winner.next = self.held.q.val();
    }
}

/// Up to three rounds, judged on the top `KEY` bits; the earlier entrant wins a tie. Spare places
/// go last and hold zero, and synthesis removes their rounds. Combinational.
#[derive(LogicBlock, Default)]
pub struct Knockout<const KEY: usize> {
    pub entrants: [Signal<In, Candidate>; 8],
    pub winner: Signal<Out, Candidate>,
    /// The entrants, then the winner of each pair before it.
    places: [Signal<Local, Candidate>; 15],
    low_bit: Fixed<Bits<4>>,
}

impl<const KEY: usize> Knockout<KEY> {
    pub fn new() -> Self {
        Self { low_bit: fixed((16 - KEY).to_bits()), ..Self::default() }
    }
}

impl<const KEY: usize> Logic for Knockout<KEY> {
    #[hdl_gen]
    fn update(&mut self) {
        for e in 0..8 {
            self.places[e].next = self.entrants[e].val();
        }
        for pair in 0..7 {
            if self.places[2 * pair].val().get_bits::<KEY>(self.low_bit.val().index())
                < self.places[2 * pair + 1].val().get_bits::<KEY>(self.low_bit.val().index())
            {
                self.places[8 + pair].next = self.places[2 * pair + 1].val();
            } else {
                self.places[8 + pair].next = self.places[2 * pair].val();
            }
        }
        self.winner.next = self.places[14].val();
    }
}
