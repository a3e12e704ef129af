//! The software renderer: the model that the hardware must equal, pixel for pixel.
//!
//! It paints whole layers, back to front, straight from the scene. The hardware finds each pixel
//! in turn from the encoded words, so the two share neither method nor encoding.

use crate::board::STRIP;
use crate::{
    Art, Board, Colour, Frame, HEIGHT, Heading, Ink, Line, Mark, Place, Scene, Spot, Sprite, Stone,
    WIDTH,
};

/// Draws a scene as the hardware does.
///
/// # Panics
///
/// If the scene names a glyph, mark, tint or ink that does not exist.
pub fn render(scene: &Scene, art: &Art) -> Frame {
    let mut canvas = Canvas { pixels: Vec::new(), art, palette: art.palette.entries() };
    canvas.background(scene.board.as_ref());
    if let Some(board) = &scene.board {
        canvas.grid(board);
        canvas.points(board);
    }
    canvas.cursor_and_line(scene);
    canvas.text(scene);
    if let Some(sprite) = scene.sprite {
        canvas.sprite(sprite);
    }
    Frame { pixels: canvas.pixels }
}

/// The coverage of a mask's pixel in sixteenths, from the three bits that the hardware keeps.
fn mask_coverage(cover: u8) -> u32 {
    [0, 2, 4, 6, 10, 12, 14, 16][usize::from(cover >> 5)]
}

/// The coverage of a texel in sixteenths, from the four bits that the hardware keeps.
fn texel_coverage(cover: u8) -> u32 {
    u32::from(cover >> 4) + u32::from(cover >> 7)
}

/// The offsets from a point's centre that its tile spans.
fn tile(board: &Board) -> std::ops::Range<i32> {
    let pitch = i32::from(board.pitch);
    -(pitch / 2)..pitch - pitch / 2
}

fn centre(board: &Board, column: u8, row: u8) -> (i32, i32) {
    let (x, y) = board.centre(Place { column, row });
    (x.into(), y.into())
}

/// Every `x`, `y` of a rectangle.
fn area(xs: std::ops::Range<i32>, ys: std::ops::Range<i32>) -> impl Iterator<Item = (i32, i32)> {
    ys.flat_map(move |y| xs.clone().map(move |x| (x, y)))
}

/// Pixel `x`, `y` of a bitmap, or nothing outside it.
fn sample<T: Copy + Default, const W: usize>(lines: &[[T; W]], x: i32, y: i32) -> T {
    lines.get(y as usize).and_then(|line| line.get(x as usize)).copied().unwrap_or_default()
}

struct Canvas<'a> {
    pixels: Vec<u32>,
    art: &'a Art,
    palette: [Colour; 256],
}

