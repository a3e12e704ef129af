//! The opaque bottom layer: backdrop, border, surface and grid.

use gomoku_registers::Register;
use gomoku_registers::video::*;
use gomoku_scene::Palette;

use super::store::{Memory, Portion, PowerOn, Setting, Update};
use super::timing::Beam;
use crate::prelude::*;
use crate::table::constant;

/// Compares a position with a span. The outputs come 1 cycle after `position`.
#[derive(LogicBlock)]
struct Span {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub position: Signal<In, Bits<10>>,
    pub holds: Signal<Out, Bit>,
    pub passed: Signal<Out, Bit>,
    start: Setting<10>,
    stop: Setting<10>,
    started: DFF<Bit>,
    stopped: DFF<Bit>,
}

impl Span {
    fn new(register: Register, power_on: &PowerOn) -> Self {
        crate::block!(Self {
            start: Setting::new(register, SPAN_START, power_on),
            stop: Setting::new(register, SPAN_END, power_on);
            clock, update, position, holds, passed, started, stopped
        })
    }
}

impl Logic for Span {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, start, stop, started, stopped);
        self.start.update.next = self.update.val();
        self.stop.update.next = self.update.val();
        self.started.d.next = self.position.val() >= self.start.value.val();
        self.stopped.d.next = self.position.val() >= self.stop.value.val();
        self.holds.next = self.started.q.val() && !self.stopped.q.val();
        self.passed.next = self.stopped.q.val();
    }
}

/// `beam` comes at cycle 0, `on_line` at cycle 2, and `colour` leaves at cycle 5.
#[derive(LogicBlock)]
pub struct Ground {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub beam: Signal<In, Beam>,
    pub on_line: Signal<In, Bit>,
    pub colour: Signal<Out, Bits<24>>,
    surface_x: Span,
    surface_y: Span,
    border_x: Span,
    border_y: Span,
    grain_across: Memory<8, 9>,
    grain_along: Memory<8, 9>,
    palette: Memory<24, 7>,
    dithered_line: DFF<Bits<10>>,
    on_surface: DFF<Bit>,
    surround: DFF<Bits<7>>,
    entry: DFF<Bits<7>>,
    first_grid: Constant<Bits<7>>,
    first_border: Constant<Bits<7>>,
    first_backdrop: Constant<Bits<7>>,
    first_surface: Constant<Bits<7>>,
    x: Signal<Local, Bits<10>>,
    y: Signal<Local, Bits<10>>,
    dither: Signal<Local, Bits<10>>,
    phase: Signal<Local, Bits<8>>,
}

impl Ground {
    pub fn new(power_on: &PowerOn) -> Self {
        let grain = Portion::of(GRAIN, power_on);
        crate::block!(Self {
            surface_x: Span::new(SURFACE_X, power_on),
            surface_y: Span::new(SURFACE_Y, power_on),
            border_x: Span::new(BORDER_X, power_on),
            border_y: Span::new(BORDER_Y, power_on),
            grain_across: Memory::new(grain.at_bit(GRAIN_ACROSS.shift)),
            grain_along: Memory::new(grain.at_bit(GRAIN_ALONG.shift)),
            palette: Memory::new(Portion::of(PALETTE, power_on)),
            first_grid: constant(Palette::GRID),
            first_border: constant(Palette::BORDER),
            first_backdrop: constant(Palette::BACKDROP),
            first_surface: constant(Palette::SURFACE);
            clock, update, beam, on_line, colour, dithered_line, on_surface, surround, entry, x, y, dither, phase
        })
    }
}

impl Logic for Ground {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, surface_x, surface_y, border_x, border_y, grain_across, grain_along);
        clock!(self, clock, palette, dithered_line, on_surface, surround, entry);
        self.surface_x.update.next = self.update.val();
        self.surface_y.update.next = self.update.val();
        self.border_x.update.next = self.update.val();
        self.border_y.update.next = self.update.val();
        self.grain_across.update.next = self.update.val();
        self.grain_along.update.next = self.update.val();
        self.palette.update.next = self.update.val();

        // Cycle 1.
        self.x.next = self.beam.val().x;
        self.y.next = self.beam.val().y;
        self.surface_x.position.next = self.x.val();
        self.surface_y.position.next = self.y.val();
        self.border_x.position.next = self.x.val();
        self.border_y.position.next = self.y.val();
        self.grain_across.address.next = self.x.val().get_bits::<9>(0);
        self.grain_along.address.next = self.y.val().get_bits::<9>(0);
        // A 2 × 2 ordered dither hides the backdrop's 16-line bands.
        self.dither.next = (((self.x.val() ^ self.y.val()) & 1) << 3) | ((self.y.val() & 1) << 2);
        self.dithered_line.d.next = self.y.val() + self.dither.val();

        // Cycle 2.
        self.on_surface.d.next = self.surface_x.holds.val() && self.surface_y.holds.val();
        self.surround.d.next = self.first_backdrop.val()
            | bit_cast::<7, 5>(self.dithered_line.q.val().get_bits::<5>(4));
        if self.border_x.holds.val() && self.border_y.holds.val() {
            self.surround.d.next = self.first_border.val()
                + (self.surface_x.passed.val() || self.surface_y.passed.val());
        }

        // Cycle 3.
        self.phase.next = self.grain_across.data.val() + self.grain_along.data.val();
        self.entry.d.next = self.surround.q.val();
        if self.on_line.val() {
            self.entry.d.next = self.first_grid.val();
        } else if self.on_surface.q.val() {
            self.entry.d.next =
                self.first_surface.val() | bit_cast::<7, 5>(self.phase.val().get_bits::<5>(3));
        }

        self.palette.address.next = self.entry.q.val();
        self.colour.next = self.palette.data.val();
    }
}
