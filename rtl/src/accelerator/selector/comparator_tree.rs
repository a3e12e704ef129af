//! The comparator tree: the best move of all the score banks.

use super::max_of_four::MaxOfFour;
use super::types::Candidate;
use crate::accelerator::prelude::*;

/// Cycles from a quarter's candidates to the last stage, which also has the best of the earlier
/// quarters.
pub const TREE_LATENCY: usize = 3;

/// Takes a quarter of the board a cycle. It holds the winner for a slot, from five cycles after the
/// last quarter.
#[derive(LogicBlock, Default)]
pub struct ComparatorTree {
    pub clock: Signal<In, Clock>,
    pub quarter: Signal<In, Bits<CYCLE_W>>,
    /// By bank: each row's score, and whether its move makes a four.
    pub scores: [Signal<In, Bits<ROW_SCORES_W>>; BANKS],
    pub fours: [Signal<In, Bits<BANK_ROWS>>; BANKS],
    /// One more for the last stage, [`TREE_LATENCY`] cycles after the others.
    pub late_candidate: Signal<In, Candidate>,
    pub best: Signal<Out, Move>,
    /// `best` has a score.
    pub found: Signal<Out, Bit>,
    /// Each takes four neighbours in `candidates`, and its winner has a later index there.
    maxima: [MaxOfFour<0>; 24],
    last_max_of_four: MaxOfFour<1>,
    last_quarter: Delay<Bits<CYCLE_W>, TREE_LATENCY>,
    ended: DFF<Bit>,
    held: DFF<Move>,
    held_found: DFF<Bit>,
    /// 68 for the first stage, 20 for the second and 8 for the third.
    candidates: Array<Signal<Local, Candidate>, 96>,
    candidate: Signal<Local, Candidate>,
    last_candidates: [Signal<Local, Candidate>; 2],
    address: Signal<Local, Bits<SPOT_W>>,
    none: Zero<Candidate>,
}

impl Logic for ComparatorTree {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, last_max_of_four, last_quarter, ended);
        dff_setup!(self, clock, held, held_found);
        for index in 0..96 {
            self.candidates[index].next = self.none.val();
        }
        // All have the same quarter, which is left out until the last stage.
        for row in 0..BANK_ROWS {
            for b in 0..BANKS {
                self.candidate.next.score = self.scores[b].val().get_bits::<MOVE_SCORE_W>(7 * row);
                self.candidate.next.four = self.fours[b].val().get_bit(row);
                self.candidate.next.address = (4 * row).to_bits();
                self.candidate.next.bank = b.to_bits();
                self.candidates[11 * row + b].next = self.candidate.val();
            }
        }
        for h in 0..17 {
            self.candidates[68 + h].next = self.maxima[h].winner.val();
        }
        for h in 0..5 {
            self.candidates[88 + h].next = self.maxima[17 + h].winner.val();
        }
        for h in 0..24 {
            self.maxima[h].clock.next = self.clock.val();
            self.maxima[h].a.next = self.candidates[4 * h].val();
            self.maxima[h].b.next = self.candidates[4 * h + 1].val();
            self.maxima[h].c.next = self.candidates[4 * h + 2].val();
            self.maxima[h].d.next = self.candidates[4 * h + 3].val();
        }

        // The last stage keeps a running maximum over the four quarters.
        self.last_quarter.early.next = self.quarter.val();
        for h in 0..2 {
            self.candidate.next = self.maxima[22 + h].winner.val();
            self.candidate.next.address = self.candidate.val().address
                | bit_cast::<BANK_ADDRESS_W, _>(self.last_quarter.late.val());
            self.last_candidates[h].next = self.candidate.val();
        }
        self.last_max_of_four.a.next = self.last_candidates[0].val();
        self.last_max_of_four.b.next = self.last_candidates[1].val();
        self.last_max_of_four.c.next = self.late_candidate.val();
        self.last_max_of_four.d.next = self.last_max_of_four.winner.val();
        if self.last_quarter.late.val() == 0 {
            self.last_max_of_four.d.next = self.none.val();
        }

        self.ended.d.next = self.last_quarter.late.val() == 3;
        self.address.next = bit_cast::<SPOT_W, _>(self.last_max_of_four.winner.val().address);
        if self.ended.q.val() {
            connect!(last_max_of_four.winner.val() => held.d.next: score, four);
            // Eleven times the address, plus the bank.
            self.held.d.next.spot = ((self.address.val() << 3) + (self.address.val() << 1))
                + (self.address.val()
                    + bit_cast::<SPOT_W, _>(self.last_max_of_four.winner.val().bank));
            self.held_found.d.next = self.last_max_of_four.winner.val().score.any();
        }
        self.best.next = self.held.q.val();
        self.found.next = self.held_found.q.val();
    }
}
