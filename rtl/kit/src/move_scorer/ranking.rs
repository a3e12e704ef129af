//! An insertion sort, of one move a cycle.

use gomoku_rtl::prelude::*;

use super::{Move, RANK_BITS, RANKS};

/// Keeps the eight best moves that it is offered. Of equal scores the earlier offer stays ahead, so a
/// score of 0 never enters. An empty rank is all zeros.
#[derive(LogicBlock, Default)]
pub struct Ranking {
    pub clock: Signal<In, Clock>,
    /// Empties every rank at the clock's edge, whatever is offered.
    pub clear: Signal<In, Bit>,
    /// It takes its rank at the clock's edge.
    pub offer: Signal<In, Move>,
    /// 0 is the best.
    pub rank: Signal<In, Bits<RANK_BITS>>,
    /// The move of that rank, in the same cycle.
    pub ranked: Signal<Out, Move>,
    moves: [DFF<Move>; RANKS],
    /// The offer, or the move that it has pushed down from the rank above.
    incoming: Signal<Local, Move>,
    held: Signal<Local, Move>,
    none: Zero<Move>,
}

impl Logic for Ranking {
    #[hdl_gen]
    fn update(&mut self) {
        self.ranked.next = self.none.val();
        for i in 0..RANKS {
            self.moves[i].clock.next = self.clock.val();
            self.moves[i].d.next = self.moves[i].q.val();
            if self.rank.val().index() == i {
                self.ranked.next = self.moves[i].q.val();
            }
        }
        self.incoming.next = self.offer.val();
        self.held.next = self.none.val();
        if self.clear.val() {
            for i in 0..RANKS {
                self.moves[i].d.next = self.none.val();
            }
        } else if self.offer.val().score != 0 {
            for i in 0..RANKS {
                self.held.next = self.moves[i].q.val();
                if self.offer.val().score > self.held.val().score {
                    self.moves[i].d.next = self.incoming.val();
                    self.incoming.next = self.held.val();
                }
            }
        }
    }
}