impl Canvas<'_> {
    /// Blends `cover` sixteenths of a colour over a pixel, if that is on the screen.
    fn blend(&mut self, x: i32, y: i32, colour: Colour, cover: u32) {
        let weight = cover * u32::from(colour.opacity.min(16)) / 16;
        if weight > 0 && (x as usize) < WIDTH && (y as usize) < HEIGHT {
            let pixel = &mut self.pixels[y as usize * WIDTH + x as usize];
            let mix = |mask: u32| {
                (((*pixel & mask) * (16 - weight) + (colour.rgb & mask) * weight) / 16) & mask
            };
            *pixel = mix(0xff00ff) | mix(0x00ff00);
        }
    }

    fn ink(&self, ink: Ink) -> Colour {
        self.palette[..32][usize::from(ink.0)]
    }

    fn background(&mut self, board: Option<&Board>) {
        const DITHER: [[usize; 2]; 2] = [[0, 8], [12, 4]];
        let Art { palette, grain, .. } = self.art;
        let surface = board.map(|board| board.surface).unwrap_or_default();
        let border = board.map(|board| surface.grown(board.border)).unwrap_or_default();
        self.pixels.reserve(WIDTH * HEIGHT);
        for y in 0..HEIGHT {
            self.pixels.extend((0..WIDTH).map(|x| {
                let colour = if surface.contains(x as u16, y as u16) {
                    palette.surface
                        [usize::from(grain.across[x % 512].wrapping_add(grain.along[y]) / 8)]
                } else if border.contains(x as u16, y as u16) {
                    palette.border
                        [usize::from(x as u16 >= surface.right || y as u16 >= surface.bottom)]
                } else {
                    palette.backdrop[(y + DITHER[y % 2][x % 2]) / 16]
                };
                colour.rgb & 0xff_ffff
            }));
        }
    }

    /// One line through each row and column, and one more around the outside.
    fn grid(&mut self, board: &Board) {
        let Some(last) = board.size.checked_sub(1) else { return };
        let colour = self.art.palette.grid.with_opacity(16);
        let ((left, top), (right, bottom)) = (centre(board, 0, 0), centre(board, last, last));
        let crossings = (0..board.size).map(|index| centre(board, index, index));
        for (x, y) in crossings.chain([(left - 1, top - 1), (right + 1, bottom + 1)]) {
            (left - 1..=right + 1).for_each(|x| self.blend(x, y, colour, 16));
            (top - 1..=bottom + 1).for_each(|y| self.blend(x, y, colour, 16));
        }
    }

    fn points(&mut self, board: &Board) {
        let half = i32::from(STRIP / 2);
        for row in 0..board.size {
            for column in 0..board.size {
                let spot = board.shown(Place { column, row });
                self.spot(spot, centre(board, column, row), area(tile(board), tile(board)));
            }
            let (x, y) = centre(board, row, row);
            if board.left >= STRIP {
                let beside = (i32::from(board.left) - half, y);
                self.spot(board.numeral(row), beside, area(-half..half, tile(board)));
            }
            let below = (x, i32::from(board.bottom()) + half);
            self.spot(board.letter(row), below, area(tile(board), -half..half));
        }
    }

    fn spot(&mut self, spot: Spot, centre: (i32, i32), offsets: impl Iterator<Item = (i32, i32)>) {
        if spot == Spot::default() {
            return;
        }
        let art = self.art;
        let (advance, label) = (i32::from(art.label_advance), spot.label.codes());
        let label_left = -(advance * label.len() as i32 / 2);
        for (dx, dy) in offsets {
            let (x, y) = (centre.0 + dx, centre.1 + dy);
            let tint = self.palette[32..48][usize::from(spot.tint.0)];
            self.blend(x, y, tint, mask_coverage(sample(&art.tint.0, 32 + dx, 32 + dy)));

            if let Some(stone) = spot.stone {
                let ramp =
                    if stone == Stone::Black { &art.palette.black } else { &art.palette.white };
                let texel = sample(&art.stone.0, 32 + dx, 32 + dy);
                let cover = texel_coverage(texel.cover) >> u32::from(spot.faint);
                self.blend(x, y, ramp[usize::from(texel.shade)], cover);
            }

            let mut cover = 0;
            if spot.mark != Mark::NONE {
                cover = sample(&art.marks[usize::from(spot.mark.0)].0, 16 + dx, 16 + dy);
            }
            for (&code, index) in label.iter().zip(0..) {
                let across = dx - label_left - index * advance;
                if across < advance {
                    cover = cover.max(sample(&art.label_font[usize::from(code)].0, across, 8 + dy));
                }
            }
            self.blend(x, y, self.ink(spot.ink), mask_coverage(cover));
        }
    }

    /// The two share a layer: where the cursor covers a pixel at all, the line does not.
    fn cursor_and_line(&mut self, scene: &Scene) {
        let mut under_cursor = Vec::new();
        if let (Some(cursor), Some(board)) = (scene.cursor, &scene.board)
            && cursor.ink != Ink::CLEAR
            && cursor.place.column.max(cursor.place.row) < board.size
        {
            let (x, y) = centre(board, cursor.place.column, cursor.place.row);
            for (dx, dy) in area(tile(board), tile(board)) {
                let cover = mask_coverage(sample(&self.art.cursor.0, 32 + dx, 32 + dy));
                if cover > 0 {
                    self.blend(x + dx, y + dy, self.ink(cursor.ink), cover);
                    under_cursor.push((y + dy, x + dx));
                }
            }
        }
        let Some(line) = scene.line else { return };
        for (x, y) in area(0..WIDTH as i32, 0..HEIGHT as i32) {
            let cover = self.line_coverage(line, x, y);
            if cover > 0 && under_cursor.binary_search(&(y, x)).is_err() {
                self.blend(x, y, self.ink(line.ink), cover);
            }
        }
    }

    fn line_coverage(&self, line: Line, x: i32, y: i32) -> u32 {
        let (dx, dy) = (x - i32::from(line.start.0), y - i32::from(line.start.1));
        let (along, across, diagonal) = match line.heading {
            Heading::Right => (dx, dy, false),
            Heading::Down => (dy, dx, false),
            Heading::RightDown => (dx + dy, dx - dy, true),
            Heading::RightUp => (dx - dy, dx + dy, true),
        };
        let beyond = along - along.clamp(0, i32::from(line.length) << u32::from(diagonal));
        mask_coverage(sample(&self.art.line[usize::from(diagonal)].0, across.abs(), beyond.abs()))
    }

    fn text(&mut self, scene: &Scene) {
        for (cells, top) in scene.text.iter().zip((0..).step_by(16)) {
            for (cell, left) in cells.iter().zip((0..).step_by(8)) {
                if (cell.ink, cell.paper) == (Ink::CLEAR, Ink::CLEAR) {
                    continue;
                }
                let glyph = &self.art.glyphs[usize::from(cell.glyph)];
                for (x, y) in area(0..8, 0..16) {
                    self.blend(left + x, top + y, self.ink(cell.paper), 16);
                    self.blend(
                        left + x,
                        top + y,
                        self.ink(cell.ink),
                        mask_coverage(sample(&glyph.0, x, y)),
                    );
                }
            }
        }
    }

    fn sprite(&mut self, sprite: Sprite) {
        for (x, y) in area(0..64, 0..64) {
            let texel = sample(&self.art.sprite.0, x, y);
            let colour = self.palette[64 * sprite.ramp as usize + usize::from(texel.shade)];
            let cover = texel_coverage(texel.cover) * u32::from(sprite.opacity.min(16)) / 16;
            self.blend(i32::from(sprite.left) + x, i32::from(sprite.top) + y, colour, cover);
        }
    }
}
