//! What lies on the points: tints, stones and the cursor.

use gomoku_registers::video::*;

use super::blend::Paint;
use super::grid::Site;
use super::store::{Memory, Portion, PowerOn, Setting, Sixteenths, Update};
use crate::delay::Delay;
use crate::prelude::*;
use crate::table::{Shift, shift};

/// `site` comes at cycle 0, `point` leaves at cycle 2 and the paints at cycle 4.
#[derive(LogicBlock)]
pub struct Points {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub site: Signal<In, Site>,
    /// The point's word, or 0 off the board.
    pub point: Signal<Out, Bits<31>>,
    /// `site`, in step with `point`.
    pub point_site: Signal<Out, Site>,
    pub tint: Signal<Out, Paint>,
    pub stone: Signal<Out, Paint>,
    pub cursor: Signal<Out, Paint>,
    words: Memory<31, 10>,
    tile: Memory<32, 11>,
    cursor_column: Setting<5>,
    cursor_row: Setting<5>,
    cursor_ink: Setting<5>,
    late_site: Delay<Site, 2>,
    word: DFF<Bits<31>>,
    texel: DFF<Bits<16>>,
    at_cursor: DFF<Bit>,
    tint_cover: Sixteenths<3>,
    stone_cover: Sixteenths<4>,
    cursor_cover: Sixteenths<3>,
    tint_paint: DFF<Paint>,
    stone_paint: DFF<Paint>,
    cursor_paint: DFF<Paint>,
    stone_at: Shift,
    white_at: Shift,
    faint_at: Shift,
    tint_at: Shift,
    texel_shade_at: Shift,
    texel_cover_at: Shift,
    texel_cursor_at: Shift,
    texel_tint_at: Shift,
    row: Signal<Local, Bits<10>>,
    index: Signal<Local, Bits<10>>,
    tint_colour: Signal<Local, Bits<4>>,
    shade: Signal<Local, Bits<8>>,
}

impl Points {
    pub fn new(power_on: &PowerOn) -> Self {
        crate::block!(Self {
            words: Memory::new(Portion::of(POINTS, power_on).banked()),
            tile: Memory::new(Portion::of(TILE, power_on)),
            cursor_column: Setting::new(CURSOR, CURSOR_COLUMN, power_on),
            cursor_row: Setting::new(CURSOR, CURSOR_ROW, power_on),
            cursor_ink: Setting::new(CURSOR, CURSOR_INK, power_on),
            stone_at: shift(POINT_STONE),
            white_at: shift(POINT_WHITE),
            faint_at: shift(POINT_FAINT),
            tint_at: shift(POINT_TINT),
            texel_shade_at: shift(TEXEL_SHADE),
            texel_cover_at: shift(TEXEL_COVER),
            texel_cursor_at: shift(TEXEL_CURSOR),
            texel_tint_at: shift(TEXEL_TINT);
            clock, update, site, point, point_site, tint, stone, cursor, late_site, word, texel, at_cursor,
            tint_cover, stone_cover, cursor_cover, tint_paint, stone_paint, cursor_paint, row, index,
            tint_colour, shade
        })
    }
}

impl Logic for Points {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            words,
            tile,
            cursor_column,
            cursor_row,
            cursor_ink,
            late_site,
            word,
            texel
        );
        clock!(self, clock, at_cursor, tint_paint, stone_paint, cursor_paint);
        self.words.update.next = self.update.val();
        self.tile.update.next = self.update.val();
        self.cursor_column.update.next = self.update.val();
        self.cursor_row.update.next = self.update.val();
        self.cursor_ink.update.next = self.update.val();

        // Cycles 1 and 2: word 21 × row + column, and the pair of texels.
        self.row.next = bit_cast::<10, 5>(self.site.val().row);
        self.index.next = (self.row.val() << 4)
            + (self.row.val() << 2)
            + self.row.val()
            + bit_cast::<10, 5>(self.site.val().column);
        self.words.address.next = (self.index.val() << 1) + self.update.val().bank;
        self.tile.address.next = (bit_cast::<11, 6>(self.site.val().y) << 5)
            | (bit_cast::<11, 6>(self.site.val().x) >> 1);
        self.late_site.early.next = self.site.val();
        self.point_site.next = self.late_site.late.val();
        self.point.next = 0.into();
        if self.late_site.late.val().present {
            self.point.next = self.words.data.val();
        }

        // Cycle 3.
        self.word.d.next = self.point.val();
        self.texel.d.next = self.tile.data.val().get_bits::<16>(0);
        if (self.late_site.late.val().x & 1) == 1 {
            self.texel.d.next = self.tile.data.val().get_bits::<16>(16);
        }
        self.at_cursor.d.next = self.late_site.late.val().present
            && self.cursor_ink.value.val().any()
            && (self.late_site.late.val().column == self.cursor_column.value.val())
            && (self.late_site.late.val().row == self.cursor_row.value.val());

        // Cycle 4.
        self.tint_cover.stored.next =
            self.texel.q.val().get_bits::<3>(self.texel_tint_at.val().index());
        self.tint_colour.next = self.word.q.val().get_bits::<4>(self.tint_at.val().index());
        self.tint_paint.d.next.colour = bit_cast::<8, 4>(self.tint_colour.val());
        self.tint_paint.d.next.amount = 0.into();
        if self.tint_colour.val().any() {
            self.tint_paint.d.next.amount = self.tint_cover.widened.val();
        }

        self.stone_cover.stored.next =
            self.texel.q.val().get_bits::<4>(self.texel_cover_at.val().index());
        self.shade.next =
            bit_cast::<8, 6>(self.texel.q.val().get_bits::<6>(self.texel_shade_at.val().index()));
        if self.word.q.val().get_bit(self.white_at.val().index()) {
            self.shade.next = self.shade.val() | 64;
        }
        self.stone_paint.d.next.colour = self.shade.val();
        self.stone_paint.d.next.amount = 0.into();
        if self.word.q.val().get_bit(self.stone_at.val().index()) {
            self.stone_paint.d.next.amount = self.stone_cover.widened.val()
                >> self.word.q.val().get_bits::<1>(self.faint_at.val().index());
        }

        self.cursor_cover.stored.next =
            self.texel.q.val().get_bits::<3>(self.texel_cursor_at.val().index());
        self.cursor_paint.d.next.colour = bit_cast::<8, 5>(self.cursor_ink.value.val());
        self.cursor_paint.d.next.amount = 0.into();
        if self.at_cursor.q.val() {
            self.cursor_paint.d.next.amount = self.cursor_cover.widened.val();
        }

        self.tint.next = self.tint_paint.q.val();
        self.stone.next = self.stone_paint.q.val();
        self.cursor.next = self.cursor_paint.q.val();
    }
}
