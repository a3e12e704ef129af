//! The offset encoder: from a point near a stone, as one bit of a set, to the difference of their spots.

use super::types::{NEAR_W, STAR_W};
use crate::accelerator::prelude::*;

/// The offset is modulo 256, and comes a cycle after the point.
#[derive(LogicBlock, Default)]
pub struct OffsetEncoder {
    pub clock: Signal<In, Clock>,
    pub point: Signal<In, Bits<STAR_W>>,
    pub offset: Signal<Out, Bits<SPOT_W>>,
    offsets: [Parameter<SPOT_W>; STAR_W],
    held: DFF<Bits<SPOT_W>>,
    so_far: Signal<Local, Bits<SPOT_W>>,
}

impl OffsetEncoder {
    pub fn new() -> Self {
        let (steps, distances) = ([1, 16, 17, -15], [-4, -3, -2, -1, 1, 2, 3, 4]);
        let offset =
            |bit: usize| i32::rem_euclid(steps[bit / NEAR_W] * distances[bit % NEAR_W], 256);
        Self {
            offsets: std::array::from_fn(|bit| parameter(offset(bit) as u32)),
            ..Self::default()
        }
    }
}

impl Logic for OffsetEncoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.so_far.next = 0.into();
        for i in 0..STAR_W {
            if self.point.val().get_bit(i) {
                self.so_far.next = self.so_far.val() | self.offsets[i].val();
            }
        }
        self.held.d.next = self.so_far.val();
        self.offset.next = self.held.q.val();
    }
}
