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
//! | the [`Overlay`]  | 9 and 13          |          | 23        |

use gomoku_registers::video::PALETTE;
use gomoku_scene::Palette;

use super::blend::{Blend, Paint};
use super::grid::Grid;
use super::ground::Ground;
use super::line::Line;
use super::marks::Marks;
use super::overlay::Overlay;
use super::points::Points;
use super::store::{Portion, PowerOn, Update};
use super::timing::Beam;
use crate::delay::Delay;
use crate::prelude::*;

/// `OVERLAYS` is 1, or 0 for no text and no sprite.
#[derive(LogicBlock)]
pub struct Renderer<const OVERLAYS: usize> {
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
    beam_at_17: Delay<Beam, 4>,
    on_line_at_6: Delay<Bit, 4>,
    stone_at_8: Delay<Paint, 2>,
    cursor_at_12: Delay<Paint, 6>,

    grid: Grid,
    ground: Ground,
    points: Points,
    marks: Marks,
    line: Line,

    tint_layer: Blend<4>,
    stone_layer: Blend<7>,
    mark_layer: Blend<5>,
    pointer_layer: Blend<5>,
    overlay: [Overlay; OVERLAYS],
}

impl<const OVERLAYS: usize> Renderer<OVERLAYS> {
    pub fn new(power_on: &PowerOn) -> Self {
        let (palette, blank) = (Portion::of(PALETTE, power_on), Portion::blank(PALETTE));
        crate::block!(Self {
            grid: Grid::new(power_on),
            ground: Ground::new(power_on),
            points: Points::new(power_on),
            marks: Marks::new(power_on),
            line: Line::new(power_on),
            tint_layer: Blend::new(blank.at_word(Palette::TINTS)),
            stone_layer: Blend::new(palette.at_word(Palette::STONES)),
            mark_layer: Blend::new(palette),
            pointer_layer: Blend::new(palette),
            overlay: std::array::from_fn(|_| Overlay::new(power_on));
            clock, update, beam, late_beam, colour, beam_at_4, beam_at_6, beam_at_9, beam_at_13, beam_at_17,
            on_line_at_6, stone_at_8, cursor_at_12
        })
    }
}

impl<const OVERLAYS: usize> Logic for Renderer<OVERLAYS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, beam_at_4, beam_at_6, beam_at_9, beam_at_13, beam_at_17);
        clock!(self, clock, on_line_at_6, stone_at_8, cursor_at_12);
        clock!(self, clock, grid, ground, points, marks, line);
        clock!(self, clock, tint_layer, stone_layer, mark_layer, pointer_layer);

        self.beam_at_4.early.next = self.beam.val();
        self.beam_at_6.early.next = self.beam_at_4.late.val();
        self.beam_at_9.early.next = self.beam_at_6.late.val();
        self.beam_at_13.early.next = self.beam_at_9.late.val();
        self.beam_at_17.early.next = self.beam_at_13.late.val();
        self.late_beam.next = self.beam_at_17.late.val();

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

        self.colour.next = self.pointer_layer.blended.val();
        for i in 0..OVERLAYS {
            self.overlay[i].clock.next = self.clock.val();
            self.overlay[i].update.next = self.update.val();
            self.overlay[i].beam_at_9.next = self.beam_at_9.late.val();
            self.overlay[i].beam_at_13.next = self.beam_at_13.late.val();
            self.overlay[i].beam_at_17.next = self.beam_at_17.late.val();
            self.overlay[i].under.next = self.pointer_layer.blended.val();
            self.colour.next = self.overlay[i].colour.val();
            self.late_beam.next = self.overlay[i].late_beam.val();
        }
    }
}
