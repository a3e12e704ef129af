//! The timing generator with plain ports, for a picture of one's own.

use super::timing::{PixelRate, Timing};
use super::widths::Coord;
use crate::prelude::*;

/// 640 × 480 from a 50 MHz clock, at two cycles a pixel. Every output comes from a register.
#[derive(LogicBlock)]
pub struct VgaTiming {
    /// 50 MHz.
    pub clock: Signal<In, Clock>,
    /// Holds the beam, blanked, at the top left.
    pub reset: Signal<In, Bit>,
    /// The pixel's column, 0 to 799.
    pub x: Signal<Out, Coord>,
    /// Its line, 0 to 524.
    pub y: Signal<Out, Coord>,
    /// The pixel clock. It rises half a pixel after the others change.
    pub vga_clk: Signal<Out, Bit>,
    /// Horizontal sync, active low.
    pub vga_hs: Signal<Out, Bit>,
    /// Vertical sync, active low.
    pub vga_vs: Signal<Out, Bit>,
    /// High on visible pixels.
    pub vga_blank_n: Signal<Out, Bit>,
    timing: Timing,
}

impl Default for VgaTiming {
    fn default() -> Self {
        crate::block!(Self {
            timing: Timing::new(PixelRate::HalfClock);
            clock, reset, x, y, vga_clk, vga_hs, vga_vs, vga_blank_n
        })
    }
}

impl Logic for VgaTiming {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, timing);
        self.timing.reset.next = self.reset.val();
        self.timing.end_line.next = false;
        connect!(timing.beam.val() => self: x, y);
        self.vga_clk.next = self.timing.beam.val().last_cycle;
        self.vga_hs.next = !self.timing.beam.val().hsync;
        self.vga_vs.next = !self.timing.beam.val().vsync;
        self.vga_blank_n.next = self.timing.beam.val().visible;
    }
}
