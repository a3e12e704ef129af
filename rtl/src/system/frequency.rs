//! A frequency counter.

use gomoku_registers::CLOCK_HZ;
use gomoku_registers::system::{ACCELERATOR_CLOCK_RATE, CLOCK_GATE_CYCLES, CLOCK_UNIT_HZ};

use crate::delay::Delay;
use crate::prelude::*;
use crate::table::constant;

/// Bits in a measurement.
pub const RATE_BITS: usize = ACCELERATOR_CLOCK_RATE.width as usize;
const GATE_BITS: usize = CLOCK_GATE_CYCLES.next_power_of_two().ilog2() as usize;

const _: () = assert!(CLOCK_HZ / CLOCK_GATE_CYCLES * 8 == CLOCK_UNIT_HZ, "an edge is one unit");

/// Measures a clock of up to 200 MHz against the board's. A prescaler toggles one bit every eight
/// cycles of the measured clock; only that bit crosses, and its edges are counted for a gate time.
#[derive(LogicBlock)]
pub struct FrequencyCounter {
    /// The board's 50 MHz.
    pub clock: Signal<In, Clock>,
    pub measured_clock: Signal<In, Clock>,
    /// The count of the last whole gate time, in units of 100 kHz.
    pub rate: Signal<Out, Bits<RATE_BITS>>,
    /// On `measured_clock`.
    prescaler: DFF<Bits<4>>,
    synchroniser: Delay<Bit, 2>,
    last_level: DFF<Bit>,
    gate: DFF<Bits<GATE_BITS>>,
    edges: DFF<Bits<RATE_BITS>>,
    result: DFF<Bits<RATE_BITS>>,
    count: Signal<Local, Bits<RATE_BITS>>,
    gate_end: Constant<Bits<GATE_BITS>>,
}

impl Default for FrequencyCounter {
    fn default() -> Self {
        crate::block!(Self {
            gate_end: constant(CLOCK_GATE_CYCLES - 1);
            clock, measured_clock, rate, prescaler, synchroniser, last_level, gate, edges, result, count
        })
    }
}

impl Logic for FrequencyCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, measured_clock, prescaler);
        dff_setup!(self, clock, last_level, gate, edges, result);
        clock!(self, clock, synchroniser);
        self.prescaler.d.next = self.prescaler.q.val() + 1;
        self.synchroniser.early.next = self.prescaler.q.val().get_bit(3);
        self.last_level.d.next = self.synchroniser.late.val();
        self.count.next =
            self.edges.q.val() + (self.synchroniser.late.val() != self.last_level.q.val());

        self.gate.d.next = self.gate.q.val() + 1;
        self.edges.d.next = self.count.val();
        if self.gate.q.val() == self.gate_end.val() {
            self.gate.d.next = 0.into();
            self.edges.d.next = 0.into();
            self.result.d.next = self.count.val();
        }
        self.rate.next = self.result.q.val();
    }
}
