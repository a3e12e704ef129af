//! The layers, joined into one pipeline that finds a pixel's colour from its place.
//!
//! Each [`Blend`] adds 2 cycles, so each layer's paint is due 2 cycles after the one behind it:
//!
//! | Layer            | Takes the beam at | Paint at | Colour at |
//! |------------------|-------------------|----------|-----------|
//! | ground           | 4                 |          | 9         |
//! | tints            | 0                 | 6        | 11        |
//! | stones           | 0                 | 8        | 13        |
//! | marks and labels | 0                 | 10       | 15        |
//! | cursor and line  | 0 and 6           | 12       | 17        |
//! | paper            | 9                 | 14       | 19        |
//! | glyphs           | 9                 | 16       | 21        |
//! | sprite           | 13                | 18       | 23        |

use gomoku_registers::video::PALETTE;
use gomoku_scene::Palette;
use rust_hdl::prelude::*;

use super::blend::{Blend, Paint};
use super::grid::Grid;
use super::ground::Ground;
use super::line::Line;
use super::marks::Marks;
use super::points::Points;
use super::sprite::Sprite;
use super::store::{Part, PowerOn, Update};
use super::text::Text;
use super::timing::Beam;
use crate::delay::Delay;

#[derive(LogicBlock)]
pub struct Renderer {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub beam: Signal<In, Beam>,
    /// `beam`, in step with `colour`.
    pub late_beam: Signal<Out, Beam>,
    pub colour: Signal<Out, Bits<24>>,

    beam_at_4: Delay<Beam, 4>,
    beam_at_6: Delay<Beam, 2>,
    beam_at_9: Delay<Beam, 3>,
    beam_at_13: Delay<Beam, 4>,
    beam_at_23: Delay<Beam, 10>,
    on_line_at_6: Delay<Bit, 4>,
    stone_at_8: Delay<Paint, 2>,
    cursor_at_12: Delay<Paint, 6>,

    grid: Grid,
    ground: Ground,
    points: Points,
    marks: Marks,
    line: Line,
    text: Text,
    sprite: Sprite,

    tint_layer: Blend<4>,
    stone_layer: Blend<7>,
    mark_layer: Blend<5>,
    pointer_layer: Blend<5>,
    paper_layer: Blend<5>,
    glyph_layer: Blend<5>,
    sprite_layer: Blend<8>,
}

impl Default for Renderer {
    fn default() -> Self {
        let power_on = &PowerOn::new();
        let (palette, blank) = (Part::of(PALETTE, power_on), Part::blank(PALETTE));
        crate::block!(Self {
            grid: Grid::new(power_on),
            ground: Ground::new(power_on),
            points: Points::new(power_on),
            marks: Marks::new(power_on),
            line: Line::new(power_on),
            text: Text::new(power_on),
            sprite: Sprite::new(power_on),
            tint_layer: Blend::new(blank.at_word(Palette::TINTS)),
            stone_layer: Blend::new(palette.at_word(Palette::STONES)),
            mark_layer: Blend::new(palette),
            pointer_layer: Blend::new(blank),
            paper_layer: Blend::new(blank),
            glyph_layer: Blend::new(palette),
            sprite_layer: Blend::new(blank);
            clock, update, beam, late_beam, colour, beam_at_4, beam_at_6, beam_at_9, beam_at_13, beam_at_23,
            on_line_at_6, stone_at_8, cursor_at_12
        })
    }
}

impl Logic for Renderer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, beam_at_4, beam_at_6, beam_at_9, beam_at_13, beam_at_23);
        clock!(self, clock, on_line_at_6, stone_at_8, cursor_at_12);
        clock!(self, clock, grid, ground, points, marks, line, text, sprite);
        clock!(self, clock, tint_layer, stone_layer, mark_layer, pointer_layer);
        clock!(self, clock, paper_layer, glyph_layer, sprite_layer);

        self.beam_at_4.early.next = self.beam.val();
        self.beam_at_6.early.next = self.beam_at_4.late.val();
        self.beam_at_9.early.next = self.beam_at_6.late.val();
        self.beam_at_13.early.next = self.beam_at_9.late.val();
        self.beam_at_23.early.next = self.beam_at_13.late.val();
        self.late_beam.next = self.beam_at_23.late.val();

        self.grid.update.next = self.update.val();
        self.grid.beam.next = self.beam.val();
        self.on_line_at_6.early.next = self.grid.on_line.val();
        self.ground.update.next = self.update.val();
        self.ground.beam.next = self.beam_at_4.late.val();
        self.ground.on_line.next = self.on_line_at_6.late.val();

        self.points.update.next = self.update.val();
        self.points.site.next = self.grid.site.val();
        self.tint_layer.update.next = self.update.val();
        self.tint_layer.paint.next = self.points.tint.val();
        self.tint_layer.under.next = self.ground.colour.val();

        self.stone_at_8.early.next = self.points.stone.val();
        self.stone_layer.update.next = self.update.val();
        self.stone_layer.paint.next = self.stone_at_8.late.val();
        self.stone_layer.under.next = self.tint_layer.blended.val();

        self.marks.update.next = self.update.val();
        self.marks.site.next = self.points.point_site.val();
        self.marks.point.next = self.points.point.val();
        self.mark_layer.update.next = self.update.val();
        self.mark_layer.paint.next = self.marks.paint.val();
        self.mark_layer.under.next = self.stone_layer.blended.val();

        self.line.update.next = self.update.val();
        self.line.beam.next = self.beam_at_6.late.val();
        self.cursor_at_12.early.next = self.points.cursor.val();
        self.pointer_layer.update.next = self.update.val();
        self.pointer_layer.paint.next = self.line.paint.val();
        if self.cursor_at_12.late.val().amount != 0 {
            self.pointer_layer.paint.next = self.cursor_at_12.late.val();
        }
        self.pointer_layer.under.next = self.mark_layer.blended.val();

        self.text.update.next = self.update.val();
        self.text.beam.next = self.beam_at_9.late.val();
        self.paper_layer.update.next = self.update.val();
        self.paper_layer.paint.next = self.text.paper.val();
        self.paper_layer.under.next = self.pointer_layer.blended.val();
        self.glyph_layer.update.next = self.update.val();
        self.glyph_layer.paint.next = self.text.glyph.val();
        self.glyph_layer.under.next = self.paper_layer.blended.val();

        self.sprite.update.next = self.update.val();
        self.sprite.beam.next = self.beam_at_13.late.val();
        self.sprite_layer.update.next = self.update.val();
        self.sprite_layer.paint.next = self.sprite.paint.val();
        self.sprite_layer.under.next = self.glyph_layer.blended.val();
        self.colour.next = self.sprite_layer.blended.val();
    }
}
