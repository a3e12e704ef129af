//! A delay line.

use rust_hdl::prelude::*;

/// `late` is `early`, `CYCLES` cycles on.
#[derive(LogicBlock)]
pub struct Delay<T: Synth, const CYCLES: usize> {
    pub clock: Signal<In, Clock>,
    pub early: Signal<In, T>,
    pub late: Signal<Out, T>,
    stages: [DFF<T>; CYCLES],
    carried: Signal<Local, T>,
}

impl<T: Synth, const CYCLES: usize> Default for Delay<T, CYCLES> {
    fn default() -> Self {
        crate::block!(Self { stages: std::array::from_fn(|_| DFF::default()); clock, early, late, carried })
    }
}

impl<T: Synth, const CYCLES: usize> Logic for Delay<T, CYCLES> {
    #[hdl_gen]
    fn update(&mut self) {
        self.carried.next = self.early.val();
        for i in 0..CYCLES {
            self.stages[i].clock.next = self.clock.val();
            self.stages[i].d.next = self.carried.val();
            self.carried.next = self.stages[i].q.val();
        }
        self.late.next = self.carried.val();
    }
}
