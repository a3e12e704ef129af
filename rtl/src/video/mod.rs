//! The video page: 640 × 480 drawn pixel by pixel from small memories, with no frame buffer.
//!
//! `gomoku_scene::render` is its model. The page acknowledges every access on the next cycle, in reset
//! too. Reset stops the beam and keeps the scene.
//!
//! Start at `renderer`. Every block below it has a `host` port, on which it snoops the writes to its
//! own registers and memories. Each layer makes a fragment for every pixel: a palette index, and the
//! coverage, which is the fraction of the pixel that the shape fills.

mod background;
mod blender;
mod compositor;
mod grid;
mod line;
mod marks;
mod overlay;
mod points;
mod renderer;
mod sprite;
mod storage;
mod text;
mod timing;
mod vga_timing;
mod widths;

use gomoku_registers::video::{SWAP, SWAP_FRAMES};
use gomoku_scene::{Art, Scene};

use crate::bus::{DATA_BITS, PagePort};
use crate::prelude::*;
pub use compositor::Compositor;
use renderer::Renderer;
use storage::{HostWrite, PowerOn};
pub use timing::PixelRate;
use timing::Timing;
pub use vga_timing::VgaTiming;
use widths::*;

const FRAMES_BITS: usize = width(SWAP_FRAMES);

/// The pins of the ADV7123 and of the VGA socket. Each comes straight from a register.
#[derive(LogicInterface, Default)]
pub struct VgaPins {
    /// The pixel clock. It rises half a pixel after the other pins change.
    pub clk: Signal<Out, Bit>,
    /// Horizontal sync, active low.
    pub hs: Signal<Out, Bit>,
    /// Vertical sync, active low.
    pub vs: Signal<Out, Bit>,
    /// High on visible pixels.
    pub blank_n: Signal<Out, Bit>,
    /// Sync on green, which is not used: 0.
    pub sync_n: Signal<Out, Bit>,
    /// Red; 0 in blanking.
    pub r: Signal<Out, Channel>,
    /// Green; 0 in blanking.
    pub g: Signal<Out, Channel>,
    /// Blue; 0 in blanking.
    pub b: Signal<Out, Channel>,
}

/// The whole page.
pub type Video = VideoWith<1>;
/// The page with no tints, text or sprite, in under half of the memory.
pub type BoardVideo = VideoWith<0>;

/// The video controller: a register page, the timing generator and the renderer. A pixel reaches
/// `vga` 24 cycles after the timing generator gives its position, or 18 with no overlay.
#[derive(LogicBlock, Default)]
pub struct VideoWith<const OVERLAYS: usize> {
    /// The fabric clock.
    pub clock: Signal<In, Clock>,
    /// Synchronous, active high.
    pub reset: Signal<In, Bit>,
    /// Makes this pixel the last of its line, so that a simulation can skip what has not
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
    /// To the board's pins of the same names, each from a register. The syncs are active low.
    pub vga: VgaPins,
    timing: Timing,
    renderer: Renderer<OVERLAYS>,
    host: DFF<HostWrite>,
    swap_pending: DFF<Bit>,
    frames: DFF<Bits<FRAMES_BITS>>,
    done: DFF<Bit>,
    pixel_clock: DFF<Bit>,
    hsync_n: DFF<Bit>,
    vsync_n: DFF<Bit>,
    visible: DFF<Bit>,
    colour: DFF<Rgb>,
    swap_address: Address<{ address(SWAP) }>,
    frames_lsb: Shift<{ shift(SWAP_FRAMES) }>,
}

impl<const OVERLAYS: usize> VideoWith<OVERLAYS> {
    /// Video that shows the power-on picture.
    pub fn new(rate: PixelRate) -> Self {
        Self::showing(rate, &Scene::power_on(), &Art::default())
    }

    /// Video that powers up with this scene and art. The tints and the sprite start blank.
    pub fn showing(rate: PixelRate, scene: &Scene, art: &Art) -> Self {
        Self {
            renderer: Renderer::new(&PowerOn::new(scene, art)),
            timing: Timing::new(rate),
            ..Self::default()
        }
    }
}

impl<const OVERLAYS: usize> Logic for VideoWith<OVERLAYS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, timing, renderer, done, pixel_clock, hsync_n, vsync_n, visible, colour);
        dff_setup!(self, clock, host, swap_pending, frames);
        connect!(self => timing: reset, end_line);
        self.frames.d.next = self.frames.q.val() + self.timing.new_frame.val();

        self.host.d.next.data = self.bus.write_data.val();
        self.host.d.next.address = self.bus.address.val();
        self.host.d.next.enable = self.bus.write.val();
        self.host.d.next.swap = false;
        if self.swap_pending.q.val() && self.timing.may_swap.val() {
            self.swap_pending.d.next = false;
            self.host.d.next.swap = true;
            self.host.d.next.front_bank = !self.host.q.val().front_bank;
        }
        if self.bus.write.val() && (self.bus.address.val() == self.swap_address.val()) {
            self.swap_pending.d.next = true;
        }
        self.done.d.next = self.bus.read.val() || self.bus.write.val();
        self.bus.done.next = self.done.q.val();
        self.bus.read_data.next = 0.into();
        if self.host.q.val().address == self.swap_address.val() {
            self.bus.read_data.next = (bit_cast::<DATA_BITS, _>(self.frames.q.val())
                << self.frames_lsb.val())
                + self.swap_pending.q.val();
        }

        self.renderer.host.next = self.host.q.val();
        self.renderer.beam.next = self.timing.beam.val();

        self.pixel_clock.d.next = self.renderer.delayed_beam.val().last_cycle;
        self.hsync_n.d.next = !self.renderer.delayed_beam.val().hsync;
        self.vsync_n.d.next = !self.renderer.delayed_beam.val().vsync;
        self.visible.d.next = self.renderer.delayed_beam.val().visible;
        self.colour.d.next = 0.into();
        if self.renderer.delayed_beam.val().visible {
            self.colour.d.next = self.renderer.colour.val();
        }
        self.vga.clk.next = self.pixel_clock.q.val();
        self.vga.hs.next = self.hsync_n.q.val();
        self.vga.vs.next = self.vsync_n.q.val();
        self.vga.blank_n.next = self.visible.q.val();
        self.vga.sync_n.next = false;
        self.vga.r.next = self.colour.q.val().get_bits::<CHANNEL_BITS>(16);
        self.vga.g.next = self.colour.q.val().get_bits::<CHANNEL_BITS>(8);
        self.vga.b.next = self.colour.q.val().get_bits::<CHANNEL_BITS>(0);
    }
}
