//! The network's hidden and output layers, which turn the sums into an evaluation.
//!
//! Four columns take four cycles over the sixteen units. Counting from the cycle of the threats:
//!
//! | Cycle | For the first four units |
//! |---|---|
//! | 0 | multiply; read the biases |
//! | 1, 2 | add |
//! | 3 | clip, and multiply by the output's weights |
//! | 4 | add the columns |
//! | 5 | add to the table's evaluation; the last four units follow in cycle 8 |
//! | 9 | clamp |

mod column;
mod inputs;

use gomoku_engine::{Network, Score};
use gomoku_registers::accelerator as map;

use super::constants::{Highest, Level, Lowest, level};
use super::schedule::{THREATS, VERDICT};
use super::words::{Beat, CORRECTION, CORRECTION_OFFSET, Load, Threats};
use crate::constant::{Const, Shift, Zeroed};
use crate::delay::Delay;
use crate::memory::{BlockRam, Mlab};
use crate::prelude::*;
use column::{COLUMN_BIT, Column};
use inputs::Inputs;

const _: () = assert!(VERDICT - THREATS == 10 && Network::HIDDEN == 16);

/// The offset of the evaluation before it is clamped, and of the table's sum of values.
const RAW_OFFSET: u64 = 1 << 19;
const VALUES_OFFSET: u64 = 1 << 18;
const LIMIT: i32 = Score::EVALUATION_LIMIT.0;

/// Holds the evaluation for a slot, from cycle [`VERDICT`].
#[derive(LogicBlock, Default)]
pub struct Head {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    /// These five are the scorer's.
    pub beat: Signal<In, Beat>,
    pub pool: [Signal<In, Bits<13>>; 16],
    pub values: [Signal<In, Bits<19>>; 2],
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    /// The search's correction, with the threats.
    pub correction: Signal<In, Bits<CORRECTION>>,
    pub evaluation: Signal<Out, Bits<14>>,
    inputs: Inputs,
    columns: [Column; 4],
    /// For two columns each, by threat state and phase.
    hidden_biases: [Zeroed<BlockRam<Bits<32>, 9>>; 2],
    held_biases: [DFF<Bits<32>>; 2],
    /// By phase.
    output_weights: Zeroed<Mlab<Bits<32>, 2>>,
    held_output_weights: DFF<Bits<32>>,
    biases: Zeroed<BlockRam<Bits<12>, 7>>,
    held_bias: DFF<Bits<13>>,
    held_values: DFF<Bits<19>>,
    late_values: Delay<Bits<19>, 2>,
    /// Which four units are in cycles 0, 2, 5 and 6.
    multiplying: DFF<Bits<2>>,
    adding: Delay<Bits<2>, 2>,
    accumulating: Delay<Bits<2>, 3>,
    accumulated: DFF<Bits<2>>,
    /// The table's evaluation.
    start: DFF<Bits<20>>,
    four_units: DFF<Bits<23>>,
    running: DFF<Bits<23>>,
    clamped: DFF<Bits<14>>,
    threat_state: Signal<Local, Bits<7>>,
    units: Signal<Local, Bits<10>>,
    weighted: Signal<Local, Bits<18>>,
    so_far: Signal<Local, Bits<23>>,
    raw: Signal<Local, Bits<20>>,
    column_bit: Shift<COLUMN_BIT>,
    values_offset: Const<19, VALUES_OFFSET>,
    other_offsets:
        Const<20, { RAW_OFFSET - VALUES_OFFSET - map::BIAS_OFFSET as u64 - CORRECTION_OFFSET }>,
    weight_offset_bits: Const<3, { map::WEIGHT_OFFSET.ilog2() as u64 }>,
    dropped: Const<2, { Network::OUTPUT_SHIFT as u64 }>,
    raw_highest: Const<20, { RAW_OFFSET + LIMIT as u64 }>,
    raw_lowest: Const<20, { RAW_OFFSET - LIMIT as u64 }>,
    highest: Highest,
    lowest: Lowest,
    even: Level<{ level(0) }>,
}

