//! The grades of one bank's points.

use super::cubby::{Bearing, Cubby};
use super::gate::Gate;
use super::words::{Berth, Entrant, Landmarks, Sieve, View};
use crate::accelerator::schedule::{SHELF_ROWS, SLOT_CYCLES, TALLY, THREATS};
use crate::accelerator::words::{Beat, Grade, Grading};
use crate::delay::Delay;
use crate::prelude::*;

/// A drafted grade, as the side to move after the order sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Draft {
    address: Bits<5>,
    view: View,
}

/// It holds the position before an order. The points that the order changes are left out of the
/// first move's selection, and their drafts enter in their place.
///
/// A quarter is read in each cycle from [`THREATS`], and its entrants come two cycles later.
#[derive(LogicBlock, Default)]
pub struct Shelf {
    pub clock: Signal<In, Clock>,
    pub bank: Signal<In, Bits<4>>,
    pub kept: Signal<In, Grading>,
    /// These two in cycle [`TALLY`].
    pub drafted: Signal<In, Grading>,
    pub tally_beat: Signal<In, Beat>,
    pub beat: Signal<In, Beat>,
    pub landmarks: Signal<In, Landmarks>,
    /// These two a cycle later.
    pub sieve: Signal<In, Sieve>,
    pub hint_is_vacant: Signal<Out, Bit>,
    /// A row's seven bits of score after another's, and a bit for each that makes a four.
    pub next_scores: Signal<Out, Bits<42>>,
    pub next_fours: Signal<Out, Bits<6>>,
    pub first_scores: Signal<Out, Bits<42>>,
    pub first_fours: Signal<Out, Bits<6>>,
    pub fresh: Signal<Out, Entrant>,
    cubbies: [Cubby; SHELF_ROWS],
    /// A bit for each address: those that the order has changed so far, and in all its lines.
    changing: DFF<Bits<24>>,
    changed: DFF<Bits<24>>,
    stale: Delay<Bits<6>, { THREATS - TALLY - SLOT_CYCLES - 1 }>,
    drafts: Delay<Draft, { THREATS + 1 - TALLY }>,
    gate: Gate,
    gated_address: DFF<Bits<5>>,
    grade: Signal<Local, Grade>,
    view: Signal<Local, View>,
    so_far: Signal<Local, Bits<24>>,
    of_quarter: Signal<Local, Bits<24>>,
    rows: Signal<Local, Bits<6>>,
    quarter: Signal<Local, Bits<2>>,
    after: Signal<Local, Berth>,
    skip: Signal<Local, Berth>,
    hint: Signal<Local, Berth>,
    bearing: Signal<Local, Bearing>,
    score: Signal<Local, Bits<7>>,
    lower_in_row: Signal<Local, Bit>,
    any_hint: Signal<Local, Bit>,
    scores: [Signal<Local, Bits<42>>; 2],
    fours: [Signal<Local, Bits<6>>; 2],
}

impl Logic for Shelf {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, changing, stale, drafts, gate, gated_address);
        dff_setup!(self, clock, changed);
        self.so_far.next = self.changing.q.val();
        if self.tally_beat.val().line == 0 {
            self.so_far.next = 0.into();
            self.changed.d.next = self.changing.q.val();
        }
        self.changing.d.next = self.so_far.val();
        if self.drafted.val().changes {
            self.changing.d.next =
                self.so_far.val() | (bits::<24>(1) << self.drafted.val().address);
        }
        // `changed` is whole a cycle into the next order's lines.
        self.quarter.next = self.tally_beat.val().line - 1;
        self.of_quarter.next = self.changed.q.val() >> self.quarter.val();
        self.rows.next = 0.into();
        for row in 0..SHELF_ROWS {
            self.rows.next =
                self.rows.val().replace_bit(row, self.of_quarter.val().get_bit(4 * row));
        }
        self.stale.early.next = self.rows.val();

        self.grade.next = self.drafted.val().grade;
        self.view.next.linked = self.grade.val().linked;
        self.view.next.score = self.grade.val().white_score;
        self.view.next.own = self.grade.val().white_force;
        self.view.next.foe = self.grade.val().black_force;
        if self.tally_beat.val().white {
            self.view.next.score = self.grade.val().black_score;
            self.view.next.own = self.grade.val().black_force;
            self.view.next.foe = self.grade.val().white_force;
        }
        self.drafts.early.next.address = self.drafted.val().address;
        self.drafts.early.next.view = self.view.val();
        self.gate.view.next = self.drafts.late.val().view;
        self.gate.filter.next = self.sieve.val().first_filter;
        self.gate.eligible.next = true;
        self.gated_address.d.next = self.drafts.late.val().address;
        self.fresh.next.score = self.gate.score.val();
        self.fresh.next.address = self.gated_address.q.val();
        self.fresh.next.bank = self.bank.val();
        self.fresh.next.four = self.gate.four.val();

        self.after.next = self.landmarks.val().after;
        self.skip.next = self.landmarks.val().skip;
        self.hint.next = self.landmarks.val().hint;
        self.quarter.next = self.beat.val().line;
        self.lower_in_row.next = (self.quarter.val() < self.after.val().quarter)
            || ((self.quarter.val() == self.after.val().quarter)
                && (self.bank.val() < self.after.val().bank));
        self.any_hint.next = false;
        for side in 0..2 {
            self.scores[side].next = 0.into();
            self.fours[side].next = 0.into();
        }
        for row in 0..SHELF_ROWS {
            self.cubbies[row].clock.next = self.clock.val();
            self.cubbies[row].kept.next = self.kept.val();
            // The banks have 264 places for 256 spots. A wipe writes the last row beside its own,
            // and so clears the eight that no spot names.
            self.cubbies[row].stores.next = self.kept.val().changes
                && (((self.kept.val().address >> 2).index() == row)
                    || ((row == 5) && self.kept.val().wipes));
            self.cubbies[row].beat.next = self.beat.val();
            self.cubbies[row].sieve.next = self.sieve.val();
            self.bearing.next.lower = (self.after.val().row.index() > row)
                || ((self.after.val().row.index() == row) && self.lower_in_row.val());
            self.bearing.next.skipped = (self.skip.val().row.index() == row)
                && (self.skip.val().quarter == self.quarter.val())
                && (self.skip.val().bank == self.bank.val());
            self.bearing.next.hinted = (self.hint.val().row.index() == row)
                && (self.hint.val().quarter == self.quarter.val())
                && (self.hint.val().bank == self.bank.val());
            self.bearing.next.stale = self.stale.late.val().get_bit(row);
            self.cubbies[row].bearing.next = self.bearing.val();

            self.any_hint.next = self.any_hint.val() || self.cubbies[row].hint_is_vacant.val();
            self.score.next = self.cubbies[row].next_score.val();
            self.scores[0].next =
                (self.scores[0].val() >> 7) | (bit_cast::<42, 7>(self.score.val()) << 35);
            self.score.next = self.cubbies[row].first_score.val();
            self.scores[1].next =
                (self.scores[1].val() >> 7) | (bit_cast::<42, 7>(self.score.val()) << 35);
            self.fours[0].next =
                self.fours[0].val().replace_bit(row, self.cubbies[row].next_four.val());
            self.fours[1].next =
                self.fours[1].val().replace_bit(row, self.cubbies[row].first_four.val());
        }
        self.hint_is_vacant.next = self.any_hint.val();
        self.next_scores.next = self.scores[0].val();
        self.first_scores.next = self.scores[1].val();
        self.next_fours.next = self.fours[0].val();
        self.first_fours.next = self.fours[1].val();
    }
}
