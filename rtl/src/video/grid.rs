//! Converts a pixel's position to a point of the board, with counters in place of dividers.

use gomoku_registers::Register;
use gomoku_registers::video::*;

use super::storage::{HostWrite, PowerOn, ShadowRegister};
use super::timing::Beam;
use super::widths::*;
use crate::prelude::*;

const PITCH_BITS: usize = width(BOARD_PITCH);
/// The difference of two coordinates, in two's complement.
const DISTANCE_BITS: usize = COORD_BITS + 1;
type PointIndex = Bits<POINT_INDEX_BITS>;
type TexelIndex = Bits<TEXEL_INDEX_BITS>;

/// Where a pixel lies on the board. Each point has a square tile.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct TilePosition {
    /// Column 20 and row 20 are the strips of coordinates.
    pub column: PointIndex,
    pub row: PointIndex,
    /// The pixel in the 64 × 64 picture of a tile, whose centre is 32, 32.
    pub x: TexelIndex,
    pub y: TexelIndex,
    /// The pixel is in a tile or a strip.
    pub valid: Bit,
}

/// Divides `position` along one axis into a tile's `index` and the `offset` within it, for a board
/// of `size` tiles of `pitch` pixels. The outputs follow `position` by 2 cycles.
#[derive(LogicBlock, Default)]
struct TileCounter {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub size: Signal<In, PointIndex>,
    pub pitch: Signal<In, Bits<PITCH_BITS>>,
    pub position: Signal<In, Coord>,
    pub index: Signal<Out, PointIndex>,
    pub offset: Signal<Out, TexelIndex>,
    pub valid: Signal<Out, Bit>,
    /// On a line of the grid. The outermost are two pixels wide.
    pub on_line: Signal<Out, Bit>,
    /// Between the outermost lines, or on one.
    pub on_grid: Signal<Out, Bit>,
    origin: ShadowRegister<COORD_BITS>,
    strip_start: ShadowRegister<COORD_BITS>,
    previous: DFF<Coord>,
    in_tile: DFF<Bit>,
    tile: DFF<PointIndex>,
    pixel: DFF<TexelIndex>,
    strip_offset: DFF<Bits<DISTANCE_BITS>>,
    first_pixel: DFF<TexelIndex>,
    last_pixel: DFF<TexelIndex>,
    last_tile: DFF<PointIndex>,
    index_reg: DFF<PointIndex>,
    offset_reg: DFF<TexelIndex>,
    valid_reg: DFF<Bit>,
    on_line_reg: DFF<Bit>,
    on_grid_reg: DFF<Bit>,
    before_grid: Signal<Local, Bit>,
    after_grid: Signal<Local, Bit>,
}

impl TileCounter {
    fn new(register: Register, power_on: &PowerOn) -> Self {
        let [origin, strip_start] =
            [AXIS_ORIGIN, AXIS_STRIP].map(|it| power_on.register(register, it));
        Self { origin, strip_start, ..Self::default() }
    }
}

