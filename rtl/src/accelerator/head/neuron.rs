//! One neuron of the hidden layer: sixteen multipliers, an adder tree and a clipped ReLU.

use gomoku_engine::Network;

use crate::accelerator::prelude::*;

const TWO_PRODUCTS_W: usize = BYTE_PRODUCT_W + 1;

const _: () = assert!(Network::HIDDEN_SHIFT == 6 && Network::MAX_ACTIVATION == 255);

/// Added to a unit's sum so that it is never negative.
pub const SUM_OFFSET: u64 = 1 << 20;
/// The address of a word of `HIDDEN` has two bits each for the word, the neuron and the phase.
pub const NEURON_BIT: u64 = 2;
const PHASE_BIT: u64 = 4;

/// Computes one hidden unit a cycle, with a latency of four. Weights have 128 added, so that every
/// product is unsigned; `compensation` takes that off again.
#[derive(LogicBlock, Default)]
pub struct Neuron {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    /// The word of `HIDDEN` in `table_write` is this neuron's.
    pub is_written: Signal<In, Bit>,
    /// Which of its four units the next cycle's inputs are for.
    pub phase: Signal<In, Bits<CYCLE_W>>,
    /// The sixteen inputs, a byte each.
    pub own_view: Signal<In, Bits<VIEW_W>>,
    pub foe_view: Signal<In, Bits<VIEW_W>>,
    /// Two cycles after the inputs. With the bias, this leaves the sum an offset of [`SUM_OFFSET`].
    pub compensation: Signal<In, Bits<UNIT_SUM_W>>,
    pub bias: Signal<In, Bits<HIDDEN_BIAS_W>>,
    /// Three cycles after them.
    pub output_weight: Signal<In, Bits<BYTE_W>>,
    /// Four cycles after them: the clipped unit, and that times its weight.
    pub unit: Signal<Out, Bits<BYTE_W>>,
    pub weighted: Signal<Out, Bits<BYTE_PRODUCT_W>>,
    /// By word of four inputs, then by phase. They would fit MLABs, but those count as logic.
    stored: [Zeroed<BlockRam<Bits<BUS_W>, 2>>; 4],
    weights: [DFF<Bits<BUS_W>>; 4],
    /// Sums of two products. A DSP block makes one of these by itself.
    pairs: [DFF<Bits<TWO_PRODUCTS_W>>; 8],
    quarters: [DFF<Bits<FOUR_PRODUCTS_W>>; 4],
    sum: DFF<Bits<UNIT_SUM_W>>,
    held_unit: DFF<Bits<BYTE_W>>,
    held_weighted: DFF<Bits<BYTE_PRODUCT_W>>,
    views: [Signal<Local, Bits<VIEW_W>>; 2],
    /// The factors of one pair.
    x: [Signal<Local, Bits<BYTE_W>>; 2],
    weight: [Signal<Local, Bits<BYTE_W>>; 2],
    terms: [Signal<Local, Bits<TWO_PRODUCTS_W>>; 2],
    clipped: Signal<Local, Bits<BYTE_W>>,
    positive: Const<UNIT_SUM_W, SUM_OFFSET>,
    too_large: Const<UNIT_SUM_W, { SUM_OFFSET - (256 << Network::HIDDEN_SHIFT) }>,
    full_unit: Const<BYTE_W, { Network::MAX_ACTIVATION as u64 }>,
    phase_bit: Shift<PHASE_BIT>,
    dropped: Const<3, { Network::HIDDEN_SHIFT as u64 }>,
}

impl Logic for Neuron {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum, held_unit, held_weighted);
        self.views[0].next = self.own_view.val();
        self.views[1].next = self.foe_view.val();
        for w in 0..4 {
            connect!(self => stored[w], weights[w]: clock);
            self.stored[w].write_enable.next =
                self.is_written.val() && ((self.table_write.val().address & 3).index() == w);
            self.stored[w].write_address.next =
                self.table_write.val().address.get_bits::<2>(self.phase_bit.val().index());
            self.stored[w].write_data.next = self.table_write.val().data;
            self.stored[w].read_address.next = self.phase.val() + 1;
            self.weights[w].d.next = self.stored[w].read_data.val();
            for p in 0..2 {
                for i in 0..2 {
                    self.x[i].next =
                        self.views[w / 2].val().get_bits::<BYTE_W>(32 * (w & 1) + 16 * p + 8 * i);
                    self.weight[i].next =
                        self.weights[w].q.val().get_bits::<BYTE_W>(16 * p + 8 * i);
                }
                self.pairs[2 * w + p].clock.next = self.clock.val();
                self.pairs[2 * w + p].d.next = bit_cast::<TWO_PRODUCTS_W, _>(
                    bit_cast::<FACTOR_BITS, _>(self.x[0].val())
                        * bit_cast::<FACTOR_BITS, _>(self.weight[0].val())
                        + bit_cast::<FACTOR_BITS, _>(self.x[1].val())
                            * bit_cast::<FACTOR_BITS, _>(self.weight[1].val()),
                );
                self.terms[p].next = self.pairs[2 * w + p].q.val();
            }
            self.quarters[w].clock.next = self.clock.val();
            self.quarters[w].d.next = bit_cast::<FOUR_PRODUCTS_W, _>(self.terms[0].val())
                + bit_cast::<FOUR_PRODUCTS_W, _>(self.terms[1].val());
        }
        self.sum.d.next = (bit_cast::<UNIT_SUM_W, _>(self.quarters[0].q.val())
            + bit_cast::<UNIT_SUM_W, _>(self.quarters[1].q.val()))
            + (bit_cast::<UNIT_SUM_W, _>(self.quarters[2].q.val())
                + bit_cast::<UNIT_SUM_W, _>(self.quarters[3].q.val()))
            + (self.compensation.val() + bit_cast::<UNIT_SUM_W, _>(self.bias.val()));

        self.clipped.next = self.sum.q.val().get_bits::<BYTE_W>(self.dropped.val().index());
        if !(self.sum.q.val() & self.positive.val()).any() {
            self.clipped.next = 0.into();
        } else if (self.sum.q.val() & self.too_large.val()).any() {
            self.clipped.next = self.full_unit.val();
        }
        self.held_unit.d.next = self.clipped.val();
        self.held_weighted.d.next = bit_cast::<BYTE_PRODUCT_W, _>(
            bit_cast::<FACTOR_BITS, _>(self.clipped.val())
                * bit_cast::<FACTOR_BITS, _>(self.output_weight.val()),
        );
        self.unit.next = self.held_unit.q.val();
        self.weighted.next = self.held_weighted.q.val();
    }
}
