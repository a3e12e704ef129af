//! The input layer: it shifts and clips the accumulators to bytes, the mover's channels first.

use gomoku_engine::Network;
use gomoku_registers::accelerator as map;

use super::neuron::SUM_OFFSET;
use crate::accelerator::prelude::*;

/// The sum of all sixteen inputs.
const INPUT_SUM_W: usize = BYTE_W + 4;

/// Takes the accumulators when `tag` has line 0, and holds the bytes for the next slot.
#[derive(LogicBlock, Default)]
pub struct Inputs {
    pub clock: Signal<In, Clock>,
    pub tag: Signal<In, LineTag>,
    pub sums: [Signal<In, Bits<SUM_W>>; 16],
    /// The mover's perspective, then the other side's: a byte for each channel.
    pub views: [Signal<Out, Bits<VIEW_W>>; 2],
    /// Two cycles later: what a neuron adds to cancel the offsets of its weights and bias.
    pub compensation: Signal<Out, Bits<UNIT_SUM_W>>,
    held: [DFF<Bits<BYTE_W>>; 16],
    quarters: [DFF<Bits<FOUR_BYTES_W>>; 4],
    held_compensation: DFF<Bits<UNIT_SUM_W>>,
    clipped: [Signal<Local, Bits<BYTE_W>>; 16],
    input_byte: Signal<Local, Bits<BYTE_W>>,
    terms: [Signal<Local, Bits<FOUR_BYTES_W>>; 16],
    joined: Signal<Local, Bits<VIEW_W>>,
    sum: Signal<Local, Bits<INPUT_SUM_W>>,
    dropped: Const<2, { Network::INPUT_SHIFT as u64 }>,
    input_bits: Shift<{ Network::MAX_ACTIVATION.count_ones() as u64 }>,
    full_input: Const<BYTE_W, { Network::MAX_ACTIVATION as u64 }>,
    offsets: Const<UNIT_SUM_W, { SUM_OFFSET - map::HIDDEN_BIAS_OFFSET as u64 }>,
    weight_offset_bits: Const<3, { map::WEIGHT_OFFSET.ilog2() as u64 }>,
}

impl Logic for Inputs {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_compensation);
        for i in 0..16 {
            self.clipped[i].next =
                self.sums[i].val().get_bits::<BYTE_W>(self.dropped.val().index());
            if ((self.sums[i].val() >> self.dropped.val()) >> self.input_bits.val()).any() {
                self.clipped[i].next = self.full_input.val();
            }
        }
        self.joined.next = 0.into();
        for i in 0..16 {
            self.held[i].clock.next = self.clock.val();
            self.held[i].d.next = self.held[i].q.val();
            if self.tag.val().line == 0 {
                self.held[i].d.next = self.clipped[i].val();
                if self.tag.val().white_to_move {
                    self.held[i].d.next = self.clipped[(i + 8) % 16].val();
                }
            }
            self.input_byte.next = self.held[i].q.val();
            self.terms[i].next = bit_cast::<FOUR_BYTES_W, _>(self.input_byte.val());
            self.joined.next =
                (self.joined.val() >> 8) | (bit_cast::<VIEW_W, _>(self.input_byte.val()) << 56);
            self.views[i / 8].next = self.joined.val();
        }

        for q in 0..4 {
            self.quarters[q].clock.next = self.clock.val();
            self.quarters[q].d.next = (self.terms[4 * q].val() + self.terms[4 * q + 1].val())
                + (self.terms[4 * q + 2].val() + self.terms[4 * q + 3].val());
        }
        self.sum.next = (bit_cast::<INPUT_SUM_W, _>(self.quarters[0].q.val())
            + bit_cast::<INPUT_SUM_W, _>(self.quarters[1].q.val()))
            + (bit_cast::<INPUT_SUM_W, _>(self.quarters[2].q.val())
                + bit_cast::<INPUT_SUM_W, _>(self.quarters[3].q.val()));
        self.held_compensation.d.next = self.offsets.val()
            - (bit_cast::<UNIT_SUM_W, _>(self.sum.val()) << self.weight_offset_bits.val());
        self.compensation.next = self.held_compensation.q.val();
    }
}