impl Logic for TileCounter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, origin, strip_start, previous, strip_offset, first_pixel, last_pixel);
        clock!(self, clock, last_tile, index_reg, offset_reg, valid_reg, on_line_reg, on_grid_reg);
        dff_setup!(self, clock, in_tile, tile, pixel);
        connect!(self => origin, strip_start: host);
        self.first_pixel.d.next = 32 - self.pitch.val().get_bits::<TEXEL_INDEX_BITS>(1);
        self.last_pixel.d.next =
            self.first_pixel.q.val() + self.pitch.val().get_bits::<TEXEL_INDEX_BITS>(0) - 1;
        self.last_tile.d.next = self.size.val() - 1;

        // Cycle 1: count pixels and tiles.
        self.previous.d.next = self.position.val();
        self.strip_offset.d.next = bit_cast::<DISTANCE_BITS, _>(self.position.val())
            - bit_cast::<DISTANCE_BITS, _>(self.strip_start.value.val());
        if self.position.val() == self.origin.value.val() {
            self.in_tile.d.next = self.size.val().any();
            self.tile.d.next = 0.into();
            self.pixel.d.next = self.first_pixel.q.val();
        } else if self.position.val() == 0 {
            self.in_tile.d.next = false;
        } else if self.position.val() != self.previous.q.val() {
            self.pixel.d.next = self.pixel.q.val() + 1;
            if self.pixel.q.val() == self.last_pixel.q.val() {
                self.pixel.d.next = self.first_pixel.q.val();
                self.tile.d.next = self.tile.q.val() + 1;
                if self.tile.q.val() == self.last_tile.q.val() {
                    self.in_tile.d.next = false;
                }
            }
        }

        // Cycle 2: decode the counts. The strip is the middle 16 pixels of tile 20.
        self.before_grid.next = (self.tile.q.val() == 0) && (self.pixel.q.val() < 32);
        self.after_grid.next =
            (self.tile.q.val() == self.last_tile.q.val()) && (self.pixel.q.val() > 32);
        self.on_line_reg.d.next = self.in_tile.q.val()
            && ((self.pixel.q.val() == 32)
                || (self.before_grid.val() && (self.pixel.q.val() == 31))
                || (self.after_grid.val() && (self.pixel.q.val() == 33)));
        self.on_grid_reg.d.next = self.on_line_reg.d.val()
            || (self.in_tile.q.val() && !self.before_grid.val() && !self.after_grid.val());
        self.valid_reg.d.next = self.in_tile.q.val() || (self.strip_offset.q.val() < 16);
        self.index_reg.d.next = self.tile.q.val();
        self.offset_reg.d.next = self.pixel.q.val();
        if !self.in_tile.q.val() {
            self.index_reg.d.next = 20.into();
            self.offset_reg.d.next = self.strip_offset.q.val().get_bits::<TEXEL_INDEX_BITS>(0) + 24;
        }

        self.index.next = self.index_reg.q.val();
        self.offset.next = self.offset_reg.q.val();
        self.valid.next = self.valid_reg.q.val();
        self.on_line.next = self.on_line_reg.q.val();
        self.on_grid.next = self.on_grid_reg.q.val();
    }
}

/// Gives the beam's `position` on the board, and whether it is `on_line` of the grid, 2 cycles later.
#[derive(LogicBlock, Default)]
pub struct Grid {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub beam: Signal<In, Beam>,
    pub position: Signal<Out, TilePosition>,
    pub on_line: Signal<Out, Bit>,
    size: ShadowRegister<POINT_INDEX_BITS>,
    pitch: ShadowRegister<PITCH_BITS>,
    columns: TileCounter,
    rows: TileCounter,
}

impl Grid {
    pub fn new(power_on: &PowerOn) -> Self {
        Self {
            size: power_on.register(BOARD, BOARD_SIZE),
            pitch: power_on.register(BOARD, BOARD_PITCH),
            columns: TileCounter::new(COLUMNS, power_on),
            rows: TileCounter::new(ROWS, power_on),
            ..Self::default()
        }
    }
}

impl Logic for Grid {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, size, pitch, columns, rows);
        connect!(self => size, pitch, columns, rows: host);
        self.columns.size.next = self.size.value.val();
        self.columns.pitch.next = self.pitch.value.val();
        self.columns.position.next = self.beam.val().x;
        self.rows.size.next = self.size.value.val();
        self.rows.pitch.next = self.pitch.value.val();
        self.rows.position.next = self.beam.val().y;

        self.position.next.column = self.columns.index.val();
        self.position.next.row = self.rows.index.val();
        self.position.next.x = self.columns.offset.val();
        self.position.next.y = self.rows.offset.val();
        self.position.next.valid = self.columns.valid.val() && self.rows.valid.val();
        self.on_line.next = (self.columns.on_line.val() && self.rows.on_grid.val())
            || (self.rows.on_line.val() && self.columns.on_grid.val());
    }
}
