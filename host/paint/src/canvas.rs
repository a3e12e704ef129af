//! Free drawing on the text layer.
//!
//! The hardware gives each 8x16 cell one ink (foreground colour), one paper (background colour) and
//! one of 512 loadable glyphs. Drawing fills in a mask for each cell, and [`Canvas::finish`] loads
//! the distinct masks as glyphs. That gives proportional type, round corners and graphs.

use std::collections::{HashMap, HashSet};

use gomoku_scene::{COLUMNS, Cell, GLYPHS, Glyph, Ink, ROWS, Scene, Sprite};

use crate::font::Typeface;
use gomoku_console::view::Target;

/// The size of a cell in pixels.
pub const CELL_WIDTH: i32 = 8;
pub const ROW: i32 = 16;

/// A rectangle of pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, width, height }
    }

    pub const fn right(self) -> i32 {
        self.left + self.width
    }

    pub const fn middle(self) -> i32 {
        self.left + self.width / 2
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.top + self.height).contains(&y)
    }

    /// This rectangle with round corners, as a signed distance function of the offset from its
    /// centre.
    pub fn rounded(self, corner: f32) -> impl Fn(f32, f32) -> f32 {
        move |x, y| {
            let beyond = |offset: f32, side: i32| offset.abs() - side as f32 / 2.0 + corner;
            let (x, y) = (beyond(x, self.width), beyond(y, self.height));
            x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - corner
        }
    }
}

#[derive(Clone, Copy)]
struct Tile {
    mask: Glyph,
    ink: Ink,
    paper: Ink,
}

const BLANK: Tile = Tile { mask: Glyph::EMPTY, ink: Ink::CLEAR, paper: Ink::CLEAR };

pub struct Canvas {
    tiles: Vec<Tile>,
    /// What the mouse can point at. Later ones lie on top.
    pub targets: Vec<(Area, Target)>,
    /// Whether the one sprite is free for a trophy.
    pub has_sprite: bool,
    /// Where a large stone goes, if anywhere.
    pub trophy: Option<Sprite>,
}

impl Canvas {
    pub fn new(has_sprite: bool) -> Self {
        Self { tiles: vec![BLANK; COLUMNS * ROWS], targets: Vec::new(), has_sprite, trophy: None }
    }

    fn tile(&mut self, x: i32, y: i32) -> Option<&mut Tile> {
        let (column, row) = (usize::try_from(x).ok()? / 8, usize::try_from(y).ok()? / 16);
        self.tiles.get_mut(row * COLUMNS + column).filter(|_| column < COLUMNS)
    }

    /// Sets a pixel's coverage, from 0 to 1. Its whole cell takes `ink`.
    pub fn plot(&mut self, x: i32, y: i32, cover: f32, ink: Ink) {
        // Only what the hardware keeps is stored, so that more cells come out alike.
        let cover = (cover * 255.0) as u8 & 0xe0;
        if let Some(tile) = self.tile(x, y).filter(|_| cover > 0) {
            let pixel = &mut tile.mask.0[y as usize % 16][x as usize % 8];
            (*pixel, tile.ink) = (cover.max(*pixel), ink);
        }
    }

    /// Draws a shape inside `area`. `distance` takes an offset from the middle and gives the
    /// distance to the outline, negative inside.
    pub fn shape(&mut self, area: Area, ink: Ink, distance: impl Fn(f32, f32) -> f32) {
        let offset = |pixel: i32, side: i32| pixel as f32 + 0.5 - side as f32 / 2.0;
        for y in 0..area.height {
            for x in 0..area.width {
                let outside = distance(offset(x, area.width), offset(y, area.height));
                self.plot(area.left + x, area.top + y, 0.5 - outside, ink);
            }
        }
    }

    /// Draws a rectangle with round corners. The cells that it fills become paper, to be written on.
    pub fn plate(&mut self, area: Area, ink: Ink) {
        const CORNER: i32 = 7;
        let distance = area.rounded(CORNER as f32);
        let cover = |x: i32, y: i32| {
            let (x, y) = ((x - area.left) as f32 + 0.5, (y - area.top) as f32 + 0.5);
            0.5 - distance(x - area.width as f32 / 2.0, y - area.height as f32 / 2.0)
        };
        for top in (area.top / ROW * ROW..area.top + area.height).step_by(16) {
            for left in (area.left / CELL_WIDTH * CELL_WIDTH..area.right()).step_by(8) {
                let corners = [(0, 0), (7, 0), (0, 15), (7, 15)];
                let full = corners.iter().all(|(x, y)| cover(left + x, top + y) >= 0.99);
                let Some(tile) = self.tile(left, top) else { continue };
                if full {
                    *tile = Tile { paper: ink, ..BLANK };
                    continue;
                }
                for (x, y) in (0..128).map(|pixel| (left + pixel % 8, top + pixel / 8)) {
                    self.plot(x, y, cover(x, y), ink);
                }
            }
        }
    }

