//! A score bank: the move scores of one bank's points.

use super::bank_row::{BankRow, PointFlags};
use super::filter_stage::FilterStage;
use super::types::{BankAddress, Candidate, FilterControl, MarkedPoints, SideView};
use crate::accelerator::prelude::*;
use crate::accelerator::tag_replica::TagReplica;

const ADDRESSES: usize = BANK_ROWS * SLOT_CYCLES;

/// A point's uncommitted score, as the side to move after the command sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct SpeculativeScore {
    address: Bits<BANK_ADDRESS_W>,
    view: SideView,
}

/// Stores the position before a command. For the first move's selection, the points that the
/// command changes are masked out, and their speculative scores enter in their place.
///
/// A quarter is read in each cycle from [`THREATS`], and its candidates come two cycles later.
#[derive(LogicBlock, Default)]
pub struct ScoreBank {
    pub clock: Signal<In, Clock>,
    /// Its number.
    pub bank: Signal<In, Bits<BANK_W>>,
    pub committed: Signal<In, ScoreWrite>,
    /// These two in cycle [`TERMS`].
    pub speculative: Signal<In, ScoreWrite>,
    pub terms_tag: Signal<In, LineTag>,
    /// A cycle before a quarter is read.
    pub sums_tag: Signal<In, LineTag>,
    /// These two as it is read.
    pub marked: Signal<In, MarkedPoints>,
    pub next_filter_control: Signal<In, FilterControl>,
    /// A cycle later.
    pub hash_move_is_vacant: Signal<Out, Bit>,
    /// For each selection: the rows' scores side by side, and a bit for each that makes a four.
    pub next_scores: Signal<Out, Bits<ROW_SCORES_W>>,
    pub next_fours: Signal<Out, Bits<BANK_ROWS>>,
    pub first_scores: Signal<Out, Bits<ROW_SCORES_W>>,
    pub first_fours: Signal<Out, Bits<BANK_ROWS>>,
    /// A changed point, as a candidate for the first move.
    pub fresh: Signal<Out, Candidate>,
    /// Each bank has these two beside it, since they reach all its rows.
    tag: TagReplica,
    filter_control: DFF<FilterControl>,
    bank_rows: [BankRow; BANK_ROWS],
    /// A bit for each address: those that the command has changed so far, and in all its lines.
    changing: DFF<Bits<ADDRESSES>>,
    changed: DFF<Bits<ADDRESSES>>,
    /// By row: the command has changed the point that is being read.
    stale: Delay<Bits<BANK_ROWS>, { THREATS - TERMS - SLOT_CYCLES - 1 }>,
    write_buffer: Delay<SpeculativeScore, { THREATS + 1 - TERMS }>,
    filter_stage: FilterStage,
    filtered_address: DFF<Bits<BANK_ADDRESS_W>>,
    point_score: Signal<Local, PointScore>,
    view: Signal<Local, SideView>,
    so_far: Signal<Local, Bits<ADDRESSES>>,
    of_quarter: Signal<Local, Bits<ADDRESSES>>,
    rows: Signal<Local, Bits<BANK_ROWS>>,
    quarter: Signal<Local, Bits<CYCLE_W>>,
    after: Signal<Local, BankAddress>,
    skip: Signal<Local, BankAddress>,
    hash_move: Signal<Local, BankAddress>,
    flags: Signal<Local, PointFlags>,
    score: Signal<Local, Bits<MOVE_SCORE_W>>,
    lower_in_row: Signal<Local, Bit>,
    any_hash_move: Signal<Local, Bit>,
    scores: [Signal<Local, Bits<ROW_SCORES_W>>; 2],
    fours: [Signal<Local, Bits<BANK_ROWS>>; 2],
}

