//! The best of four moves.

use super::words::Entrant;
use crate::constant::Const;
use crate::prelude::*;

/// The winner comes a cycle later. With `BY_SPOT` 1 the higher spot wins a tie; with 0 the later
/// entrant does, which is cheaper, and the same if they enter in the order of their spots.
#[derive(LogicBlock, Default)]
pub struct Heat<const BY_SPOT: u64> {
    pub clock: Signal<In, Clock>,
    pub a: Signal<In, Entrant>,
    pub b: Signal<In, Entrant>,
    pub c: Signal<In, Entrant>,
    pub d: Signal<In, Entrant>,
    pub winner: Signal<Out, Entrant>,
    held: DFF<Entrant>,
    /// The four, then the winners of the pairs, then theirs.
    field: [Signal<Local, Entrant>; 7],
    entrant: Signal<Local, Entrant>,
    ranks: [Signal<Local, Bits<16>>; 2],
    by_spot: Const<1, BY_SPOT>,
}

impl<const BY_SPOT: u64> Logic for Heat<BY_SPOT> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.field[0].next = self.a.val();
        self.field[1].next = self.b.val();
        self.field[2].next = self.c.val();
        self.field[3].next = self.d.val();
        for duel in 0..3 {
            for side in 0..2 {
                self.entrant.next = self.field[2 * duel + side].val();
                self.ranks[side].next = bit_cast::<16, 7>(self.entrant.val().score);
                if self.by_spot.val().any() {
                    self.ranks[side].next = (self.ranks[side].val() << 9)
                        | (bit_cast::<16, 5>(self.entrant.val().address) << 4)
                        | bit_cast::<16, 4>(self.entrant.val().bank);
                }
            }
            self.field[4 + duel].next = self.field[2 * duel + 1].val();
            if self.ranks[0].val() > self.ranks[1].val() {
                self.field[4 + duel].next = self.field[2 * duel].val();
            }
        }
        self.held.d.next = self.field[6].val();
        self.winner.next = self.held.q.val();
    }
}
