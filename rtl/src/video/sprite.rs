//! The movable sprite.

use gomoku_registers::video::*;

use super::blender::Fragment;
use super::storage::{CoverageDecoder, HostWrite, PowerOn, Region, ShadowRegister, WindowRam};
use super::timing::Beam;
use super::widths::*;
use crate::prelude::*;

const TEXEL_BITS: usize = SHADE_BITS + TEXEL_COVERAGE_BITS;
/// The address of a pair of texels.
const PAIR_BITS: usize = SPRITE_PIXELS.words.ilog2() as usize;

/// Draws one 64 × 64 picture, faded by its opacity. `fragment` follows `beam` by 5 cycles.
#[derive(LogicBlock, Default)]
pub struct Sprite {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub beam: Signal<In, Beam>,
    pub fragment: Signal<Out, Fragment>,
    x0: ShadowRegister<COORD_BITS>,
    y0: ShadowRegister<COORD_BITS>,
    /// The quarter of the palette that its shades index.
    ramp: ShadowRegister<{ width(SPRITE_RAMP) }>,
    opacity: ShadowRegister<ALPHA_BITS>,
    even_texels: WindowRam<TEXEL_BITS, PAIR_BITS>,
    odd_texels: WindowRam<TEXEL_BITS, PAIR_BITS>,
    dx: DFF<Coord>,
    dy: DFF<Coord>,
    hit: Delay<Bit, 2>,
    odd: Delay<Bit, 2>,
    texel: DFF<Bits<TEXEL_BITS>>,
    mask: CoverageDecoder<TEXEL_COVERAGE_BITS>,
    faded: DFF<Fragment>,
    shade_lsb: Shift<{ shift(TEXEL_SHADE) }>,
    mask_lsb: Shift<{ shift(TEXEL_COVER) }>,
    shade: Signal<Local, Bits<SHADE_BITS>>,
    product: Signal<Local, Product>,
}

impl Sprite {
    pub fn new(power_on: &PowerOn) -> Self {
        Self {
            x0: power_on.register(SPRITE, PLACE_X),
            y0: power_on.register(SPRITE, PLACE_Y),
            ramp: power_on.register(SPRITE, SPRITE_RAMP),
            opacity: power_on.register(SPRITE, SPRITE_OPACITY),
            even_texels: WindowRam::new(Region::zeroed(SPRITE_PIXELS)),
            odd_texels: WindowRam::new(Region::zeroed(SPRITE_PIXELS).at_bit(16)),
            ..Self::default()
        }
    }
}

impl Logic for Sprite {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, x0, y0, ramp, opacity, even_texels, odd_texels);
        clock!(self, clock, dx, dy, hit, odd, texel, faded);
        connect!(self => x0, y0, ramp, opacity, even_texels, odd_texels: host);

        // Cycle 1. The differences wrap, so the sprite can slide in from the left and from the top.
        self.dx.d.next = self.beam.val().x - self.x0.value.val();
        self.dy.d.next = self.beam.val().y - self.y0.value.val();

        // Cycles 2 to 4: read the texel. A line of the picture has 32 pairs.
        self.even_texels.address.next = (bit_cast::<PAIR_BITS, _>(self.dy.q.val()) << 5)
            | bit_cast::<PAIR_BITS, _>(self.dx.q.val().get_bits::<5>(1));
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

        // Cycle 5: scale its coverage by the opacity.
        self.mask.code.next =
            self.texel.q.val().get_bits::<TEXEL_COVERAGE_BITS>(self.mask_lsb.val().index());
        self.shade.next = self.texel.q.val().get_bits::<SHADE_BITS>(self.shade_lsb.val().index());
        self.product.next = bit_cast::<FACTOR_BITS, _>(self.mask.coverage.val())
            * bit_cast::<FACTOR_BITS, _>(self.opacity.value.val());
        self.faded.d.next.coverage = self.product.val().get_bits::<ALPHA_BITS>(4);
        self.faded.d.next.colour = (bit_cast::<PALETTE_BITS, _>(self.ramp.value.val()) << 6)
            | bit_cast::<PALETTE_BITS, _>(self.shade.val());
        self.fragment.next = self.faded.q.val();
    }
}
