//! Move selection. For every order it makes two at once, as nobody knows yet which will be wanted:
//! the mover's next move in the position before, and the other side's first in the position after.

mod cubby;
mod gate;
mod heat;
mod knockout;
mod shelf;
mod words;

use std::array::from_fn;

use super::schedule::{BANKS, SLOT_CYCLES, THREATS, VERDICT};
use super::slot_delay::SlotDelay;
use super::words::{Beat, Filter, Grading, Move, Threats};
use crate::constant::{Part, Zero, part};
use crate::delay::Delay;
use crate::memory::LogicRom;
use crate::prelude::*;
use heat::Heat;
use knockout::{Knockout, ROUNDS};
use shelf::Shelf;
use words::{Berth, Entrant, Landmarks, Sieve};

/// Cycles from the reading of a quarter to its entrants.
const GATES: usize = 2;
const _: () = assert!(VERDICT - THREATS == GATES + ROUNDS + SLOT_CYCLES + 1);

/// What is asked of the two selections.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Wish {
    /// The next move passes this, comes after this move and is not `skip`.
    pub filter: Filter,
    pub after_score: Bits<7>,
    pub after_spot: Bits<8>,
    pub skip: Bits<8>,
    /// The first move is a block, or else a four if this is set, or else what the threats ask for.
    pub only_fours: Bit,
    /// Unless it is a block or a four, it is not `skip` either.
    pub first_skips: Bit,
    pub hint: Bits<8>,
}

/// What they find.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Selection {
    pub upcoming: Move,
    pub first: Move,
    pub has_first: Bit,
    /// In the position before the order.
    pub hint_is_vacant: Bit,
}

/// Holds its selection for a slot, from cycle [`VERDICT`].
#[derive(LogicBlock, Default)]
pub struct Selector {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    /// In the slot before the threats.
    pub wish: Signal<In, Wish>,
    /// These five are the scorer's.
    pub kept: [Signal<In, Grading>; BANKS],
    pub drafted: [Signal<In, Grading>; BANKS],
    pub tally_beat: Signal<In, Beat>,
    pub pool_beat: Signal<In, Beat>,
    pub foe: Signal<In, Threats>,
    pub selection: Signal<Out, Selection>,
    /// By spot, for each landmark.
    berths: [Part<LogicRom<Berth, 8>>; 3],
    landmarks: SlotDelay<Landmarks, 1>,
    held_wish: SlotDelay<Wish, 1>,
    beat: DFF<Beat>,
    sieve: DFF<Sieve>,
    shelves: [Shelf; BANKS],
    gated_quarter: Delay<Bits<2>, GATES>,
    next_knockout: Knockout,
    first_knockout: Knockout,
    /// Three among the drafts, and one among their winners.
    fresh_heats: [Heat<1>; 4],
    best_fresh: Delay<Entrant, { ROUNDS - 2 }>,
    /// The hint's point was vacant in a quarter so far. It is whole a cycle after the last is gated.
    any_hint: DFF<Bit>,
    hint_seen: DFF<Bit>,
    late_hint: Delay<Bit, { ROUNDS + 1 }>,
    fresh: [Signal<Local, Entrant>; 16],
    hinted: Signal<Local, Bit>,
    nobody: Zero<Entrant>,
}

impl Selector {
    pub fn new() -> Self {
        let berth = |spot: usize| Berth {
            bank: (spot % BANKS).to_bits(),
            quarter: (spot / BANKS % SLOT_CYCLES).to_bits(),
            row: (spot / BANKS / SLOT_CYCLES).to_bits(),
        };
        Self { berths: from_fn(|_| part(LogicRom::new((0..256).map(berth)))), ..Self::default() }
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, landmarks, held_wish, beat, sieve, gated_quarter);
        clock!(self, clock, next_knockout, first_knockout, best_fresh, any_hint, late_hint);
        dff_setup!(self, clock, hint_seen);
        self.berths[0].address.next = self.wish.val().after_spot;
        self.berths[1].address.next = self.wish.val().skip;
        self.berths[2].address.next = self.wish.val().hint;
        self.landmarks.slot_ends.next = self.slot_ends.val();
        self.landmarks.early.next.after = self.berths[0].data.val();
        self.landmarks.early.next.skip = self.berths[1].data.val();
        self.landmarks.early.next.hint = self.berths[2].data.val();
        self.held_wish.slot_ends.next = self.slot_ends.val();
        self.held_wish.early.next = self.wish.val();
        self.beat.d.next = self.pool_beat.val();

