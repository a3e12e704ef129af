//! The VGA timing generator: which pixel is being drawn, and the sync pulses.

use super::widths::{COORD_BITS, Coord};
use crate::prelude::*;

/// One axis of a video mode, in pixels or lines.
struct AxisTiming {
    visible: u32,
    front_porch: u32,
    sync: u32,
    back_porch: u32,
}

/// 640 × 480. At 25 MHz, half the clock, that is 59.52 frames a second.
const HORIZONTAL: AxisTiming =
    AxisTiming { visible: 640, front_porch: 16, sync: 96, back_porch: 48 };
const VERTICAL: AxisTiming = AxisTiming { visible: 480, front_porch: 10, sync: 2, back_porch: 33 };

/// How fast the beam moves. The pipeline behind it runs on every cycle either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelRate {
    /// A pixel every second cycle, as on the board.
    HalfClock,
    /// A pixel every cycle, which halves the cost of simulating a frame. `vga_clk` stays high.
    FullClock,
}

/// A pixel's position, and the signals that must reach the pins with its colour.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Beam {
    pub x: Coord,
    pub y: Coord,
    pub visible: Bit,
    pub hsync: Bit,
    pub vsync: Bit,
    /// This is the pixel's last cycle.
    pub last_cycle: Bit,
}

/// Counts pixels or lines, one for each cycle of `enable`. `position` is registered, and the other
/// outputs are decoded from it in the same cycle.
#[derive(LogicBlock, Default)]
struct SyncCounter {
    pub clock: Signal<In, Clock>,
    /// Synchronous. It sets `position` to 0, with or without `enable`.
    pub reset: Signal<In, Bit>,
    /// `position` steps at the clock's edge.
    pub enable: Signal<In, Bit>,
    /// 0 to `LAST`, and round again. It starts at 0.
    pub position: Signal<Out, Coord>,
    /// High below `PORCH_START`.
    pub visible: Signal<Out, Bit>,
    /// High from `SYNC_START` up to, but not at, `SYNC_END`.
    pub sync: Signal<Out, Bit>,
    /// High at `LAST`.
    pub at_last: Signal<Out, Bit>,
    count: DFF<Coord>,
    porch_start: Parameter<COORD_BITS>,
    sync_start: Parameter<COORD_BITS>,
    sync_end: Parameter<COORD_BITS>,
    last: Parameter<COORD_BITS>,
}

impl SyncCounter {
    fn new(timing: AxisTiming) -> Self {
        let sync_start = timing.visible + timing.front_porch;
        Self {
            porch_start: parameter(timing.visible),
            sync_start: parameter(sync_start),
            sync_end: parameter(sync_start + timing.sync),
            last: parameter(sync_start + timing.sync + timing.back_porch - 1),
            ..Self::default()
        }
    }
}

impl Logic for SyncCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        self.position.next = self.count.q.val();
        self.visible.next = self.count.q.val() < self.porch_start.val();
        self.sync.next = (self.count.q.val() >= self.sync_start.val())
            && (self.count.q.val() < self.sync_end.val());
        self.at_last.next = self.count.q.val() == self.last.val();
        if self.enable.val() {
            self.count.d.next = self.count.q.val() + 1;
            if self.count.q.val() == self.last.val() {
                self.count.d.next = 0.into();
            }
        }
        if self.reset.val() {
            self.count.d.next = 0.into();
        }
    }
}

/// Scans the screen, line by line.
#[derive(LogicBlock, Default)]
pub struct Timing {
    pub clock: Signal<In, Clock>,
    /// Synchronous. It holds the beam, blanked, at the top left.
    pub reset: Signal<In, Bit>,
    /// High for a cycle to go to the start of the next line at once.
    pub end_line: Signal<In, Bit>,
    /// From a register. The syncs are active high, and `last_cycle` is high in a pixel's last cycle.
    pub beam: Signal<Out, Beam>,
    /// Vertical blanking, but for its last line, which lets the pipeline settle after a swap.
    pub may_swap: Signal<Out, Bit>,
    /// High for a cycle as a frame begins.
    pub new_frame: Signal<Out, Bit>,
    horizontal: SyncCounter,
    vertical: SyncCounter,
    enable: DFF<Bit>,
    beam_reg: DFF<Beam>,
    every_cycle: Parameter<1>,
}

impl Timing {
    pub fn new(rate: PixelRate) -> Self {
        Self {
            horizontal: SyncCounter::new(HORIZONTAL),
            vertical: SyncCounter::new(VERTICAL),
            every_cycle: parameter((rate == PixelRate::FullClock).into()),
            ..Self::default()
        }
    }
}

impl Logic for Timing {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, enable, beam_reg);
        clock!(self, clock, horizontal, vertical);
        self.enable.d.next = self.every_cycle.val() == 1 || !self.enable.q.val();
        self.horizontal.reset.next = self.reset.val() || self.end_line.val();
        self.horizontal.enable.next = self.enable.q.val();
        self.vertical.reset.next = self.reset.val();
        self.vertical.enable.next =
            (self.enable.q.val() && self.horizontal.at_last.val()) || self.end_line.val();

        self.beam_reg.d.next.x = self.horizontal.position.val();
        self.beam_reg.d.next.y = self.vertical.position.val();
        self.beam_reg.d.next.visible =
            self.horizontal.visible.val() && self.vertical.visible.val() && !self.reset.val();
        self.beam_reg.d.next.hsync = self.horizontal.sync.val();
        self.beam_reg.d.next.vsync = self.vertical.sync.val();
        self.beam_reg.d.next.last_cycle = self.enable.q.val();
        self.beam.next = self.beam_reg.q.val();
        self.may_swap.next = !self.vertical.visible.val() && !self.vertical.at_last.val();
        self.new_frame.next = self.vertical.enable.val() && self.vertical.at_last.val();
    }
}
