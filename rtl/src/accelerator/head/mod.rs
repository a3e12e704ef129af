//! The value head: the NNUE's hidden and output layers, which turn the accumulators into an
//! evaluation.
//!
//! Four neurons are shared among the sixteen hidden units, and do four each cycle. Counting from
//! the cycle of the threats:
//!
//! | Cycle | For the first four units |
//! |---|---|
//! | 0 | multiply, and add in pairs; read the biases |
//! | 1, 2 | add |
//! | 3 | clip, and multiply by the output's weights |
//! | 4 | add the four neurons |
//! | 5 | add to the shape table's evaluation; the last four units follow in cycle 8 |
//! | 9 | clamp |

mod inputs;
mod neuron;

use gomoku_engine::{Network, Score};
use gomoku_registers::accelerator as map;

use crate::accelerator::prelude::*;
use inputs::Inputs;
use neuron::{NEURON_BIT, Neuron};

/// The threat state, and above it the colour to move.
const THREAT_STATE_W: usize = 8;
const BIAS_ADDRESS_W: usize = THREAT_STATE_W + CYCLE_W;
const BIAS_W: usize = width(map::BIASES_VALUE);
/// The evaluation before it is clamped, and the same with the output layer's fraction.
const RAW_W: usize = VALUE_SUM_W + 1;
const OUTPUT_SUM_W: usize = RAW_W + Network::OUTPUT_SHIFT as usize;

const _: () = assert!(RESULTS - THREATS == 10 && Network::HIDDEN == 16);

/// The offset of the evaluation before it is clamped, and of the table's sum of values.
const RAW_OFFSET: u64 = 1 << 19;
const VALUES_OFFSET: u64 = 1 << 18;
const LIMIT: i32 = Score::EVALUATION_LIMIT.0;

/// Takes the accumulators in cycle `SUMS`, and holds the evaluation for a slot from cycle
/// [`RESULTS`].
#[derive(LogicBlock, Default)]
pub struct Head {
    pub clock: Signal<In, Clock>,
    /// A word of weights or margins, for the table whose flag is set.
    pub table_write: Signal<In, TableWrite>,
    /// The tag that goes with `sums` and `values`.
    pub tag: Signal<In, LineTag>,
    /// The NNUE accumulator's channels, from the scorer.
    pub sums: [Signal<In, Bits<SUM_W>>; 16],
    /// Each colour's sum of pattern values.
    pub values: [Signal<In, Bits<VALUE_SUM_W>>; 2],
    /// The threats of the side to move, a cycle after `sums`.
    pub own: Signal<In, Threats>,
    /// Its opponent's.
    pub foe: Signal<In, Threats>,
    /// For the side to move.
    pub evaluation: Signal<Out, Bits<SCORE_W>>,
    inputs: Inputs,
    neurons: [Neuron; 4],
    /// For two neurons each, by threat state and phase.
    hidden_biases: [Zeroed<BlockRam<Bits<BUS_W>, BIAS_ADDRESS_W>>; 2],
    held_biases: [DFF<Bits<BUS_W>>; 2],
    /// By phase.
    output_weights: Zeroed<Mlab<Bits<BUS_W>, CYCLE_W>>,
    held_output_weights: DFF<Bits<BUS_W>>,
    biases: Zeroed<BlockRam<Bits<BIAS_W>, THREAT_STATE_W>>,
    held_bias: DFF<Bits<BIAS_W>>,
    white_to_move: DFF<Bit>,
    held_values: DFF<Bits<VALUE_SUM_W>>,
    late_values: Delay<Bits<VALUE_SUM_W>, 2>,
    /// The phase (which four units) that is in cycles 0, 2, 5 and 6.
    multiplying: DFF<Bits<CYCLE_W>>,
    adding: Delay<Bits<CYCLE_W>, 2>,
    accumulating: Delay<Bits<CYCLE_W>, 3>,
    accumulated: DFF<Bits<CYCLE_W>>,
    /// The shape table's evaluation, with its bias.
    start: DFF<Bits<RAW_W>>,
    four_units: DFF<Bits<OUTPUT_SUM_W>>,
    running: DFF<Bits<OUTPUT_SUM_W>>,
    clamped: DFF<Bits<SCORE_W>>,
    threat_state: Signal<Local, Bits<THREAT_STATE_W>>,
    units: Signal<Local, Bits<FOUR_BYTES_W>>,
    weighted: Signal<Local, Bits<FOUR_PRODUCTS_W>>,
    so_far: Signal<Local, Bits<OUTPUT_SUM_W>>,
    raw: Signal<Local, Bits<RAW_W>>,
    neuron_bit: Shift<NEURON_BIT>,
    values_offset: Const<VALUE_SUM_W, VALUES_OFFSET>,
    other_offsets: Const<RAW_W, { RAW_OFFSET - VALUES_OFFSET - map::BIAS_OFFSET as u64 }>,
    weight_offset_bits: Const<3, { map::WEIGHT_OFFSET.ilog2() as u64 }>,
    dropped: Const<2, { Network::OUTPUT_SHIFT as u64 }>,
    raw_highest: Const<RAW_W, { RAW_OFFSET + LIMIT as u64 }>,
    raw_lowest: Const<RAW_W, { RAW_OFFSET - LIMIT as u64 }>,
    highest: MaxEvaluation,
    lowest: MinEvaluation,
    zero_score: ScoreConst<{ biased(0) }>,
}