    /// The distinct masks of the cells that `area` touches. Each takes one of the [`GLYPHS`].
    pub fn masks(&self, area: Area) -> HashSet<Glyph> {
        let cell = |pixel: i32, side: i32| (pixel.max(0) / side) as usize;
        let rows = self.tiles.chunks(COLUMNS).take(cell(area.top + area.height - 1, ROW) + 1);
        let tiles = rows.skip(cell(area.top, ROW)).flat_map(|row| {
            row.iter()
                .take(cell(area.right() - 1, CELL_WIDTH) + 1)
                .skip(cell(area.left, CELL_WIDTH))
        });
        tiles.filter(|tile| tile.ink != Ink::CLEAR).map(|tile| tile.mask).collect()
    }

    /// Wipes the row at `top`.
    pub fn wipe_row(&mut self, top: i32) {
        let row = &mut self.tiles[(top / ROW) as usize * COLUMNS..][..COLUMNS];
        row.fill(BLANK);
    }

    /// Writes `text` from `left`, in the rows from `top` that its face takes. Returns where it ends.
    pub fn text(&mut self, left: i32, top: i32, face: Typeface, ink: Ink, text: &str) -> i32 {
        let baseline = top
            + match face {
                Typeface::Body | Typeface::Strong | Typeface::Small | Typeface::Tiny => 12,
                Typeface::Large => 24,
                Typeface::Grand => 25,
                Typeface::Logo => 42,
            };
        text.chars().fold(left, |pen, character| {
            let letter = face.letter(character);
            for &(x, y, cover) in &letter.pixels {
                self.plot(pen + x, baseline + y, cover, ink);
            }
            pen + letter.advance
        })
    }

    /// Writes `text` centred on `middle`.
    pub fn centred(&mut self, middle: i32, top: i32, face: Typeface, ink: Ink, text: &str) {
        self.text(middle - face.width(text) / 2, top, face, ink, text);
    }

    /// Cuts one row of `text`, centred on `middle`, out of what has been drawn.
    pub fn stencil(&mut self, middle: i32, top: i32, face: Typeface, text: &str) {
        let mut pen = middle - face.width(text) / 2;
        for letter in text.chars().map(|character| face.letter(character)) {
            for (x, y, cover) in
                letter.pixels.iter().map(|&(x, y, cover)| (pen + x, top + 12 + y, cover))
            {
                if let Some(tile) = self.tile(x, y) {
                    let pixel = &mut tile.mask.0[y as usize % 16][x as usize % 8];
                    *pixel = (*pixel).min(((1.0 - cover) * 255.0) as u8 & 0xe0);
                }
            }
            pen += letter.advance;
        }
    }

    /// Writes `text` so that it ends at `right`. Returns where it starts.
    pub fn right_aligned(
        &mut self,
        right: i32,
        top: i32,
        face: Typeface,
        ink: Ink,
        text: &str,
    ) -> i32 {
        let left = right - face.width(text);
        self.text(left, top, face, ink, text);
        left
    }

    /// Fills in the scene's text layer, loading its masks into `glyphs`, and returns how many did
    /// not fit. A glyph changes at once, not at the swap, so those that `scene` still shows are the
    /// last to be reused.
    pub fn finish(&self, scene: &mut Scene, glyphs: &mut [Glyph; GLYPHS]) -> usize {
        let mut showing = [false; GLYPHS];
        scene.text.iter().flatten().for_each(|cell| showing[usize::from(cell.glyph)] = true);
        let mut slots: HashMap<Glyph, u16> =
            glyphs.iter().copied().zip(0..GLYPHS as u16).rev().collect();
        let mut needed = [false; GLYPHS];
        let drawn = || self.tiles.iter().enumerate().filter(|(_, tile)| tile.ink != Ink::CLEAR);
        for &slot in drawn().filter_map(|(_, tile)| slots.get(&tile.mask)) {
            needed[usize::from(slot)] = true;
        }
        slots.retain(|_, slot| needed[usize::from(*slot)]);
        let mut free: Vec<_> = (0..GLYPHS).filter(|&slot| !needed[slot]).collect();
        free.sort_by_key(|&slot| !showing[slot]);

        let cells = scene.text.as_flattened_mut();
        for (cell, tile) in cells.iter_mut().zip(&self.tiles) {
            *cell = Cell { paper: tile.paper, ..Cell::default() };
        }
        let mut missing_glyphs = 0;
        for (index, tile) in drawn() {
            let slot = slots.get(&tile.mask).copied().or_else(|| {
                let slot = free.pop()?;
                glyphs[slot] = tile.mask;
                slots.insert(tile.mask, slot as u16);
                Some(slot as u16)
            });
            match slot {
                Some(glyph) => cells[index] = Cell { glyph, ink: tile.ink, paper: tile.paper },
                None => missing_glyphs += 1,
            }
        }
        missing_glyphs
    }
}
