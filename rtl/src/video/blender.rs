//! One layer of the picture: its palette, and its place over the layers behind.

use gomoku_registers::video::COLOUR_OPACITY;

use super::compositor::Compositor;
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
    compositor: Compositor,
    opacity_lsb: Shift<{ shift(COLOUR_OPACITY) }>,
}

impl<const A: usize> Blender<A> {
    pub fn new(colours: Region) -> Self {
        Self { palette: WindowRam::new(colours), ..Self::default() }
    }
}

impl<const A: usize> Logic for Blender<A> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, palette, coverage, compositor);
        self.palette.host.next = self.host.val();
        self.palette.address.next = bit_cast::<A, _>(self.fragment.val().colour);
        self.coverage.early.next = self.fragment.val().coverage;
        self.compositor.over.next = self.palette.data.val().get_bits::<RGB_BITS>(0);
        self.compositor.opacity.next =
            self.palette.data.val().get_bits::<ALPHA_BITS>(self.opacity_lsb.val().index());
        self.compositor.coverage.next = self.coverage.late.val();
        self.compositor.under.next = self.under.val();
        self.blended.next = self.compositor.blended.val();
    }
}
