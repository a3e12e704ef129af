//! The grades of four points of every context: one row of a shelf.

use super::gate::Gate;
use super::words::{Sieve, View};
use crate::accelerator::words::{Beat, Grade, Grading};
use crate::memory::Mlab;
use crate::prelude::*;

/// How the point being read lies to the landmarks.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Bearing {
    /// Its spot is lower than the last move's, so with an equal score it comes later.
    pub lower: Bit,
    pub skipped: Bit,
    pub hinted: Bit,
    /// The order has changed it, so its grade here is that of the position before.
    pub stale: Bit,
}

/// Reads a point a cycle, and gives its score in both selections two cycles later.
#[derive(LogicBlock, Default)]
pub struct Cubby {
    pub clock: Signal<In, Clock>,
    pub kept: Signal<In, Grading>,
    /// That grade is this row's.
    pub stores: Signal<In, Bit>,
    /// Its line stands for the quarter to read.
    pub beat: Signal<In, Beat>,
    pub bearing: Signal<In, Bearing>,
    /// A cycle later.
    pub sieve: Signal<In, Sieve>,
    /// The hint is this point, and it is vacant. With `sieve`.
    pub hint_is_vacant: Signal<Out, Bit>,
    pub next_score: Signal<Out, Bits<7>>,
    pub next_four: Signal<Out, Bit>,
    pub first_score: Signal<Out, Bits<7>>,
    pub first_four: Signal<Out, Bit>,
    /// By context and quarter.
    grades: Mlab<Grade, 5>,
    /// The mover's, then the other side's.
    views: [DFF<View>; 2],
    held: DFF<Bearing>,
    gates: [Gate; 2],
    by_colour: [Signal<Local, View>; 2],
    rank: Signal<Local, Bits<8>>,
    last_rank: Signal<Local, Bits<8>>,
}

impl Logic for Cubby {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, grades, held);
        self.grades.write_enable.next = self.stores.val();
        self.grades.write_address.next =
            (bit_cast::<5, 3>(self.kept.val().context) << 2) | (self.kept.val().address & 3);
        self.grades.write_data.next = self.kept.val().grade;
        self.grades.read_address.next = (bit_cast::<5, 3>(self.beat.val().context) << 2)
            | bit_cast::<5, 2>(self.beat.val().line);
        self.by_colour[0].next.score = self.grades.read_data.val().black_score;
        self.by_colour[0].next.own = self.grades.read_data.val().black_force;
        self.by_colour[0].next.foe = self.grades.read_data.val().white_force;
        self.by_colour[0].next.linked = self.grades.read_data.val().linked;
        self.by_colour[1].next.score = self.grades.read_data.val().white_score;
        self.by_colour[1].next.own = self.grades.read_data.val().white_force;
        self.by_colour[1].next.foe = self.grades.read_data.val().black_force;
        self.by_colour[1].next.linked = self.grades.read_data.val().linked;
        self.held.d.next = self.bearing.val();
        self.held.d.next.hinted = self.bearing.val().hinted && self.grades.read_data.val().vacant;
        for side in 0..2 {
            self.views[side].clock.next = self.clock.val();
            self.views[side].d.next = self.by_colour[side].val();
            if self.beat.val().white {
                self.views[side].d.next = self.by_colour[1 - side].val();
            }
            self.gates[side].clock.next = self.clock.val();
            self.gates[side].view.next = self.views[side].q.val();
        }

        self.rank.next = bit_cast::<8, 7>(self.views[0].q.val().score) << 1;
        self.last_rank.next = (bit_cast::<8, 7>(self.sieve.val().after_score) << 1)
            .replace_bit(0, self.held.q.val().lower);
        self.gates[0].filter.next = self.sieve.val().next_filter;
        self.gates[0].eligible.next =
            (self.rank.val() < self.last_rank.val()) && !self.held.q.val().skipped;
        self.gates[1].filter.next = self.sieve.val().first_filter;
        self.gates[1].eligible.next = !(self.held.q.val().stale
            || (self.held.q.val().skipped && self.sieve.val().first_skips));
        self.hint_is_vacant.next = self.held.q.val().hinted;
        self.next_score.next = self.gates[0].score.val();
        self.next_four.next = self.gates[0].four.val();
        self.first_score.next = self.gates[1].score.val();
        self.first_four.next = self.gates[1].four.val();
    }
}