impl Logic for Head {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, inputs, output_weights, held_output_weights, biases, held_bias);
        clock!(self, clock, late_values, multiplying, adding, accumulating, accumulated);
        clock!(self, clock, start, four_units, running, white_to_move);
        self.white_to_move.d.next = self.tag.val().white_to_move;
        dff_setup!(self, clock, held_values, clamped);
        self.multiplying.d.next = self.tag.val().line;
        self.adding.early.next = self.multiplying.q.val();
        self.accumulating.early.next = self.adding.late.val();
        self.accumulated.d.next = self.accumulating.late.val();
        self.inputs.tag.next = self.tag.val();
        for i in 0..16 {
            self.inputs.sums[i].next = self.sums[i].val();
        }
        // As the engine's `Threats::bias_index`.
        self.threat_state.next = bits::<THREAT_STATE_W>(0)
            .replace_bit(0, self.own.val().four)
            .replace_bit(1, self.own.val().four_three)
            .replace_bit(2, self.own.val().double_three)
            .replace_bit(3, self.foe.val().four)
            .replace_bit(4, self.foe.val().four_three)
            .replace_bit(5, self.foe.val().double_three)
            .replace_bit(6, self.foe.val().open_four)
            .replace_bit(7, self.white_to_move.q.val());

        // The hidden layer's biases, the output weights and the four neurons.
        for pair in 0..2 {
            connect!(self => hidden_biases[pair], held_biases[pair]: clock);
            self.hidden_biases[pair].write_enable.next = self.table_write.val().hidden_biases
                && ((self.table_write.val().address & 1).index() == pair);
            self.hidden_biases[pair].write_address.next =
                bit_cast::<BIAS_ADDRESS_W, _>(self.table_write.val().address >> 1);
            self.hidden_biases[pair].write_data.next = self.table_write.val().data;
            self.hidden_biases[pair].read_address.next =
                (bit_cast::<BIAS_ADDRESS_W, _>(self.threat_state.val()) << 2)
                    | bit_cast::<BIAS_ADDRESS_W, _>(self.multiplying.q.val());
            self.held_biases[pair].d.next = self.hidden_biases[pair].read_data.val();
        }
        self.output_weights.write_enable.next = self.table_write.val().outputs;
        self.output_weights.write_address.next =
            bit_cast::<CYCLE_W, _>(self.table_write.val().address);
        self.output_weights.write_data.next = self.table_write.val().data;
        self.output_weights.read_address.next = self.adding.late.val();
        self.held_output_weights.d.next = self.output_weights.read_data.val();
        for c in 0..4 {
            connect!(self => neurons[c]: clock, table_write);
            self.neurons[c].is_written.next = self.table_write.val().hidden
                && (((self.table_write.val().address >> self.neuron_bit.val()) & 3).index() == c);
            self.neurons[c].phase.next = self.tag.val().line;
            self.neurons[c].own_view.next = self.inputs.views[0].val();
            self.neurons[c].foe_view.next = self.inputs.views[1].val();
            self.neurons[c].compensation.next = self.inputs.compensation.val();
            self.neurons[c].bias.next =
                self.held_biases[c / 2].q.val().get_bits::<HIDDEN_BIAS_W>(16 * (c & 1));
            self.neurons[c].output_weight.next =
                self.held_output_weights.q.val().get_bits::<BYTE_W>(8 * c);
        }
        self.units.next = (bit_cast::<FOUR_BYTES_W, _>(self.neurons[0].unit.val())
            + bit_cast::<FOUR_BYTES_W, _>(self.neurons[1].unit.val()))
            + (bit_cast::<FOUR_BYTES_W, _>(self.neurons[2].unit.val())
                + bit_cast::<FOUR_BYTES_W, _>(self.neurons[3].unit.val()));
        self.weighted.next = (bit_cast::<FOUR_PRODUCTS_W, _>(self.neurons[0].weighted.val())
            + bit_cast::<FOUR_PRODUCTS_W, _>(self.neurons[1].weighted.val()))
            + (bit_cast::<FOUR_PRODUCTS_W, _>(self.neurons[2].weighted.val())
                + bit_cast::<FOUR_PRODUCTS_W, _>(self.neurons[3].weighted.val()));
        self.four_units.d.next = bit_cast::<OUTPUT_SUM_W, _>(self.weighted.val())
            - (bit_cast::<OUTPUT_SUM_W, _>(self.units.val()) << self.weight_offset_bits.val());

        // The shape table's evaluation, to which the units are added.
        if self.tag.val().line == 0 {
            self.held_values.d.next = self.values[0].val() ^ self.values_offset.val();
            if self.tag.val().white_to_move {
                self.held_values.d.next = self.values[1].val() ^ self.values_offset.val();
            }
        }
        self.late_values.early.next = self.held_values.q.val();
        self.biases.write_enable.next = self.table_write.val().biases;
        self.biases.write_address.next =
            bit_cast::<THREAT_STATE_W, _>(self.table_write.val().address);
        self.biases.write_data.next = bit_cast::<BIAS_W, _>(self.table_write.val().data);
        self.biases.read_address.next = self.threat_state.val();
        self.held_bias.d.next = self.biases.read_data.val();
        self.start.d.next = bit_cast::<RAW_W, _>(self.late_values.late.val())
            + (bit_cast::<RAW_W, _>(self.held_bias.q.val()) + self.other_offsets.val());

        // Accumulate over the four phases, then clamp.
        self.so_far.next = self.running.q.val();
        if self.accumulating.late.val() == 0 {
            self.so_far.next =
                bit_cast::<OUTPUT_SUM_W, _>(self.start.q.val()) << self.dropped.val();
        }
        self.running.d.next = self.so_far.val() + self.four_units.q.val();
        self.raw.next = self.running.q.val().get_bits::<RAW_W>(self.dropped.val().index());
        if self.accumulated.q.val() == 3 {
            self.clamped.d.next = self.raw.val().get_bits::<SCORE_W>(0) ^ self.zero_score.val();
            if self.raw.val() > self.raw_highest.val() {
                self.clamped.d.next = self.highest.val();
            } else if self.raw.val() < self.raw_lowest.val() {
                self.clamped.d.next = self.lowest.val();
            }
        }
        self.evaluation.next = self.clamped.q.val();
    }
}
