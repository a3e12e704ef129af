//! The video page: 640 × 480 drawn pixel by pixel from small memories, with no frame buffer.
//!
//! `gomoku_scene::render` is its model. The page answers every access on the next cycle, in reset
//! too. Reset stops the beam and keeps the scene.

mod blend;
mod grid;
mod ground;
mod line;
mod marks;
mod overlay;
mod points;
mod renderer;
mod sprite;
mod store;
mod text;
mod timing;
mod vga_timing;

use gomoku_registers::video::{SWAP, SWAP_FRAMES};
use gomoku_scene::{Art, Scene};

use crate::bus::PagePort;
use crate::prelude::*;
use crate::table::{Address, Shift, address, shift};
use renderer::Renderer;
use store::{PowerOn, Update};
pub use timing::PixelRate;
use timing::Timing;
pub use vga_timing::VgaTiming;

/// The pins of the ADV7123 and of the VGA socket. Each comes straight from a register.
#[derive(LogicInterface, Default)]
pub struct VgaPins {
    /// The pixel clock. It rises half a pixel after the other pins change.
    pub clk: Signal<Out, Bit>,
    /// Line sync, active low.
    pub hs: Signal<Out, Bit>,
    /// Frame sync, active low.
    pub vs: Signal<Out, Bit>,
    /// High on visible pixels.
    pub blank_n: Signal<Out, Bit>,
    /// Sync on green, which is not used: 0.
    pub sync_n: Signal<Out, Bit>,
    /// Red; 0 in blanking.
    pub r: Signal<Out, Bits<8>>,
    /// Green; 0 in blanking.
    pub g: Signal<Out, Bits<8>>,
    /// Blue; 0 in blanking.
    pub b: Signal<Out, Bits<8>>,
}

/// The whole page.
pub type Video = VideoWith<1>;
/// The page with no text and no sprite, in under half of the memory.
pub type BoardVideo = VideoWith<0>;

/// The page, the beam and the renderer.
#[derive(LogicBlock)]
pub struct VideoWith<const OVERLAYS: usize> {
    /// The fabric clock.
    pub clock: Signal<In, Clock>,
    /// Synchronous, active high.
    pub reset: Signal<In, Bit>,
    /// Makes this pixel the last of its line, so that a simulation can pass over what has not
    /// changed. The core ties it low.
    pub end_line: Signal<In, Bit>,
    /// The video page of the register map, one access at a time. `bus_address` is a word index
    /// within the page: (the map's byte address - 0x20000) / 4. Raise `bus_read` or `bus_write`
    /// for one cycle, and hold `bus_address` and `bus_write_data` until `bus_done`.
    /// `bus_done` is high for one cycle, the next; `bus_read_data` is valid only in that cycle.
    ///
    /// Writes to `POINTS` and `TEXT` go to the hidden one of two banks, and a swap copies nothing.
    /// So write a change, write `SWAP`, read `SWAP` until bit 0 clears, and write the change again.
    pub bus: PagePort,
    /// To the board.
    pub vga: VgaPins,
    timing: Timing,
    renderer: Renderer<OVERLAYS>,
    heard: DFF<Update>,
    pending: DFF<Bit>,
    frames: DFF<Bits<16>>,
    answering: DFF<Bit>,
    pixel_clock: DFF<Bit>,
    line_sync_n: DFF<Bit>,
    frame_sync_n: DFF<Bit>,
    visible: DFF<Bit>,
    colour: DFF<Bits<24>>,
    swap_address: Address,
    frames_at: Shift,
}

impl<const OVERLAYS: usize> VideoWith<OVERLAYS> {
    /// Video that shows the power-on picture.
    pub fn new(rate: PixelRate) -> Self {
        Self::showing(rate, &Scene::power_on(), &Art::default())
    }

    /// Video that powers up with this scene and art. The tints and the sprite start blank.
    pub fn showing(rate: PixelRate, scene: &Scene, art: &Art) -> Self {
        crate::block!(Self {
            renderer: Renderer::new(&PowerOn::new(scene, art)),
            timing: Timing::new(rate),
            swap_address: address(SWAP),
            frames_at: shift(SWAP_FRAMES);
            clock, reset, end_line, bus, vga, heard, pending, frames, answering, pixel_clock, line_sync_n,
            frame_sync_n, visible, colour
        })
    }
}

impl<const OVERLAYS: usize> Logic for VideoWith<OVERLAYS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            timing,
            renderer,
            answering,
            pixel_clock,
            line_sync_n,
            frame_sync_n,
            visible,
            colour
        );
        dff_setup!(self, clock, heard, pending, frames);
        self.timing.reset.next = self.reset.val();
        self.timing.end_line.next = self.end_line.val();
        self.frames.d.next = self.frames.q.val() + self.timing.new_frame.val();

        self.heard.d.next.data = self.bus.write_data.val();
        self.heard.d.next.address = self.bus.address.val();
        self.heard.d.next.write = self.bus.write.val();
        self.heard.d.next.swap = false;
        if self.pending.q.val() && self.timing.may_swap.val() {
            self.pending.d.next = false;
            self.heard.d.next.swap = true;
            self.heard.d.next.bank = !self.heard.q.val().bank;
        }
        if self.bus.write.val() && (self.bus.address.val() == self.swap_address.val()) {
            self.pending.d.next = true;
        }
        self.answering.d.next = self.bus.read.val() || self.bus.write.val();
        self.bus.done.next = self.answering.q.val();
        self.bus.read_data.next = 0.into();
        if self.heard.q.val().address == self.swap_address.val() {
            self.bus.read_data.next = (bit_cast::<32, 16>(self.frames.q.val())
                << self.frames_at.val())
                + self.pending.q.val();
        }

        self.renderer.update.next = self.heard.q.val();
        self.renderer.beam.next = self.timing.beam.val();

        self.pixel_clock.d.next = self.renderer.late_beam.val().leaving;
        self.line_sync_n.d.next = !self.renderer.late_beam.val().line_sync;
        self.frame_sync_n.d.next = !self.renderer.late_beam.val().frame_sync;
        self.visible.d.next = self.renderer.late_beam.val().visible;
        self.colour.d.next = 0.into();
        if self.renderer.late_beam.val().visible {
            self.colour.d.next = self.renderer.colour.val();
        }
        self.vga.clk.next = self.pixel_clock.q.val();
        self.vga.hs.next = self.line_sync_n.q.val();
        self.vga.vs.next = self.frame_sync_n.q.val();
        self.vga.blank_n.next = self.visible.q.val();
        self.vga.sync_n.next = false;
        self.vga.r.next = self.colour.q.val().get_bits::<8>(16);
        self.vga.g.next = self.colour.q.val().get_bits::<8>(8);
        self.vga.b.next = self.colour.q.val().get_bits::<8>(0);
    }
}
