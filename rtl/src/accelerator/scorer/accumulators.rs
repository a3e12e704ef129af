//! All the accumulators: the NNUE's channels, the shape table's values, and counts of each kind of
//! threat.

use super::accumulator::{Accumulator, excess};
use super::types::Terms;
use crate::accelerator::prelude::*;

/// One term from every bank, side by side.
const CHANNEL_TERMS_W: usize = BANKS * CHANNEL_W;
const VALUE_TERMS_W: usize = BANKS * VALUE_W;

/// Takes the banks' terms in cycle [`TERMS`], and gives the position's sums in cycle [`SUMS`].
#[derive(LogicBlock, Default)]
pub struct Accumulators {
    pub clock: Signal<In, Clock>,
    pub tag: Signal<In, LineTag>,
    pub added: [Signal<In, Terms>; BANKS],
    pub removed: [Signal<In, Terms>; BANKS],
    /// The sums are complete, and belong to this tag's command, when its line is 0.
    pub sums_tag: Signal<Out, LineTag>,
    /// Black's perspective, then white's.
    pub sums: [Signal<Out, Bits<SUM_W>>; 16],
    /// With black to move and with white, in two's complement.
    pub values: [Signal<Out, Bits<VALUE_SUM_W>>; 2],
    /// The threats of the side to move and of the other, for the four cycles after the sums.
    pub own: Signal<Out, Threats>,
    pub foe: Signal<Out, Threats>,
    accumulating: Delay<LineTag, { ACCUMULATE - TERMS }>,
    accumulated: DFF<LineTag>,
    summed: Delay<LineTag, { SUMS - ACCUMULATE - 1 }>,
    channel_sums: [Accumulator<CHANNEL_W, CHANNEL_TERMS_W, SUM_W, 5, { excess(5) }>; 16],
    value_sums: [Accumulator<VALUE_W, VALUE_TERMS_W, VALUE_SUM_W, 11, { excess(11) }>; 2],
    /// In the order of [`Terms::threats`].
    counts: [Accumulator<1, BANKS, SPOT_W, 1, { excess(1) }>; 10],
    held: [DFF<Threats>; 2],
    /// The fields of each bank's new terms and of its old ones.
    channels: [Signal<Local, Bits<CHANNELS_W>>; 2 * BANKS],
    bank_values: [Signal<Local, Bits<VALUES_W>>; 2 * BANKS],
    flags: [Signal<Local, Bits<THREAT_FLAGS_W>>; 2 * BANKS],
    terms: Signal<Local, Terms>,
    channel: Signal<Local, Bits<CHANNEL_W>>,
    value: Signal<Local, Bits<VALUE_W>>,
    flag: Signal<Local, Bits<1>>,
    threats: Signal<Local, Threats>,
    /// One field from every bank: the new terms, and the old.
    channel_terms: [Signal<Local, Bits<CHANNEL_TERMS_W>>; 2],
    value_terms: [Signal<Local, Bits<VALUE_TERMS_W>>; 2],
    flag_terms: [Signal<Local, Bits<BANKS>>; 2],
    /// The flags that some point has, and that two or more have.
    somewhere: Signal<Local, Bits<THREAT_FLAGS_W>>,
    twice: Signal<Local, Bits<THREAT_FLAGS_W>>,
    by_colour: [Signal<Local, Threats>; 2],
    five: Shift<{ Terms::FIVE }>,
    open_four: Shift<{ Terms::OPEN_FOUR }>,
    four: Shift<{ Terms::FOUR }>,
    four_three: Shift<{ Terms::FOUR_THREE }>,
    double_three: Shift<{ Terms::DOUBLE_THREE }>,
}

impl Logic for Accumulators {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, accumulating, accumulated, summed);
        self.accumulating.early.next = self.tag.val();
        self.accumulated.d.next = self.accumulating.late.val();
        self.summed.early.next = self.accumulated.q.val();
        self.sums_tag.next = self.summed.late.val();
        for b in 0..BANKS {
            self.terms.next = self.added[b].val();
            for side in 0..2 {
                self.channels[2 * b + side].next = self.terms.val().channels;
                self.bank_values[2 * b + side].next = self.terms.val().values;
                self.flags[2 * b + side].next = self.terms.val().threats;
                self.terms.next = self.removed[b].val();
            }
        }

        // Gather each field from all the banks into its own accumulator.
        for l in 0..16 {
            for side in 0..2 {
                self.channel_terms[side].next = 0.into();
                for b in 0..BANKS {
                    self.channel.next =
                        self.channels[2 * b + side].val().get_bits::<CHANNEL_W>(5 * l);
                    self.channel_terms[side].next = (self.channel_terms[side].val() << 5)
                        | bit_cast::<CHANNEL_TERMS_W, _>(self.channel.val());
                }
            }
            self.channel_sums[l].clock.next = self.clock.val();
            self.channel_sums[l].tag.next = self.accumulating.late.val();
            self.channel_sums[l].last_tag.next = self.accumulated.q.val();
            self.channel_sums[l].added.next = self.channel_terms[0].val();
            self.channel_sums[l].removed.next = self.channel_terms[1].val();
            self.sums[l].next = self.channel_sums[l].sum.val();
        }
        for c in 0..2 {
            for side in 0..2 {
                self.value_terms[side].next = 0.into();
                for b in 0..BANKS {
                    self.value.next =
                        self.bank_values[2 * b + side].val().get_bits::<VALUE_W>(11 * c);
                    self.value_terms[side].next = (self.value_terms[side].val() << 11)
                        | bit_cast::<VALUE_TERMS_W, _>(self.value.val());
                }
            }
            self.value_sums[c].clock.next = self.clock.val();
            self.value_sums[c].tag.next = self.accumulating.late.val();
            self.value_sums[c].last_tag.next = self.accumulated.q.val();
            self.value_sums[c].added.next = self.value_terms[0].val();
            self.value_sums[c].removed.next = self.value_terms[1].val();
            self.values[c].next = self.value_sums[c].sum.val();
        }
        for f in 0..10 {
            for side in 0..2 {
                self.flag_terms[side].next = 0.into();
                for b in 0..BANKS {
                    self.flag.next = self.flags[2 * b + side].val().get_bits::<1>(f);
                    self.flag_terms[side].next =
                        (self.flag_terms[side].val() << 1) | bit_cast::<BANKS, _>(self.flag.val());
                }
            }
            self.counts[f].clock.next = self.clock.val();
            self.counts[f].tag.next = self.accumulating.late.val();
            self.counts[f].last_tag.next = self.accumulated.q.val();
            self.counts[f].added.next = self.flag_terms[0].val();
            self.counts[f].removed.next = self.flag_terms[1].val();
        }

        // From counts of threats to flags, the mover's first.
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
            if self.summed.late.val().line == 0 {
                self.held[c].d.next = self.by_colour[c].val();
                if self.summed.late.val().white_to_move {
                    self.held[c].d.next = self.by_colour[1 - c].val();
                }
            }
        }
        self.own.next = self.held[0].q.val();
        self.foe.next = self.held[1].q.val();
    }
}
