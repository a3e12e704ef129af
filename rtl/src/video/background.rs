//! The opaque bottom layer: the backdrop, and the board's border, surface and grid.

use gomoku_registers::Register;
use gomoku_registers::video::*;
use gomoku_scene::Palette;

use super::storage::{HostWrite, PowerOn, ShadowRegister, WindowRam};
use super::timing::Beam;
use super::widths::*;
use crate::prelude::*;

/// This layer uses the lower half of the palette.
const ENTRY_BITS: usize = PALETTE_BITS - 1;
/// The backdrop and the surface each have a ramp of 32 colours.
const RAMP_BITS: usize = 5;
const PHASE_BITS: usize = width(GRAIN_ACROSS);
const GRAIN_ADDRESS_BITS: usize = GRAIN.words.ilog2() as usize;

/// Tells whether `position` is `in_range` of two bounds or `past` the upper, 1 cycle later.
#[derive(LogicBlock, Default)]
struct RangeComparator {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub position: Signal<In, Coord>,
    pub in_range: Signal<Out, Bit>,
    pub past: Signal<Out, Bit>,
    start: ShadowRegister<COORD_BITS>,
    stop: ShadowRegister<COORD_BITS>,
    started: DFF<Bit>,
    stopped: DFF<Bit>,
}

impl RangeComparator {
    fn new(register: Register, power_on: &PowerOn) -> Self {
        let [start, stop] = [SPAN_START, SPAN_END].map(|field| power_on.register(register, field));
        Self { start, stop, ..Self::default() }
    }
}

impl Logic for RangeComparator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, start, stop, started, stopped);
        connect!(self => start, stop: host);
        self.started.d.next = self.position.val() >= self.start.value.val();
        self.stopped.d.next = self.position.val() >= self.stop.value.val();
        self.in_range.next = self.started.q.val() && !self.stopped.q.val();
        self.past.next = self.stopped.q.val();
    }
}

/// Chooses a palette entry for every pixel.
///
/// `beam` enters at cycle 0, the grid's `on_line` at cycle 2, and `colour` leaves at cycle 5.
#[derive(LogicBlock, Default)]
pub struct Background {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub beam: Signal<In, Beam>,
    pub on_line: Signal<In, Bit>,
    pub colour: Signal<Out, Rgb>,
    /// Each of these pairs is for x, then y.
    surface: [RangeComparator; 2],
    border: [RangeComparator; 2],
    /// The sum of the two phases picks the surface's colour, which draws the wood's grain.
    grain: [WindowRam<PHASE_BITS, GRAIN_ADDRESS_BITS>; 2],
    palette: WindowRam<RGB_BITS, ENTRY_BITS>,
    dithered_line: DFF<Coord>,
    on_surface: DFF<Bit>,
    /// The border's or the backdrop's.
    outer_entry: DFF<Bits<ENTRY_BITS>>,
    entry: DFF<Bits<ENTRY_BITS>>,
    grid_entry: Const<ENTRY_BITS, { Palette::GRID as u64 }>,
    border_base: Const<ENTRY_BITS, { Palette::BORDER as u64 }>,
    backdrop_base: Const<ENTRY_BITS, { Palette::BACKDROP as u64 }>,
    surface_base: Const<ENTRY_BITS, { Palette::SURFACE as u64 }>,
    xy: [Signal<Local, Coord>; 2],
    dither: Signal<Local, Coord>,
    phase: Signal<Local, Bits<PHASE_BITS>>,
}

impl Background {
    pub fn new(power_on: &PowerOn) -> Self {
        let grain = power_on.region(GRAIN);
        Self {
            surface: [SURFACE_X, SURFACE_Y].map(|range| RangeComparator::new(range, power_on)),
            border: [BORDER_X, BORDER_Y].map(|range| RangeComparator::new(range, power_on)),
            grain: [GRAIN_ACROSS, GRAIN_ALONG].map(|it| WindowRam::new(grain.at_bit(it.shift))),
            palette: WindowRam::new(power_on.region(PALETTE)),
            ..Self::default()
        }
    }
}

impl Logic for Background {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, palette, dithered_line, on_surface, outer_entry, entry);
        self.palette.host.next = self.host.val();

        // Cycle 1: compare the position with the board's edges, and start to read the grain.
        self.xy[0].next = self.beam.val().x;
        self.xy[1].next = self.beam.val().y;
        for i in 0..2 {
            connect!(self => surface[i], border[i], grain[i]: clock);
            connect!(self => surface[i], border[i], grain[i]: host);
            self.surface[i].position.next = self.xy[i].val();
            self.border[i].position.next = self.xy[i].val();
            self.grain[i].address.next = self.xy[i].val().get_bits::<GRAIN_ADDRESS_BITS>(0);
        }
        // A 2 × 2 ordered dither hides the backdrop's 16-line bands.
        self.dither.next =
            (((self.beam.val().x ^ self.beam.val().y) & 1) << 3) | ((self.beam.val().y & 1) << 2);
        self.dithered_line.d.next = self.beam.val().y + self.dither.val();

        // Cycle 2: choose the backdrop or the border. Its bottom and right have a second colour.
        self.on_surface.d.next = self.surface[0].in_range.val() && self.surface[1].in_range.val();
        self.outer_entry.d.next = self.backdrop_base.val()
            | bit_cast::<ENTRY_BITS, _>(self.dithered_line.q.val().get_bits::<RAMP_BITS>(4));
        if self.border[0].in_range.val() && self.border[1].in_range.val() {
            self.outer_entry.d.next =
                self.border_base.val() + (self.surface[0].past.val() || self.surface[1].past.val());
        }

        // Cycle 3: put the surface and the grid in front. Reading the palette takes two more.
        self.phase.next = self.grain[0].data.val() + self.grain[1].data.val();
        self.entry.d.next = self.outer_entry.q.val();
        if self.on_line.val() {
            self.entry.d.next = self.grid_entry.val();
        } else if self.on_surface.q.val() {
            self.entry.d.next = self.surface_base.val()
                | bit_cast::<ENTRY_BITS, _>(self.phase.val().get_bits::<RAMP_BITS>(3));
        }

        self.palette.address.next = self.entry.q.val();
        self.colour.next = self.palette.data.val();
    }
}
