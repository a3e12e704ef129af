//! The sums over the board: the network's lanes, the table's values and the threats.

use super::total::{Total, excess};
use super::words::Share;
use crate::accelerator::schedule::{ACCUMULATE, BANKS, POOL, TALLY};
use crate::accelerator::words::{Beat, Threats};
use crate::constant::Shift;
use crate::delay::Delay;
use crate::prelude::*;

/// Takes the banks' shares in cycle [`TALLY`], and gives the position's sums in cycle [`POOL`].
#[derive(LogicBlock, Default)]
pub struct Totals {
    pub clock: Signal<In, Clock>,
    pub beat: Signal<In, Beat>,
    pub gained: [Signal<In, Share>; BANKS],
    pub lost: [Signal<In, Share>; BANKS],
    /// The sums are whole, and this order's, when its line is the first.
    pub pool_beat: Signal<Out, Beat>,
    /// Black's view, then white's.
    pub pool: [Signal<Out, Bits<13>>; 16],
    /// With black to move and with white, in two's complement.
    pub values: [Signal<Out, Bits<19>>; 2],
    /// Of the side to move and of its foe, for the four cycles after the sums.
    pub own: Signal<Out, Threats>,
    pub foe: Signal<Out, Threats>,
    accumulating: Delay<Beat, { ACCUMULATE - TALLY }>,
    accumulated: DFF<Beat>,
    pooled: Delay<Beat, { POOL - ACCUMULATE - 1 }>,
    lane_totals: [Total<5, 55, 13, 5, { excess(5) }>; 16],
    value_totals: [Total<11, 121, 19, 11, { excess(11) }>; 2],
    /// In the order of [`Share::threats`].
    counts: [Total<1, 11, 8, 1, { excess(1) }>; 10],
    held: [DFF<Threats>; 2],
    /// The fields of each bank's gained share and of its lost one.
    lanes: [Signal<Local, Bits<80>>; 2 * BANKS],
    bank_values: [Signal<Local, Bits<22>>; 2 * BANKS],
    flags: [Signal<Local, Bits<10>>; 2 * BANKS],
    share: Signal<Local, Share>,
    lane: Signal<Local, Bits<5>>,
    value: Signal<Local, Bits<11>>,
    flag: Signal<Local, Bits<1>>,
    threats: Signal<Local, Threats>,
    /// One of those from every bank, gained and lost.
    lane_terms: [Signal<Local, Bits<55>>; 2],
    value_terms: [Signal<Local, Bits<121>>; 2],
    flag_terms: [Signal<Local, Bits<11>>; 2],
    /// The flags that some point has, and that two or more have.
    somewhere: Signal<Local, Bits<10>>,
    twice: Signal<Local, Bits<10>>,
    by_colour: [Signal<Local, Threats>; 2],
    five: Shift<{ Share::FIVE }>,
    open_four: Shift<{ Share::OPEN_FOUR }>,
    four: Shift<{ Share::FOUR }>,
    four_three: Shift<{ Share::FOUR_THREE }>,
    double_three: Shift<{ Share::DOUBLE_THREE }>,
}

impl Logic for Totals {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, accumulating, accumulated, pooled);
        self.accumulating.early.next = self.beat.val();
        self.accumulated.d.next = self.accumulating.late.val();
        self.pooled.early.next = self.accumulated.q.val();
        self.pool_beat.next = self.pooled.late.val();
        for b in 0..BANKS {
            self.share.next = self.gained[b].val();
            for side in 0..2 {
                self.lanes[2 * b + side].next = self.share.val().lanes;
                self.bank_values[2 * b + side].next = self.share.val().values;
                self.flags[2 * b + side].next = self.share.val().threats;
                self.share.next = self.lost[b].val();
            }
        }

        for l in 0..16 {
            for side in 0..2 {
                self.lane_terms[side].next = 0.into();
                for b in 0..BANKS {
                    self.lane.next = self.lanes[2 * b + side].val().get_bits::<5>(5 * l);
                    self.lane_terms[side].next =
                        (self.lane_terms[side].val() << 5) | bit_cast::<55, 5>(self.lane.val());
                }
            }
            self.lane_totals[l].clock.next = self.clock.val();
            self.lane_totals[l].beat.next = self.accumulating.late.val();
            self.lane_totals[l].last_beat.next = self.accumulated.q.val();
            self.lane_totals[l].gained.next = self.lane_terms[0].val();
            self.lane_totals[l].lost.next = self.lane_terms[1].val();
            self.pool[l].next = self.lane_totals[l].sum.val();
        }
        for c in 0..2 {
            for side in 0..2 {
                self.value_terms[side].next = 0.into();
                for b in 0..BANKS {
                    self.value.next = self.bank_values[2 * b + side].val().get_bits::<11>(11 * c);
                    self.value_terms[side].next = (self.value_terms[side].val() << 11)
                        | bit_cast::<121, 11>(self.value.val());
                }
            }
            self.value_totals[c].clock.next = self.clock.val();
            self.value_totals[c].beat.next = self.accumulating.late.val();
            self.value_totals[c].last_beat.next = self.accumulated.q.val();
            self.value_totals[c].gained.next = self.value_terms[0].val();
            self.value_totals[c].lost.next = self.value_terms[1].val();
            self.values[c].next = self.value_totals[c].sum.val();
        }
        for f in 0..10 {
            for side in 0..2 {
                self.flag_terms[side].next = 0.into();
                for b in 0..BANKS {
                    self.flag.next = self.flags[2 * b + side].val().get_bits::<1>(f);
                    self.flag_terms[side].next =
                        (self.flag_terms[side].val() << 1) | bit_cast::<11, 1>(self.flag.val());
                }
            }
            self.counts[f].clock.next = self.clock.val();
            self.counts[f].beat.next = self.accumulating.late.val();
            self.counts[f].last_beat.next = self.accumulated.q.val();
            self.counts[f].gained.next = self.flag_terms[0].val();
            self.counts[f].lost.next = self.flag_terms[1].val();
        }

        self.somewhere.next = 0.into();
        self.twice.next = 0.into();
        for f in 0..10 {
            self.somewhere.next =
                self.somewhere.val().replace_bit(f, self.counts[f].sum.val().any());
            self.twice.next =
                self.twice.val().replace_bit(f, (self.counts[f].sum.val() >> 1).any());
        }
        for c in 0..2 {
            self.threats.next.five = self.somewhere.val().get_bit(5 * c + self.five.val().index());
            self.threats.next.open_four =
                self.somewhere.val().get_bit(5 * c + self.open_four.val().index());
            self.threats.next.four = self.somewhere.val().get_bit(5 * c + self.four.val().index());
            self.threats.next.four_three =
                self.somewhere.val().get_bit(5 * c + self.four_three.val().index());
            self.threats.next.double_three =
                self.somewhere.val().get_bit(5 * c + self.double_three.val().index());
            self.threats.next.two_fives = self.twice.val().get_bit(5 * c + self.five.val().index());
            self.by_colour[c].next = self.threats.val();
        }
        for c in 0..2 {
            self.held[c].clock.next = self.clock.val();
            self.held[c].d.next = self.held[c].q.val();
            if self.pooled.late.val().line == 0 {
                self.held[c].d.next = self.by_colour[c].val();
                if self.pooled.late.val().white_to_move {
                    self.held[c].d.next = self.by_colour[1 - c].val();
                }
            }
        }
        self.own.next = self.held[0].q.val();
        self.foe.next = self.held[1].q.val();
    }
}
