//! The layers that are drawn from a point's tile: tints, stones and the cursor.

use gomoku_registers::video::*;

use super::blender::Fragment;
use super::grid::TilePosition;
use super::storage::{CoverageDecoder, HostWrite, PowerOn, ShadowRegister, WindowRam};
use super::widths::*;
use crate::bus::DATA_BITS;
use crate::prelude::*;

/// The address of a point's word, with its bank as the lowest bit.
const MAP_BITS: usize = 10;
/// The address of a pair of texels.
const TILE_BITS: usize = TILE.words.ilog2() as usize;
const TEXEL_BITS: usize = DATA_BITS / 2;
const TINT_BITS: usize = width(POINT_TINT);

/// A tile map. It reads the point's word and the tile's texel, and makes a fragment for each layer.
///
/// `position` enters at cycle 0, `point` leaves at cycle 2 and the fragments at cycle 4.
#[derive(LogicBlock, Default)]
pub struct Points {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub position: Signal<In, TilePosition>,
    /// The point's word, or 0 off the board.
    pub point: Signal<Out, Bits<POINT_BITS>>,
    /// `position`, in step with `point`.
    pub point_position: Signal<Out, TilePosition>,
    pub tint: Signal<Out, Fragment>,
    pub stone: Signal<Out, Fragment>,
    pub cursor: Signal<Out, Fragment>,
    map: WindowRam<POINT_BITS, MAP_BITS>,
    tile: WindowRam<DATA_BITS, TILE_BITS>,
    cursor_column: ShadowRegister<POINT_INDEX_BITS>,
    cursor_row: ShadowRegister<POINT_INDEX_BITS>,
    cursor_ink: ShadowRegister<INK_BITS>,
    delayed: Delay<TilePosition, 2>,
    word: DFF<Bits<POINT_BITS>>,
    texel: DFF<Bits<TEXEL_BITS>>,
    at_cursor: DFF<Bit>,
    tint_mask: CoverageDecoder<MASK_BITS>,
    stone_mask: CoverageDecoder<TEXEL_COVERAGE_BITS>,
    cursor_mask: CoverageDecoder<MASK_BITS>,
    tint_reg: DFF<Fragment>,
    stone_reg: DFF<Fragment>,
    cursor_reg: DFF<Fragment>,
    stone_bit: Shift<{ shift(POINT_STONE) }>,
    white_bit: Shift<{ shift(POINT_WHITE) }>,
    faint_bit: Shift<{ shift(POINT_FAINT) }>,
    tint_lsb: Shift<{ shift(POINT_TINT) }>,
    shade_lsb: Shift<{ shift(TEXEL_SHADE) }>,
    stone_mask_lsb: Shift<{ shift(TEXEL_COVER) }>,
    cursor_mask_lsb: Shift<{ shift(TEXEL_CURSOR) }>,
    tint_mask_lsb: Shift<{ shift(TEXEL_TINT) }>,
    row: Signal<Local, Bits<MAP_BITS>>,
    index: Signal<Local, Bits<MAP_BITS>>,
    tint_colour: Signal<Local, Bits<TINT_BITS>>,
    shade: Signal<Local, Bits<SHADE_BITS>>,
}

impl Points {
    pub fn new(power_on: &PowerOn) -> Self {
        Self {
            map: WindowRam::new(power_on.region(POINTS).banked()),
            tile: WindowRam::new(power_on.region(TILE)),
            cursor_column: power_on.register(CURSOR, CURSOR_COLUMN),
            cursor_row: power_on.register(CURSOR, CURSOR_ROW),
            cursor_ink: power_on.register(CURSOR, CURSOR_INK),
            ..Self::default()
        }
    }
}

impl Logic for Points {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, map, tile, cursor_column, cursor_row, cursor_ink, delayed);
        clock!(self, clock, word, texel, at_cursor, tint_reg, stone_reg, cursor_reg);
        connect!(self => map, tile, cursor_column, cursor_row, cursor_ink: host);

        // Cycles 1 and 2: read word 21 × row + column, and the pair of texels.
        self.row.next = bit_cast::<MAP_BITS, _>(self.position.val().row);
        self.index.next = (self.row.val() << 4)
            + (self.row.val() << 2)
            + self.row.val()
            + bit_cast::<MAP_BITS, _>(self.position.val().column);
        self.map.address.next = (self.index.val() << 1) + self.host.val().front_bank;
        self.tile.address.next = (bit_cast::<TILE_BITS, _>(self.position.val().y) << 5)
            | (bit_cast::<TILE_BITS, _>(self.position.val().x) >> 1);
        self.delayed.early.next = self.position.val();
        self.point_position.next = self.delayed.late.val();
        self.point.next = 0.into();
        if self.delayed.late.val().valid {
            self.point.next = self.map.data.val();
        }

        // Cycle 3: pick the texel from its pair.
        self.word.d.next = self.point.val();
        self.texel.d.next = self.tile.data.val().get_bits::<TEXEL_BITS>(0);
        if self.delayed.late.val().x.get_bit(0) {
            self.texel.d.next = self.tile.data.val().get_bits::<TEXEL_BITS>(16);
        }
        self.at_cursor.d.next = self.delayed.late.val().valid
            && self.cursor_ink.value.val().any()
            && (self.delayed.late.val().column == self.cursor_column.value.val())
            && (self.delayed.late.val().row == self.cursor_row.value.val());

        // Cycle 4: the fragments. White's 64 shades follow black's, and a faint stone has half coverage.
        self.tint_mask.code.next =
            self.texel.q.val().get_bits::<MASK_BITS>(self.tint_mask_lsb.val().index());
        self.tint_colour.next =
            self.word.q.val().get_bits::<TINT_BITS>(self.tint_lsb.val().index());
        self.tint_reg.d.next.colour = bit_cast::<PALETTE_BITS, _>(self.tint_colour.val());
        self.tint_reg.d.next.coverage = 0.into();
        if self.tint_colour.val().any() {
            self.tint_reg.d.next.coverage = self.tint_mask.coverage.val();
        }

        self.stone_mask.code.next =
            self.texel.q.val().get_bits::<TEXEL_COVERAGE_BITS>(self.stone_mask_lsb.val().index());
        self.shade.next = self.texel.q.val().get_bits::<SHADE_BITS>(self.shade_lsb.val().index());
        self.stone_reg.d.next.colour = bit_cast::<PALETTE_BITS, _>(self.shade.val());
        if self.word.q.val().get_bit(self.white_bit.val().index()) {
            self.stone_reg.d.next.colour = bit_cast::<PALETTE_BITS, _>(self.shade.val()) | 64;
        }
        self.stone_reg.d.next.coverage = 0.into();
        if self.word.q.val().get_bit(self.stone_bit.val().index()) {
            self.stone_reg.d.next.coverage = self.stone_mask.coverage.val()
                >> self.word.q.val().get_bits::<1>(self.faint_bit.val().index());
        }

        self.cursor_mask.code.next =
            self.texel.q.val().get_bits::<MASK_BITS>(self.cursor_mask_lsb.val().index());
        self.cursor_reg.d.next.colour = bit_cast::<PALETTE_BITS, _>(self.cursor_ink.value.val());
        self.cursor_reg.d.next.coverage = 0.into();
        if self.at_cursor.q.val() {
            self.cursor_reg.d.next.coverage = self.cursor_mask.coverage.val();
        }

        self.tint.next = self.tint_reg.q.val();
        self.stone.next = self.stone_reg.q.val();
        self.cursor.next = self.cursor_reg.q.val();
    }
}
