//! The maximum of four candidates, by three comparators.

use super::types::Candidate;
use crate::accelerator::prelude::*;

const RANK_W: usize = MOVE_SCORE_W + BANK_ADDRESS_W + BANK_W;

/// The winner comes a cycle later. With `BY_SPOT` 1 the higher spot wins a tie; with 0 the later
/// input does, which is cheaper, and the same if the inputs are sorted by spot.
#[derive(LogicBlock, Default)]
pub struct MaxOfFour<const BY_SPOT: u64> {
    pub clock: Signal<In, Clock>,
    pub a: Signal<In, Candidate>,
    pub b: Signal<In, Candidate>,
    pub c: Signal<In, Candidate>,
    pub d: Signal<In, Candidate>,
    pub winner: Signal<Out, Candidate>,
    held: DFF<Candidate>,
    /// The four inputs, then the winners of the two pairs, then their winner.
    candidates: [Signal<Local, Candidate>; 7],
    candidate: Signal<Local, Candidate>,
    ranks: [Signal<Local, Bits<RANK_W>>; 2],
    by_spot: Const<1, BY_SPOT>,
}

impl<const BY_SPOT: u64> Logic for MaxOfFour<BY_SPOT> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.candidates[0].next = self.a.val();
        self.candidates[1].next = self.b.val();
        self.candidates[2].next = self.c.val();
        self.candidates[3].next = self.d.val();
        for pair in 0..3 {
            for side in 0..2 {
                self.candidate.next = self.candidates[2 * pair + side].val();
                self.ranks[side].next = bit_cast::<RANK_W, _>(self.candidate.val().score);
                if self.by_spot.val().any() {
                    self.ranks[side].next = (self.ranks[side].val() << 9)
                        | (bit_cast::<RANK_W, _>(self.candidate.val().address) << 4)
                        | bit_cast::<RANK_W, _>(self.candidate.val().bank);
                }
            }
            self.candidates[4 + pair].next = self.candidates[2 * pair + 1].val();
            if self.ranks[0].val() > self.ranks[1].val() {
                self.candidates[4 + pair].next = self.candidates[2 * pair].val();
            }
        }
        self.held.d.next = self.candidates[6].val();
        self.winner.next = self.held.q.val();
    }
}
