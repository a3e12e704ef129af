//! Lays one layer over the picture so far.

use gomoku_registers::video::COLOUR_OPACITY;

use super::store::{Memory, Portion, Update};
use crate::delay::Delay;
use crate::prelude::*;
use crate::table::{Shift, shift};

/// What a layer puts on a pixel.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Paint {
    /// The colour, counted from the start of the layer's portion of the palette.
    pub colour: Bits<8>,
    /// How much of the pixel it covers, in sixteenths.
    pub amount: Bits<5>,
}

/// One channel of `under + (over - under) × weight / 16`, in 2 cycles.
///
/// The difference has 256 added, so the multiplier is an unsigned 9 x 9, three of which share a DSP
/// block. That adds `16 × weight` to the change, which is taken off again modulo 256.
#[derive(LogicBlock, Default)]
struct Mix {
    pub clock: Signal<In, Clock>,
    pub under: Signal<In, Bits<8>>,
    pub over: Signal<In, Bits<8>>,
    pub weight: Signal<In, Bits<5>>,
    pub mixed: Signal<Out, Bits<8>>,
    difference: Signal<Local, Bits<9>>,
    product: Signal<Local, Bits<32>>,
    change: DFF<Bits<8>>,
    kept: DFF<Bits<8>>,
    sum: DFF<Bits<8>>,
}

impl Logic for Mix {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, change, kept, sum);
        self.difference.next =
            (bit_cast::<9, 8>(self.over.val()) | 256) - bit_cast::<9, 8>(self.under.val());
        self.product.next =
            bit_cast::<16, 9>(self.difference.val()) * bit_cast::<16, 5>(self.weight.val());
        self.change.d.next = self.product.val().get_bits::<8>(4);
        self.kept.d.next = self.under.val() - (bit_cast::<8, 5>(self.weight.val()) << 4);
        self.sum.d.next = self.kept.q.val() + self.change.q.val();
        self.mixed.next = self.sum.q.val();
    }
}

/// A layer with its own copy of `2^A` colours of the palette.
///
/// `paint` comes at cycle 0, `under` at cycle 3, and `blended` leaves at cycle 5.
#[derive(LogicBlock)]
pub struct Blend<const A: usize> {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub paint: Signal<In, Paint>,
    pub under: Signal<In, Bits<24>>,
    pub blended: Signal<Out, Bits<24>>,
    palette: Memory<29, A>,
    amount: Delay<Bits<5>, 2>,
    over: DFF<Bits<24>>,
    weight: DFF<Bits<5>>,
    red: Mix,
    green: Mix,
    blue: Mix,
    opacity_at: Shift,
    product: Signal<Local, Bits<32>>,
}

impl<const A: usize> Blend<A> {
    pub fn new(colours: Portion) -> Self {
        crate::block!(Self {
            palette: Memory::new(colours),
            opacity_at: shift(COLOUR_OPACITY);
            clock, update, paint, under, blended, amount, over, weight, red, green, blue, product
        })
    }
}

impl<const A: usize> Logic for Blend<A> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, palette, amount, over, weight, red, green, blue);
        self.palette.update.next = self.update.val();
        self.palette.address.next = bit_cast::<A, 8>(self.paint.val().colour);
        self.amount.early.next = self.paint.val().amount;

        // A palette that was never loaded must not reach the picture, even as unknown bits.
        self.over.d.next = 0.into();
        self.product.next = 0.into();
        if self.amount.late.val().any() {
            self.over.d.next = self.palette.data.val().get_bits::<24>(0);
            self.product.next = bit_cast::<16, 5>(self.amount.late.val())
                * bit_cast::<16, 5>(
                    self.palette.data.val().get_bits::<5>(self.opacity_at.val().index()),
                );
        }
        self.weight.d.next = self.product.val().get_bits::<5>(4);

        self.red.under.next = self.under.val().get_bits::<8>(16);
        self.red.over.next = self.over.q.val().get_bits::<8>(16);
        self.red.weight.next = self.weight.q.val();
        self.green.under.next = self.under.val().get_bits::<8>(8);
        self.green.over.next = self.over.q.val().get_bits::<8>(8);
        self.green.weight.next = self.weight.q.val();
        self.blue.under.next = self.under.val().get_bits::<8>(0);
        self.blue.over.next = self.over.q.val().get_bits::<8>(0);
        self.blue.weight.next = self.weight.q.val();
        self.blended.next = (bit_cast::<24, 8>(self.red.mixed.val()) << 16)
            | (bit_cast::<24, 8>(self.green.mixed.val()) << 8)
            | bit_cast::<24, 8>(self.blue.mixed.val());
    }
}
