//! A frequency counter.

use gomoku_registers::CLOCK_HZ;
use gomoku_registers::system::{ACCELERATOR_CLOCK_RATE, CLOCK_GATE_CYCLES, CLOCK_UNIT_HZ};

use crate::prelude::*;

/// Bits in a measurement.
pub const RATE_BITS: usize = width(ACCELERATOR_CLOCK_RATE);
const GATE_BITS: usize = clog2(CLOCK_GATE_CYCLES as usize);
const PRESCALER_BITS: usize = 4;

const _: () = assert!(CLOCK_HZ / CLOCK_GATE_CYCLES * 8 == CLOCK_UNIT_HZ, "an edge is one unit");

/// Measures a clock of up to 200 MHz against the board's. A prescaler toggles one bit every eight
/// cycles of the measured clock; only that bit crosses, and its edges are counted for a gate time.
#[derive(LogicBlock, Default)]
pub struct FrequencyCounter {
    /// The board's 50 MHz.
    pub clock: Signal<In, Clock>,
    pub measured_clock: Signal<In, Clock>,
    /// The count of the last whole gate time, in units of 100 kHz.
    pub rate: Signal<Out, Bits<RATE_BITS>>,
    /// On `measured_clock`.
    prescaler: DFF<Bits<PRESCALER_BITS>>,
    synchroniser: Delay<Bit, 2>,
    last_level: DFF<Bit>,
    gate: DFF<Bits<GATE_BITS>>,
    edges: DFF<Bits<RATE_BITS>>,
    result: DFF<Bits<RATE_BITS>>,
    count: Signal<Local, Bits<RATE_BITS>>,
    gate_end: Const<GATE_BITS, { CLOCK_GATE_CYCLES as u64 - 1 }>,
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
