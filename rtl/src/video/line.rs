//! The winning line.

use gomoku_registers::video::*;

use super::blend::Paint;
use super::store::{Masks, Portion, PowerOn, Setting, Update};
use super::timing::Beam;
use crate::prelude::*;

/// Looks a pixel's cover up by its distances from the line's axis and beyond its ends, which gives
/// round caps and any glow. Distances are 12-bit two's complement. `paint` follows `beam` by 6 cycles.
#[derive(LogicBlock)]
pub struct Line {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub beam: Signal<In, Beam>,
    pub paint: Signal<Out, Paint>,
    start_x: Setting<10>,
    start_y: Setting<10>,
    length: Setting<10>,
    direction: Setting<2>,
    ink: Setting<5>,
    profile: Masks<8>,
    dx: DFF<Bits<12>>,
    dy: DFF<Bits<12>>,
    along: DFF<Bits<12>>,
    across: DFF<Bits<12>>,
    aside: DFF<Bits<12>>,
    beyond: DFF<Bits<12>>,
    diagonal: Signal<Local, Bits<1>>,
    reach: Signal<Local, Bits<12>>,
}

impl Line {
    pub fn new(power_on: &PowerOn) -> Self {
        crate::block!(Self {
            start_x: Setting::new(LINE_START, PLACE_X, power_on),
            start_y: Setting::new(LINE_START, PLACE_Y, power_on),
            length: Setting::new(LINE, LINE_LENGTH, power_on),
            direction: Setting::new(LINE, LINE_DIRECTION, power_on),
            ink: Setting::new(LINE, LINE_INK, power_on),
            profile: Masks::new(Portion::of(LINE_PROFILE, power_on));
            clock, update, beam, paint, dx, dy, along, across, aside, beyond, diagonal, reach
        })
    }
}

impl Logic for Line {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, start_x, start_y, length, direction, ink, profile);
        clock!(self, clock, dx, dy, along, across, aside, beyond);
        self.start_x.update.next = self.update.val();
        self.start_y.update.next = self.update.val();
        self.length.update.next = self.update.val();
        self.direction.update.next = self.update.val();
        self.ink.update.next = self.update.val();
        self.profile.update.next = self.update.val();
        self.diagonal.next = self.direction.value.val().get_bits::<1>(1);

        // Cycle 1.
        self.dx.d.next =
            bit_cast::<12, 10>(self.beam.val().x) - bit_cast::<12, 10>(self.start_x.value.val());
        self.dy.d.next =
            bit_cast::<12, 10>(self.beam.val().y) - bit_cast::<12, 10>(self.start_y.value.val());

        // Cycle 2: turn the axes so that the line runs along the first. A diagonal step counts 2.
        self.along.d.next = self.dx.q.val();
        self.across.d.next = self.dy.q.val();
        if self.direction.value.val() == 1 {
            self.along.d.next = self.dy.q.val();
            self.across.d.next = self.dx.q.val();
        } else if self.direction.value.val() == 2 {
            self.along.d.next = self.dx.q.val() + self.dy.q.val();
            self.across.d.next = self.dx.q.val() - self.dy.q.val();
        } else if self.direction.value.val() == 3 {
            self.along.d.next = self.dx.q.val() - self.dy.q.val();
            self.across.d.next = self.dx.q.val() + self.dy.q.val();
        }

        // Cycle 3.
        self.aside.d.next = self.across.q.val();
        if self.across.q.val().get_bit(11) {
            self.aside.d.next = bits::<12>(0) - self.across.q.val();
        }
        self.reach.next = bit_cast::<12, 10>(self.length.value.val()) << self.diagonal.val();
        self.beyond.d.next = 0.into();
        if self.along.q.val().get_bit(11) {
            self.beyond.d.next = bits::<12>(0) - self.along.q.val();
        } else if self.along.q.val() > self.reach.val() {
            self.beyond.d.next = self.along.q.val() - self.reach.val();
        }

        self.profile.enable.next =
            self.ink.value.val().any() && (self.aside.q.val() < 32) && (self.beyond.q.val() < 32);
        self.profile.address.next = (bit_cast::<8, 1>(self.diagonal.val()) << 7)
            | (bit_cast::<8, 5>(self.beyond.q.val().get_bits::<5>(0)) << 2)
            | bit_cast::<8, 2>(self.aside.q.val().get_bits::<2>(3));
        self.profile.column.next = self.aside.q.val().get_bits::<3>(0);
        self.paint.next.colour = bit_cast::<8, 5>(self.ink.value.val());
        self.paint.next.amount = self.profile.amount.val();
    }
}
