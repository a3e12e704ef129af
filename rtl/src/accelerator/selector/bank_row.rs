//! One row of a score bank: four points of every context, in one small memory.

use super::filter_stage::FilterStage;
use super::types::{FilterControl, SideView};
use crate::accelerator::prelude::*;

/// How the point being read relates to the marked points.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PointFlags {
    /// Its spot is lower than the last move's, so with an equal score it comes later.
    pub lower: Bit,
    pub skipped: Bit,
    pub is_hash_move: Bit,
    /// The command has changed it, so the stored score is that of the position before.
    pub stale: Bit,
}

/// Reads a point a cycle, and gives its score in both selections two cycles later.
#[derive(LogicBlock, Default)]
pub struct BankRow {
    pub clock: Signal<In, Clock>,
    /// A write, and whether it is for this row.
    pub committed: Signal<In, ScoreWrite>,
    pub stores: Signal<In, Bit>,
    /// In cycle 0. The tag's line is the quarter to read.
    pub tag: Signal<In, LineTag>,
    pub flags: Signal<In, PointFlags>,
    /// In cycle 1.
    pub filter_control: Signal<In, FilterControl>,
    /// In cycle 1: this point is the hash move's, and is vacant.
    pub hash_move_is_vacant: Signal<Out, Bit>,
    /// In cycle 2. A score is 0 if the point is filtered out.
    pub next_score: Signal<Out, Bits<MOVE_SCORE_W>>,
    pub next_four: Signal<Out, Bit>,
    pub first_score: Signal<Out, Bits<MOVE_SCORE_W>>,
    pub first_four: Signal<Out, Bit>,
    /// By context and quarter.
    point_scores: Mlab<PointScore, BANK_ADDRESS_W>,
    /// The mover's, then the other side's.
    views: [DFF<SideView>; 2],
    held: DFF<PointFlags>,
    filter_stages: [FilterStage; 2],
    by_colour: [Signal<Local, SideView>; 2],
    rank: Signal<Local, Bits<WIDE_MOVE_SCORE_W>>,
    last_rank: Signal<Local, Bits<WIDE_MOVE_SCORE_W>>,
}

impl Logic for BankRow {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, point_scores, held);
        self.point_scores.write_enable.next = self.stores.val();
        self.point_scores.write_address.next =
            (bit_cast::<BANK_ADDRESS_W, _>(self.committed.val().context) << 2)
                | (self.committed.val().address & 3);
        self.point_scores.write_data.next = self.committed.val().point_score;
        self.point_scores.read_address.next =
            (bit_cast::<BANK_ADDRESS_W, _>(self.tag.val().context) << 2)
                | bit_cast::<BANK_ADDRESS_W, _>(self.tag.val().line);
        self.by_colour[0].next.score = self.point_scores.read_data.val().black_score;
        self.by_colour[0].next.own = self.point_scores.read_data.val().black_force;
        self.by_colour[0].next.foe = self.point_scores.read_data.val().white_force;
        self.by_colour[0].next.linked = self.point_scores.read_data.val().linked;
        self.by_colour[1].next.score = self.point_scores.read_data.val().white_score;
        self.by_colour[1].next.own = self.point_scores.read_data.val().white_force;
        self.by_colour[1].next.foe = self.point_scores.read_data.val().black_force;
        self.by_colour[1].next.linked = self.point_scores.read_data.val().linked;
        self.held.d.next = self.flags.val();
        self.held.d.next.is_hash_move =
            self.flags.val().is_hash_move && self.point_scores.read_data.val().vacant;
        for side in 0..2 {
            self.views[side].clock.next = self.clock.val();
            self.views[side].d.next = self.by_colour[side].val();
            if self.tag.val().white {
                self.views[side].d.next = self.by_colour[1 - side].val();
            }
            self.filter_stages[side].clock.next = self.clock.val();
            self.filter_stages[side].view.next = self.views[side].q.val();
        }

        self.rank.next = bit_cast::<WIDE_MOVE_SCORE_W, _>(self.views[0].q.val().score) << 1;
        self.last_rank.next =
            (bit_cast::<WIDE_MOVE_SCORE_W, _>(self.filter_control.val().after_score) << 1)
                .replace_bit(0, self.held.q.val().lower);
        self.filter_stages[0].filter.next = self.filter_control.val().next_filter;
        self.filter_stages[0].eligible.next =
            (self.rank.val() < self.last_rank.val()) && !self.held.q.val().skipped;
        self.filter_stages[1].filter.next = self.filter_control.val().first_filter;
        self.filter_stages[1].eligible.next = !(self.held.q.val().stale
            || (self.held.q.val().skipped && self.filter_control.val().first_skips));
        self.hash_move_is_vacant.next = self.held.q.val().is_hash_move;
        self.next_score.next = self.filter_stages[0].score.val();
        self.next_four.next = self.filter_stages[0].four.val();
        self.first_score.next = self.filter_stages[1].score.val();
        self.first_four.next = self.filter_stages[1].four.val();
    }
}
