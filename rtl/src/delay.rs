//! A delay line.

use gomoku_derive::{LogicBlock, hdl_gen};
use rust_hdl::prelude::*;

use crate::constant::Array;

/// A shift register: `late` is `early`, `CYCLES` cycles later.
#[derive(LogicBlock, Default)]
pub struct Delay<T: Synth, const CYCLES: usize> {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// The input.
    pub early: Signal<In, T>,
    /// The output.
    pub late: Signal<Out, T>,
    stages: Array<DFF<T>, CYCLES>,
}

impl<T: Synth, const CYCLES: usize> Logic for Delay<T, CYCLES> {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..CYCLES {
            self.stages[i].clock.next = self.clock.val();
        }
        // A loop of one iteration, because an index may hold only numbers and loop variables.
        for i in (CYCLES - 1)..CYCLES {
            self.stages[i].d.next = self.early.val();
        }
        for i in 1..CYCLES {
            self.stages[i - 1].d.next = self.stages[i].q.val();
        }
        self.late.next = self.stages[0].q.val();
    }
}