impl Logic for Head {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, inputs, output_weights, held_output_weights, biases, held_bias);
        clock!(self, clock, late_values, multiplying, adding, accumulating, accumulated);
        clock!(self, clock, start, four_units, running);
        dff_setup!(self, clock, held_values, clamped);
        self.multiplying.d.next = self.beat.val().line;
        self.adding.early.next = self.multiplying.q.val();
        self.accumulating.early.next = self.adding.late.val();
        self.accumulated.d.next = self.accumulating.late.val();
        self.inputs.beat.next = self.beat.val();
        for i in 0..16 {
            self.inputs.pool[i].next = self.pool[i].val();
        }
        // As the engine's `Threats::bias_index`.
        self.threat_state.next = bits::<7>(0)
            .replace_bit(0, self.own.val().four)
            .replace_bit(1, self.own.val().four_three)
            .replace_bit(2, self.own.val().double_three)
            .replace_bit(3, self.foe.val().four)
            .replace_bit(4, self.foe.val().four_three)
            .replace_bit(5, self.foe.val().double_three)
            .replace_bit(6, self.foe.val().open_four);

        for pair in 0..2 {
            self.hidden_biases[pair].clock.next = self.clock.val();
            self.hidden_biases[pair].write_enable.next =
                self.load.val().hidden_biases && ((self.load.val().address & 1).index() == pair);
            self.hidden_biases[pair].write_address.next =
                bit_cast::<9, 11>(self.load.val().address >> 1);
            self.hidden_biases[pair].write_data.next = self.load.val().data;
            self.hidden_biases[pair].read_address.next =
                (bit_cast::<9, 7>(self.threat_state.val()) << 2)
                    | bit_cast::<9, 2>(self.multiplying.q.val());
            self.held_biases[pair].clock.next = self.clock.val();
            self.held_biases[pair].d.next = self.hidden_biases[pair].read_data.val();
        }
        self.output_weights.write_enable.next = self.load.val().outputs;
        self.output_weights.write_address.next = bit_cast::<2, 11>(self.load.val().address);
        self.output_weights.write_data.next = self.load.val().data;
        self.output_weights.read_address.next = self.adding.late.val();
        self.held_output_weights.d.next = self.output_weights.read_data.val();
        for c in 0..4 {
            self.columns[c].clock.next = self.clock.val();
            self.columns[c].load.next = self.load.val();
            self.columns[c].loads.next = self.load.val().hidden
                && (((self.load.val().address >> self.column_bit.val()) & 3).index() == c);
            self.columns[c].phase.next = self.beat.val().line;
            self.columns[c].own_view.next = self.inputs.views[0].val();
            self.columns[c].foe_view.next = self.inputs.views[1].val();
            self.columns[c].compensation.next = self.inputs.compensation.val();
            self.columns[c].bias.next =
                self.held_biases[c / 2].q.val().get_bits::<16>(16 * (c & 1));
            self.columns[c].output_weight.next =
                self.held_output_weights.q.val().get_bits::<8>(8 * c);
        }
        self.units.next = (bit_cast::<10, 8>(self.columns[0].unit.val())
            + bit_cast::<10, 8>(self.columns[1].unit.val()))
            + (bit_cast::<10, 8>(self.columns[2].unit.val())
                + bit_cast::<10, 8>(self.columns[3].unit.val()));
        self.weighted.next = (bit_cast::<18, 16>(self.columns[0].weighted.val())
            + bit_cast::<18, 16>(self.columns[1].weighted.val()))
            + (bit_cast::<18, 16>(self.columns[2].weighted.val())
                + bit_cast::<18, 16>(self.columns[3].weighted.val()));
        self.four_units.d.next = bit_cast::<23, 18>(self.weighted.val())
            - (bit_cast::<23, 10>(self.units.val()) << self.weight_offset_bits.val());

        if self.beat.val().line == 0 {
            self.held_values.d.next = self.values[0].val() ^ self.values_offset.val();
            if self.beat.val().white_to_move {
                self.held_values.d.next = self.values[1].val() ^ self.values_offset.val();
            }
        }
        self.late_values.early.next = self.held_values.q.val();
        self.biases.write_enable.next = self.load.val().biases;
        self.biases.write_address.next = bit_cast::<7, 11>(self.load.val().address);
        self.biases.write_data.next = bit_cast::<12, 32>(self.load.val().data);
        self.biases.read_address.next = self.threat_state.val();
        self.held_bias.d.next = bit_cast::<13, 12>(self.biases.read_data.val())
            + bit_cast::<13, CORRECTION>(self.correction.val());
        self.start.d.next = bit_cast::<20, 19>(self.late_values.late.val())
            + (bit_cast::<20, 13>(self.held_bias.q.val()) + self.other_offsets.val());

        self.so_far.next = self.running.q.val();
        if self.accumulating.late.val() == 0 {
            self.so_far.next = bit_cast::<23, 20>(self.start.q.val()) << self.dropped.val();
        }
        self.running.d.next = self.so_far.val() + self.four_units.q.val();
        self.raw.next = self.running.q.val().get_bits::<20>(self.dropped.val().index());
        if self.accumulated.q.val() == 3 {
            self.clamped.d.next = self.raw.val().get_bits::<14>(0) ^ self.even.val();
            if self.raw.val() > self.raw_highest.val() {
                self.clamped.d.next = self.highest.val();
            } else if self.raw.val() < self.raw_lowest.val() {
                self.clamped.d.next = self.lowest.val();
            }
        }
        self.evaluation.next = self.clamped.q.val();
    }
}
