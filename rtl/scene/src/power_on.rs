//! What the hardware shows before any software runs.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use crate::{
    Art, Board, Colour, Glyph, Grain, Image, Ink, Label, Mask, Palette, Place, Scene, Stone,
};

const TEXT: Ink = Ink(3);

fn board() -> Board {
    Board::fitted(15, 96, 6, 448)
}

/// A character of Noto Sans Mono, seven pixels wide.
fn glyph(character: char) -> Glyph {
    let raster = get_raster(character, FontWeight::Bold, RasterHeight::Size16);
    Glyph::from_fn(|x, y| raster.as_ref().and_then(|raster| raster.pixel(x, y)).unwrap_or(0))
}

/// A glyph moved to the middle of its 16 lines, so that it sits on a point's centre.
fn centred(mut glyph: Glyph) -> Glyph {
    let blank = |line: &&[u8; 8]| line.iter().all(|&cover| cover < 64);
    let above = glyph.0.iter().take_while(blank).count();
    let below = glyph.0.iter().rev().take_while(blank).count();
    glyph.0.rotate_right((16 + (below + above).div_ceil(2) - above) % 16);
    glyph
}

impl Default for Palette {
    /// The green board. Ink 1 is for star points, 2 for coordinates and 3 for text.
    fn default() -> Self {
        let hex = Colour::hex;
        let mut inks = [Colour::CLEAR; 32];
        inks[1..4].copy_from_slice(&[hex(0x06120b), hex(0xc9e8cf), hex(0xf2f4f0)]);
        Self {
            inks,
            tints: [Colour::CLEAR; 16],
            grid: inks[1],
            border: [hex(0x5fb57f), hex(0x143d26)],
            backdrop: hex(0x18222c).ramp(hex(0x0a0f14)),
            surface: hex(0x35935a).ramp(hex(0x277546)),
            black: Self::stone_ramp(hex(0x050607), hex(0x2c3036), hex(0x8a929c)),
            white: Self::stone_ramp(hex(0xa9adb0), hex(0xf1f1ec), hex(0xffffff)),
        }
    }
}

impl Default for Grain {
    /// A soft light on the middle of the screen.
    fn default() -> Self {
        let falloff = |middle: f32| {
            std::array::from_fn(|i| {
                (((i as f32 - middle) / 272.0).powi(2) * 127.0).min(127.0) as u8
            })
        };
        Self { across: falloff(256.0), along: falloff(240.0) }
    }
}

impl Default for Art {
    fn default() -> Self {
        let alphabet = Label::ALPHABET.as_bytes();
        let mut art = Self {
            palette: Palette::default(),
            glyphs: Box::new(std::array::from_fn(|code| match code {
                0x21..0x7f => glyph(code as u8 as char),
                _ => Glyph::EMPTY,
            })),
            label_font: std::array::from_fn(|code| centred(glyph(alphabet[code].into()))),
            label_advance: 0,
            stone: Image::from_fn(|_, _| Default::default()),
            cursor: Mask::EMPTY,
            tint: Mask::EMPTY,
            marks: [Mask::EMPTY; crate::MARKS],
            sprite: Image::from_fn(|_, _| Default::default()),
            grain: Grain::default(),
            line: [Mask::EMPTY; 2],
        };
        art.fit(board().pitch);
        art
    }
}

impl Scene {
    /// The picture built into the bitstream, for the default [`Art`].
    pub fn power_on() -> Self {
        let mut board = board();
        let moves = [(7, 7), (8, 6), (8, 8), (6, 6), (7, 6), (7, 8)];
        for (&(column, row), &stone) in
            moves.iter().zip([Stone::Black, Stone::White].iter().cycle())
        {
            board[Place { column, row }].stone = Some(stone);
        }
        let mut scene = Self { board: Some(board), ..Self::default() };
        let text = "GOMOKU - the FPGA is running and waits for the program";
        scene.print((crate::COLUMNS - text.len()) / 2, crate::ROWS - 1, text, TEXT);
        scene
    }
}
