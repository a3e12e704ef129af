//! The pixel pipeline: a pixel's position goes in, and its colour comes out.
//!
//! Each [`Blender`] adds 2 cycles, so a layer's fragment is due 2 cycles after that of the layer behind:
//!
//! | Layer            | Takes the beam at | Fragment at | Colour at |
//! |------------------|-------------------|-------------|-----------|
//! | background       | 4                 |             | 9         |
//! | tints            | 0                 | 6           | 11        |
//! | stones           | 0                 | 8           | 13        |
//! | marks and labels | 0                 | 10          | 15        |
//! | cursor and line  | 0 and 6           | 12          | 17        |
//! | the [`Overlay`]  | 9 and 13          |             | 23        |

use gomoku_registers::video::{PALETTE, POINT_TINT};
use gomoku_scene::Palette;

use super::background::Background;
use super::blender::{Blender, Fragment};
use super::grid::Grid;
use super::line::Line;
use super::marks::Marks;
use super::overlay::Overlay;
use super::points::Points;
use super::storage::{HostWrite, PowerOn, Region};
use super::timing::Beam;
use super::widths::*;
use crate::prelude::*;

/// Takes a `beam` every cycle, and gives its `colour` 23 cycles later. With `OVERLAYS` 0 and not 1,
/// it has no tints, text or sprite, and takes 17.
#[derive(LogicBlock, Default)]
pub struct Renderer<const OVERLAYS: usize> {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub beam: Signal<In, Beam>,
    /// `beam`, in step with `colour`.
    pub delayed_beam: Signal<Out, Beam>,
    pub colour: Signal<Out, Rgb>,

    beam_at_4: Delay<Beam, 4>,
    beam_at_6: Delay<Beam, 2>,
    beam_at_9: Delay<Beam, 3>,
    beam_at_13: Delay<Beam, 4>,
    beam_at_17: Delay<Beam, 4>,
    on_line_at_6: Delay<Bit, 4>,
    untinted_at_11: Delay<Rgb, 2>,
    stone_at_8: Delay<Fragment, 2>,
    cursor_at_12: Delay<Fragment, 6>,

    grid: Grid,
    background: Background,
    points: Points,
    marks: Marks,
    line: Line,

    tint_layer: Array<Blender<{ width(POINT_TINT) }>, OVERLAYS>,
    /// A ramp of shades for each of the two colours.
    stone_layer: Blender<{ SHADE_BITS + 1 }>,
    mark_layer: Blender<INK_BITS>,
    cursor_layer: Blender<INK_BITS>,
    overlay: Array<Overlay, OVERLAYS>,
}

impl<const OVERLAYS: usize> Renderer<OVERLAYS> {
    pub fn new(power_on: &PowerOn) -> Self {
        let (palette, zeroed) = (power_on.region(PALETTE), Region::zeroed(PALETTE));
        Self {
            grid: Grid::new(power_on),
            background: Background::new(power_on),
            points: Points::new(power_on),
            marks: Marks::new(power_on),
            line: Line::new(power_on),
            tint_layer: part(std::array::from_fn(|_| Blender::new(zeroed.at_word(Palette::TINTS)))),
            stone_layer: Blender::new(palette.at_word(Palette::STONES)),
            mark_layer: Blender::new(palette),
            cursor_layer: Blender::new(palette),
            overlay: part(std::array::from_fn(|_| Overlay::new(power_on))),
            ..Self::default()
        }
    }
}

impl<const OVERLAYS: usize> Logic for Renderer<OVERLAYS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, beam_at_4, beam_at_6, beam_at_9, beam_at_13, beam_at_17);
        clock!(self, clock, on_line_at_6, untinted_at_11, stone_at_8, cursor_at_12);
        clock!(self, clock, grid, background, points, marks, line);
        clock!(self, clock, stone_layer, mark_layer, cursor_layer);

        self.beam_at_4.early.next = self.beam.val();
        self.beam_at_6.early.next = self.beam_at_4.late.val();
        self.beam_at_9.early.next = self.beam_at_6.late.val();
        self.beam_at_13.early.next = self.beam_at_9.late.val();
        self.beam_at_17.early.next = self.beam_at_13.late.val();
        self.delayed_beam.next = self.beam_at_17.late.val();

        connect!(self => grid: host, beam);
        self.on_line_at_6.early.next = self.grid.on_line.val();
        self.background.host.next = self.host.val();
        self.background.beam.next = self.beam_at_4.late.val();
        self.background.on_line.next = self.on_line_at_6.late.val();

        self.points.host.next = self.host.val();
        self.points.position.next = self.grid.position.val();
        self.untinted_at_11.early.next = self.background.colour.val();
        self.stone_layer.under.next = self.untinted_at_11.late.val();
        for i in 0..OVERLAYS {
            connect!(self => tint_layer[i]: clock, host);
            self.tint_layer[i].fragment.next = self.points.tint.val();
            self.tint_layer[i].under.next = self.background.colour.val();
            self.stone_layer.under.next = self.tint_layer[i].blended.val();
        }

        self.stone_at_8.early.next = self.points.stone.val();
        self.stone_layer.host.next = self.host.val();
        self.stone_layer.fragment.next = self.stone_at_8.late.val();

        connect!(self => marks, mark_layer: host);
        self.marks.position.next = self.points.point_position.val();
        self.marks.point.next = self.points.point.val();
        self.mark_layer.fragment.next = self.marks.fragment.val();
        self.mark_layer.under.next = self.stone_layer.blended.val();

        connect!(self => line, cursor_layer: host);
        self.line.beam.next = self.beam_at_6.late.val();
        self.cursor_at_12.early.next = self.points.cursor.val();
        self.cursor_layer.fragment.next = self.line.fragment.val();
        if self.cursor_at_12.late.val().coverage != 0 {
            self.cursor_layer.fragment.next = self.cursor_at_12.late.val();
        }
        self.cursor_layer.under.next = self.mark_layer.blended.val();

        self.colour.next = self.cursor_layer.blended.val();
        for i in 0..OVERLAYS {
            connect!(self => overlay[i]: clock, host);
            self.overlay[i].beam_at_9.next = self.beam_at_9.late.val();
            self.overlay[i].beam_at_13.next = self.beam_at_13.late.val();
            self.overlay[i].beam_at_17.next = self.beam_at_17.late.val();
            self.overlay[i].under.next = self.cursor_layer.blended.val();
            connect!(overlay[i] => self: colour, delayed_beam);
        }
    }
}
