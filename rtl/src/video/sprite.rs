//! The movable sprite.

use gomoku_registers::video::*;

use super::blend::Paint;
use super::store::{Memory, Portion, PowerOn, Setting, Sixteenths, Update};
use super::timing::Beam;
use crate::delay::Delay;
use crate::prelude::*;
use crate::table::{Shift, shift};

/// `paint` follows `beam` by 5 cycles.
#[derive(LogicBlock)]
pub struct Sprite {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub beam: Signal<In, Beam>,
    pub paint: Signal<Out, Paint>,
    left: Setting<10>,
    upper: Setting<10>,
    ramp: Setting<2>,
    opacity: Setting<5>,
    even_texels: Memory<10, 11>,
    odd_texels: Memory<10, 11>,
    dx: DFF<Bits<10>>,
    dy: DFF<Bits<10>>,
    hit: Delay<Bit, 2>,
    odd: Delay<Bit, 2>,
    texel: DFF<Bits<10>>,
    widen: Sixteenths<4>,
    faded: DFF<Paint>,
    shade_at: Shift,
    cover_at: Shift,
    product: Signal<Local, Bits<32>>,
}

impl Sprite {
    pub fn new(power_on: &PowerOn) -> Self {
        crate::block!(Self {
            left: Setting::new(SPRITE, PLACE_X, power_on),
            upper: Setting::new(SPRITE, PLACE_Y, power_on),
            ramp: Setting::new(SPRITE, SPRITE_RAMP, power_on),
            opacity: Setting::new(SPRITE, SPRITE_OPACITY, power_on),
            even_texels: Memory::new(Portion::blank(SPRITE_PIXELS)),
            odd_texels: Memory::new(Portion::blank(SPRITE_PIXELS).at_bit(16)),
            shade_at: shift(TEXEL_SHADE),
            cover_at: shift(TEXEL_COVER);
            clock, update, beam, paint, dx, dy, hit, odd, texel, widen, faded, product
        })
    }
}

impl Logic for Sprite {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            left,
            upper,
            ramp,
            opacity,
            even_texels,
            odd_texels,
            dx,
            dy,
            hit,
            odd,
            texel,
            faded
        );
        self.left.update.next = self.update.val();
        self.upper.update.next = self.update.val();
        self.ramp.update.next = self.update.val();
        self.opacity.update.next = self.update.val();
        self.even_texels.update.next = self.update.val();
        self.odd_texels.update.next = self.update.val();

        // Cycle 1. The wrap lets the sprite slide in from the left and from the top.
        self.dx.d.next = self.beam.val().x - self.left.value.val();
        self.dy.d.next = self.beam.val().y - self.upper.value.val();

        // Cycles 2 to 4.
        self.even_texels.address.next = (bit_cast::<11, 6>(self.dy.q.val().get_bits::<6>(0)) << 5)
            | bit_cast::<11, 5>(self.dx.q.val().get_bits::<5>(1));
        self.odd_texels.address.next = self.even_texels.address.val();
        self.hit.early.next =
            self.opacity.value.val().any() && (self.dx.q.val() < 64) && (self.dy.q.val() < 64);
        self.odd.early.next = self.dx.q.val().get_bit(0);
        self.texel.d.next = 0.into();
        if self.hit.late.val() {
            self.texel.d.next = self.even_texels.data.val();
            if self.odd.late.val() {
                self.texel.d.next = self.odd_texels.data.val();
            }
        }

        // Cycle 5.
        self.widen.stored.next = self.texel.q.val().get_bits::<4>(self.cover_at.val().index());
        self.product.next = bit_cast::<16, 5>(self.widen.widened.val())
            * bit_cast::<16, 5>(self.opacity.value.val());
        self.faded.d.next.amount = self.product.val().get_bits::<5>(4);
        self.faded.d.next.colour = (bit_cast::<8, 2>(self.ramp.value.val()) << 6)
            | bit_cast::<8, 6>(self.texel.q.val().get_bits::<6>(self.shade_at.val().index()));
        self.paint.next = self.faded.q.val();
    }
}