impl Logic for ScoreBank {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, changing, stale, write_buffer, filter_stage, filtered_address);
        dff_setup!(self, clock, changed, filter_control);
        self.tag.clock.next = self.clock.val();
        self.tag.early.next = self.sums_tag.val();
        if self.tag.late.val().line == 0 {
            self.filter_control.d.next = self.next_filter_control.val();
        }
        self.so_far.next = self.changing.q.val();
        if self.terms_tag.val().line == 0 {
            self.so_far.next = 0.into();
            self.changed.d.next = self.changing.q.val();
        }
        self.changing.d.next = self.so_far.val();
        if self.speculative.val().changes {
            self.changing.d.next =
                self.so_far.val() | (bits::<ADDRESSES>(1) << self.speculative.val().address);
        }
        // `changed` is complete a cycle into the next command's lines.
        self.quarter.next = self.terms_tag.val().line - 1;
        self.of_quarter.next = self.changed.q.val() >> self.quarter.val();
        self.rows.next = 0.into();
        for row in 0..BANK_ROWS {
            self.rows.next =
                self.rows.val().replace_bit(row, self.of_quarter.val().get_bit(4 * row));
        }
        self.stale.early.next = self.rows.val();

        // The speculative score goes through a filter of its own.
        self.point_score.next = self.speculative.val().point_score;
        self.view.next.linked = self.point_score.val().linked;
        self.view.next.score = self.point_score.val().white_score;
        self.view.next.own = self.point_score.val().white_force;
        self.view.next.foe = self.point_score.val().black_force;
        if self.terms_tag.val().white {
            self.view.next.score = self.point_score.val().black_score;
            self.view.next.own = self.point_score.val().black_force;
            self.view.next.foe = self.point_score.val().white_force;
        }
        self.write_buffer.early.next.address = self.speculative.val().address;
        self.write_buffer.early.next.view = self.view.val();
        self.filter_stage.view.next = self.write_buffer.late.val().view;
        self.filter_stage.filter.next = self.filter_control.q.val().first_filter;
        self.filter_stage.eligible.next = true;
        self.filtered_address.d.next = self.write_buffer.late.val().address;
        self.fresh.next.score = self.filter_stage.score.val();
        self.fresh.next.address = self.filtered_address.q.val();
        self.fresh.next.bank = self.bank.val();
        self.fresh.next.four = self.filter_stage.four.val();

        // Read a quarter of every row, and flag the marked points.
        connect!(marked.val() => self: after, skip, hash_move);
        self.quarter.next = self.tag.late.val().line;
        self.lower_in_row.next = (self.quarter.val() < self.after.val().quarter)
            || ((self.quarter.val() == self.after.val().quarter)
                && (self.bank.val() < self.after.val().bank));
        self.any_hash_move.next = false;
        for side in 0..2 {
            self.scores[side].next = 0.into();
            self.fours[side].next = 0.into();
        }
        for row in 0..BANK_ROWS {
            connect!(self => bank_rows[row]: clock, committed);
            // The banks have 264 places for 256 spots. Clearing writes the last row as well as
            // its own, and so reaches the eight that no spot names.
            self.bank_rows[row].stores.next = self.committed.val().changes
                && (((self.committed.val().address >> 2).index() == row)
                    || ((row == 5) && self.committed.val().clears));
            self.bank_rows[row].tag.next = self.tag.late.val();
            self.bank_rows[row].filter_control.next = self.filter_control.q.val();
            self.flags.next.lower = (self.after.val().row.index() > row)
                || ((self.after.val().row.index() == row) && self.lower_in_row.val());
            self.flags.next.skipped = (self.skip.val().row.index() == row)
                && (self.skip.val().quarter == self.quarter.val())
                && (self.skip.val().bank == self.bank.val());
            self.flags.next.is_hash_move = (self.hash_move.val().row.index() == row)
                && (self.hash_move.val().quarter == self.quarter.val())
                && (self.hash_move.val().bank == self.bank.val());
            self.flags.next.stale = self.stale.late.val().get_bit(row);
            self.bank_rows[row].flags.next = self.flags.val();

            self.any_hash_move.next =
                self.any_hash_move.val() || self.bank_rows[row].hash_move_is_vacant.val();
            // Each score is shifted in from the top, so that row 0 ends lowest.
            self.score.next = self.bank_rows[row].next_score.val();
            self.scores[0].next =
                (self.scores[0].val() >> 7) | (bit_cast::<ROW_SCORES_W, _>(self.score.val()) << 35);
            self.score.next = self.bank_rows[row].first_score.val();
            self.scores[1].next =
                (self.scores[1].val() >> 7) | (bit_cast::<ROW_SCORES_W, _>(self.score.val()) << 35);
            self.fours[0].next =
                self.fours[0].val().replace_bit(row, self.bank_rows[row].next_four.val());
            self.fours[1].next =
                self.fours[1].val().replace_bit(row, self.bank_rows[row].first_four.val());
        }
        self.hash_move_is_vacant.next = self.any_hash_move.val();
        self.next_scores.next = self.scores[0].val();
        self.first_scores.next = self.scores[1].val();
        self.next_fours.next = self.fours[0].val();
        self.first_fours.next = self.fours[1].val();
    }
}