        self.sieve.d.next.next_filter = self.held_wish.late.val().filter;
        self.sieve.d.next.after_score = self.held_wish.late.val().after_score;
        self.sieve.d.next.first_skips = self.held_wish.late.val().first_skips
            && !self.foe.val().five
            && !self.held_wish.late.val().only_fours;
        if self.foe.val().five {
            self.sieve.d.next.first_filter = Filter::Blocks;
        } else if self.held_wish.late.val().only_fours {
            self.sieve.d.next.first_filter = Filter::LinkedFours;
        } else if self.foe.val().open_four {
            self.sieve.d.next.first_filter = Filter::Defences;
        } else {
            self.sieve.d.next.first_filter = Filter::All;
        }

        self.hinted.next = self.any_hint.q.val() && (self.beat.q.val().line != 1);
        self.fresh[11].next = self.nobody.val();
        for b in 0..BANKS {
            self.shelves[b].clock.next = self.clock.val();
            self.shelves[b].bank.next = b.to_bits();
            self.shelves[b].kept.next = self.kept[b].val();
            self.shelves[b].drafted.next = self.drafted[b].val();
            self.shelves[b].tally_beat.next = self.tally_beat.val();
            self.shelves[b].beat.next = self.beat.q.val();
            self.shelves[b].landmarks.next = self.landmarks.late.val();
            self.shelves[b].sieve.next = self.sieve.q.val();
            self.hinted.next = self.hinted.val() || self.shelves[b].hint_is_vacant.val();
            self.next_knockout.scores[b].next = self.shelves[b].next_scores.val();
            self.next_knockout.fours[b].next = self.shelves[b].next_fours.val();
            self.first_knockout.scores[b].next = self.shelves[b].first_scores.val();
            self.first_knockout.fours[b].next = self.shelves[b].first_fours.val();
            self.fresh[b].next = self.shelves[b].fresh.val();
        }
        self.any_hint.d.next = self.hinted.val();
        if self.beat.q.val().line == 1 {
            self.hint_seen.d.next = self.any_hint.q.val();
        }
        self.late_hint.early.next = self.hint_seen.q.val();

        self.fresh[15].next = self.nobody.val();
        for h in 0..3 {
            self.fresh[12 + h].next = self.fresh_heats[h].winner.val();
        }
        for h in 0..4 {
            self.fresh_heats[h].clock.next = self.clock.val();
            self.fresh_heats[h].a.next = self.fresh[4 * h].val();
            self.fresh_heats[h].b.next = self.fresh[4 * h + 1].val();
            self.fresh_heats[h].c.next = self.fresh[4 * h + 2].val();
            self.fresh_heats[h].d.next = self.fresh[4 * h + 3].val();
        }
        self.best_fresh.early.next = self.fresh_heats[3].winner.val();
        self.gated_quarter.early.next = self.beat.q.val().line;
        self.next_knockout.quarter.next = self.gated_quarter.late.val();
        self.next_knockout.latecomer.next = self.nobody.val();
        self.first_knockout.quarter.next = self.gated_quarter.late.val();
        self.first_knockout.latecomer.next = self.best_fresh.late.val();

        self.selection.next.upcoming = self.next_knockout.best.val();
        self.selection.next.first = self.first_knockout.best.val();
        self.selection.next.has_first = self.first_knockout.found.val();
        self.selection.next.hint_is_vacant = self.late_hint.late.val();
    }
}
