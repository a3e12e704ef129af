//! Sixteen multipliers, which work out one hidden unit a cycle.

use gomoku_engine::Network;

use crate::accelerator::words::Load;
use crate::constant::{Const, Shift, Zeroed};
use crate::memory::BlockRam;
use crate::prelude::*;

const _: () = assert!(Network::HIDDEN_SHIFT == 6 && Network::MAX_ACTIVATION == 255);

/// The offset of a unit's sum, which is more than any can be below zero.
pub const SUM_OFFSET: u64 = 1 << 20;
/// The address of a word of `HIDDEN` has two bits each for the word, the column and the phase.
pub const COLUMN_BIT: u64 = 2;
const PHASE_BIT: u64 = 4;

/// Weights have 128 added, so that every product is unsigned. The caller takes off what that adds.
#[derive(LogicBlock, Default)]
pub struct Column {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    /// The word of `HIDDEN` in `load` is this column's.
    pub loads: Signal<In, Bit>,
    /// Which of its four units the next cycle's inputs are for.
    pub phase: Signal<In, Bits<2>>,
    /// Eight bytes each.
    pub own_view: Signal<In, Bits<64>>,
    pub foe_view: Signal<In, Bits<64>>,
    /// Two cycles after the inputs. With the bias, this leaves the sum an offset of [`SUM_OFFSET`].
    pub compensation: Signal<In, Bits<21>>,
    pub bias: Signal<In, Bits<16>>,
    /// Three cycles after them.
    pub output_weight: Signal<In, Bits<8>>,
    /// Four cycles after them: the clipped unit, and that times its weight.
    pub unit: Signal<Out, Bits<8>>,
    pub weighted: Signal<Out, Bits<16>>,
    /// By word of four inputs, then by phase. They would fit MLABs, but those count as logic.
    stored: [Zeroed<BlockRam<Bits<32>, 2>>; 4],
    weights: [DFF<Bits<32>>; 4],
    /// Sums of two products. A DSP block makes one of these by itself.
    pairs: [DFF<Bits<17>>; 8],
    quarters: [DFF<Bits<18>>; 4],
    sum: DFF<Bits<21>>,
    held_unit: DFF<Bits<8>>,
    held_weighted: DFF<Bits<16>>,
    views: [Signal<Local, Bits<64>>; 2],
    /// The factors of one pair.
    x: [Signal<Local, Bits<8>>; 2],
    weight: [Signal<Local, Bits<8>>; 2],
    terms: [Signal<Local, Bits<17>>; 2],
    clipped: Signal<Local, Bits<8>>,
    positive: Const<21, SUM_OFFSET>,
    too_large: Const<21, { SUM_OFFSET - (256 << Network::HIDDEN_SHIFT) }>,
    full_unit: Const<8, { Network::MAX_ACTIVATION as u64 }>,
    phase_bit: Shift<PHASE_BIT>,
    dropped: Const<3, { Network::HIDDEN_SHIFT as u64 }>,
}

impl Logic for Column {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum, held_unit, held_weighted);
        self.views[0].next = self.own_view.val();
        self.views[1].next = self.foe_view.val();
        for w in 0..4 {
            self.stored[w].clock.next = self.clock.val();
            self.stored[w].write_enable.next =
                self.loads.val() && ((self.load.val().address & 3).index() == w);
            self.stored[w].write_address.next =
                self.load.val().address.get_bits::<2>(self.phase_bit.val().index());
            self.stored[w].write_data.next = self.load.val().data;
            self.stored[w].read_address.next = self.phase.val() + 1;
            self.weights[w].clock.next = self.clock.val();
            self.weights[w].d.next = self.stored[w].read_data.val();
            for p in 0..2 {
                for i in 0..2 {
                    self.x[i].next =
                        self.views[w / 2].val().get_bits::<8>(32 * (w & 1) + 16 * p + 8 * i);
                    self.weight[i].next = self.weights[w].q.val().get_bits::<8>(16 * p + 8 * i);
                }
                self.pairs[2 * w + p].clock.next = self.clock.val();
                self.pairs[2 * w + p].d.next = bit_cast::<17, 32>(
                    bit_cast::<16, 8>(self.x[0].val()) * bit_cast::<16, 8>(self.weight[0].val())
                        + bit_cast::<16, 8>(self.x[1].val())
                            * bit_cast::<16, 8>(self.weight[1].val()),
                );
                self.terms[p].next = self.pairs[2 * w + p].q.val();
            }
            self.quarters[w].clock.next = self.clock.val();
            self.quarters[w].d.next =
                bit_cast::<18, 17>(self.terms[0].val()) + bit_cast::<18, 17>(self.terms[1].val());
        }
        self.sum.d.next = (bit_cast::<21, 18>(self.quarters[0].q.val())
            + bit_cast::<21, 18>(self.quarters[1].q.val()))
            + (bit_cast::<21, 18>(self.quarters[2].q.val())
                + bit_cast::<21, 18>(self.quarters[3].q.val()))
            + (self.compensation.val() + bit_cast::<21, 16>(self.bias.val()));

        self.clipped.next = self.sum.q.val().get_bits::<8>(self.dropped.val().index());
        if !(self.sum.q.val() & self.positive.val()).any() {
            self.clipped.next = 0.into();
        } else if (self.sum.q.val() & self.too_large.val()).any() {
            self.clipped.next = self.full_unit.val();
        }
        self.held_unit.d.next = self.clipped.val();
        self.held_weighted.d.next = bit_cast::<16, 32>(
            bit_cast::<16, 8>(self.clipped.val()) * bit_cast::<16, 8>(self.output_weight.val()),
        );
        self.unit.next = self.held_unit.q.val();
        self.weighted.next = self.held_weighted.q.val();
    }
}
