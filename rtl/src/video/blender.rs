//! Alpha blending of one layer over the picture so far.

use gomoku_registers::video::COLOUR_OPACITY;

use super::storage::{HostWrite, Region, WindowRam};
use super::widths::*;
use crate::prelude::*;

/// What a layer draws on one pixel.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Fragment {
    /// An index into the layer's region of the palette.
    pub colour: Bits<PALETTE_BITS>,
    pub coverage: Alpha,
}

const DIFFERENCE_BITS: usize = CHANNEL_BITS + 1;

/// Interpolates one channel: `result` is `under + (over - under) × alpha / 16`, 2 cycles later.
///
/// The difference has 256 added, so the multiplier is an unsigned 9 x 9, three of which share a DSP
/// block. That adds `16 × alpha` to the result, which is subtracted again modulo 256.
#[derive(LogicBlock, Default)]
struct Interpolator {
    pub clock: Signal<In, Clock>,
    pub under: Signal<In, Channel>,
    pub over: Signal<In, Channel>,
    pub alpha: Signal<In, Alpha>,
    pub result: Signal<Out, Channel>,
    difference: Signal<Local, Bits<DIFFERENCE_BITS>>,
    product: Signal<Local, Product>,
    delta: DFF<Channel>,
    base: DFF<Channel>,
    sum: DFF<Channel>,
}

impl Logic for Interpolator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, delta, base, sum);
        self.difference.next = (bit_cast::<DIFFERENCE_BITS, _>(self.over.val()) | 256)
            - bit_cast::<DIFFERENCE_BITS, _>(self.under.val());
        self.product.next = bit_cast::<FACTOR_BITS, _>(self.difference.val())
            * bit_cast::<FACTOR_BITS, _>(self.alpha.val());
        self.delta.d.next = self.product.val().get_bits::<CHANNEL_BITS>(4);
        self.base.d.next = self.under.val() - (bit_cast::<CHANNEL_BITS, _>(self.alpha.val()) << 4);
        self.sum.d.next = self.base.q.val() + self.delta.q.val();
        self.result.next = self.sum.q.val();
    }
}

/// Looks `fragment` up in its own copy of `2^A` palette entries, and blends it over `under`.
///
/// `fragment` enters at cycle 0, `under` at cycle 3, and `blended` leaves at cycle 5.
#[derive(LogicBlock, Default)]
pub struct Blender<const A: usize> {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub fragment: Signal<In, Fragment>,
    pub under: Signal<In, Rgb>,
    pub blended: Signal<Out, Rgb>,
    palette: WindowRam<{ RGB_BITS + ALPHA_BITS }, A>,
    coverage: Delay<Alpha, 2>,
    over: DFF<Rgb>,
    /// The coverage times the colour's opacity.
    alpha: DFF<Alpha>,
    /// Blue, green and red.
    channels: [Interpolator; 3],
    opacity_lsb: Shift<{ shift(COLOUR_OPACITY) }>,
    opacity: Signal<Local, Alpha>,
    product: Signal<Local, Product>,
}

impl<const A: usize> Blender<A> {
    pub fn new(colours: Region) -> Self {
        Self { palette: WindowRam::new(colours), ..Self::default() }
    }
}

impl<const A: usize> Logic for Blender<A> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, palette, coverage, over, alpha);
        self.palette.host.next = self.host.val();
        self.palette.address.next = bit_cast::<A, _>(self.fragment.val().colour);
        self.coverage.early.next = self.fragment.val().coverage;
        self.opacity.next =
            self.palette.data.val().get_bits::<ALPHA_BITS>(self.opacity_lsb.val().index());

        // A palette that was never loaded must not reach the picture, even as unknown bits.
        self.over.d.next = 0.into();
        self.product.next = 0.into();
        if self.coverage.late.val().any() {
            self.over.d.next = self.palette.data.val().get_bits::<RGB_BITS>(0);
            self.product.next = bit_cast::<FACTOR_BITS, _>(self.coverage.late.val())
                * bit_cast::<FACTOR_BITS, _>(self.opacity.val());
        }
        self.alpha.d.next = self.product.val().get_bits::<ALPHA_BITS>(4);

        for i in 0..3 {
            self.channels[i].clock.next = self.clock.val();
            self.channels[i].under.next = self.under.val().get_bits::<CHANNEL_BITS>(8 * i);
            self.channels[i].over.next = self.over.q.val().get_bits::<CHANNEL_BITS>(8 * i);
            self.channels[i].alpha.next = self.alpha.q.val();
        }
        self.blended.next = (bit_cast::<RGB_BITS, _>(self.channels[2].result.val()) << 16)
            | (bit_cast::<RGB_BITS, _>(self.channels[1].result.val()) << 8)
            | bit_cast::<RGB_BITS, _>(self.channels[0].result.val());
    }
}
