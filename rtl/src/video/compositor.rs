//! Alpha blending of one layer over the picture so far.

use super::widths::*;
use crate::prelude::*;

const DIFFERENCE_BITS: usize = CHANNEL_BITS + 1;

/// Interpolates one channel, and takes new inputs in every cycle.
#[derive(LogicBlock, Default)]
struct Interpolator {
    pub clock: Signal<In, Clock>,
    /// The picture so far.
    pub under: Signal<In, Channel>,
    /// The layer's colour.
    pub over: Signal<In, Channel>,
    /// Its share, in sixteenths: 0 to 16.
    pub alpha: Signal<In, Alpha>,
    /// `(under × (16 - alpha) + over × alpha) / 16`, rounded down, 2 cycles later.
    pub result: Signal<Out, Channel>,
    /// `over - under`, with 256 added so that the multiplier is an unsigned 9 x 9, three of which share
    /// a DSP block. That adds `16 × alpha` to the result, which `base` subtracts again modulo 256.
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

/// A pipeline of three stages, which takes a pixel in every cycle. A pixel's `over`, `opacity` and
/// `coverage` enter in cycle 0, its `under` in cycle 1, and `blended` leaves in cycle 3.
#[derive(LogicBlock, Default)]
pub struct Compositor {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// The layer's colour: 8 bits each of red, green and blue, red highest.
    pub over: Signal<In, Rgb>,
    /// That colour's opacity, in sixteenths: 0 to 16.
    pub opacity: Signal<In, Alpha>,
    /// How much of the pixel the layer covers, in sixteenths. With 0, `over` and `opacity` may be unknown.
    pub coverage: Signal<In, Alpha>,
    /// The picture so far.
    pub under: Signal<In, Rgb>,
    /// Each channel interpolated, with an alpha of `coverage × opacity / 16`, rounded down.
    pub blended: Signal<Out, Rgb>,
    colour: DFF<Rgb>,
    alpha: DFF<Alpha>,
    /// Blue, green and red.
    channels: [Interpolator; 3],
    product: Signal<Local, Product>,
}

impl Logic for Compositor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, colour, alpha);
        // A palette that was never loaded must not reach the picture, even as unknown bits.
        self.colour.d.next = 0.into();
        self.product.next = 0.into();
        if self.coverage.val().any() {
            self.colour.d.next = self.over.val();
            self.product.next = bit_cast::<FACTOR_BITS, _>(self.coverage.val())
                * bit_cast::<FACTOR_BITS, _>(self.opacity.val());
        }
        self.alpha.d.next = self.product.val().get_bits::<ALPHA_BITS>(4);

        for i in 0..3 {
            self.channels[i].clock.next = self.clock.val();
            self.channels[i].under.next = self.under.val().get_bits::<CHANNEL_BITS>(8 * i);
            self.channels[i].over.next = self.colour.q.val().get_bits::<CHANNEL_BITS>(8 * i);
            self.channels[i].alpha.next = self.alpha.q.val();
        }
        self.blended.next = (bit_cast::<RGB_BITS, _>(self.channels[2].result.val()) << 16)
            | (bit_cast::<RGB_BITS, _>(self.channels[1].result.val()) << 8)
            | bit_cast::<RGB_BITS, _>(self.channels[0].result.val());
    }
}
