//! The best move on all the shelves.

use super::heat::Heat;
use super::words::Entrant;
use crate::accelerator::schedule::{BANKS, SHELF_ROWS};
use crate::accelerator::words::Move;
use crate::constant::{Array, Zero};
use crate::delay::Delay;
use crate::prelude::*;

/// Cycles from a quarter's entrants to the last heat, which also has the best of earlier quarters.
pub const ROUNDS: usize = 3;

/// Takes a quarter a cycle. It holds the winner for a slot, from five cycles after the last.
#[derive(LogicBlock, Default)]
pub struct Knockout {
    pub clock: Signal<In, Clock>,
    pub quarter: Signal<In, Bits<2>>,
    pub scores: [Signal<In, Bits<42>>; BANKS],
    pub fours: [Signal<In, Bits<6>>; BANKS],
    /// One more for the last heat, [`ROUNDS`] cycles after the others.
    pub latecomer: Signal<In, Entrant>,
    pub best: Signal<Out, Move>,
    pub found: Signal<Out, Bit>,
    /// Each heat takes four in a row of `field`, and its winner has a later index there.
    heats: [Heat<0>; 24],
    last_heat: Heat<1>,
    last_quarter: Delay<Bits<2>, ROUNDS>,
    ended: DFF<Bit>,
    held: DFF<Move>,
    held_found: DFF<Bit>,
    /// 68 entrants for the first round, 20 for the second and 8 for the third.
    field: Array<Signal<Local, Entrant>, 96>,
    entrant: Signal<Local, Entrant>,
    finalists: [Signal<Local, Entrant>; 2],
    address: Signal<Local, Bits<8>>,
    nobody: Zero<Entrant>,
}

impl Logic for Knockout {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, last_heat, last_quarter, ended);
        dff_setup!(self, clock, held, held_found);
        for index in 0..96 {
            self.field[index].next = self.nobody.val();
        }
        // All have the same quarter, which is left out until the last heat.
        for row in 0..SHELF_ROWS {
            for b in 0..BANKS {
                self.entrant.next.score = self.scores[b].val().get_bits::<7>(7 * row);
                self.entrant.next.four = self.fours[b].val().get_bit(row);
                self.entrant.next.address = (4 * row).to_bits();
                self.entrant.next.bank = b.to_bits();
                self.field[11 * row + b].next = self.entrant.val();
            }
        }
        for h in 0..17 {
            self.field[68 + h].next = self.heats[h].winner.val();
        }
        for h in 0..5 {
            self.field[88 + h].next = self.heats[17 + h].winner.val();
        }
        for h in 0..24 {
            self.heats[h].clock.next = self.clock.val();
            self.heats[h].a.next = self.field[4 * h].val();
            self.heats[h].b.next = self.field[4 * h + 1].val();
            self.heats[h].c.next = self.field[4 * h + 2].val();
            self.heats[h].d.next = self.field[4 * h + 3].val();
        }

        self.last_quarter.early.next = self.quarter.val();
        for h in 0..2 {
            self.entrant.next = self.heats[22 + h].winner.val();
            self.entrant.next.address =
                self.entrant.val().address | bit_cast::<5, 2>(self.last_quarter.late.val());
            self.finalists[h].next = self.entrant.val();
        }
        self.last_heat.a.next = self.finalists[0].val();
        self.last_heat.b.next = self.finalists[1].val();
        self.last_heat.c.next = self.latecomer.val();
        self.last_heat.d.next = self.last_heat.winner.val();
        if self.last_quarter.late.val() == 0 {
            self.last_heat.d.next = self.nobody.val();
        }

        self.ended.d.next = self.last_quarter.late.val() == 3;
        self.address.next = bit_cast::<8, 5>(self.last_heat.winner.val().address);
        if self.ended.q.val() {
            self.held.d.next.score = self.last_heat.winner.val().score;
            self.held.d.next.four = self.last_heat.winner.val().four;
            // Eleven times the address, plus the bank.
            self.held.d.next.spot = ((self.address.val() << 3) + (self.address.val() << 1))
                + (self.address.val() + bit_cast::<8, 4>(self.last_heat.winner.val().bank));
            self.held_found.d.next = self.last_heat.winner.val().score.any();
        }
        self.best.next = self.held.q.val();
        self.found.next = self.held_found.q.val();
    }
}
