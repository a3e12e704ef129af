//! The widths of the words that several video blocks share.

use gomoku_registers::video::*;

use crate::prelude::*;

pub const COORD_BITS: usize = width(PLACE_X);
/// A pixel's column or line, blanking included.
pub type Coord = Bits<COORD_BITS>;
pub const CHANNEL_BITS: usize = 8;
/// Red, green or blue.
pub type Channel = Bits<CHANNEL_BITS>;
pub const RGB_BITS: usize = width(COLOUR_RGB);
/// Three channels, red highest.
pub type Rgb = Bits<RGB_BITS>;
pub const ALPHA_BITS: usize = width(COLOUR_OPACITY);
/// A coverage or an opacity in sixteenths, 0 to 16.
pub type Alpha = Bits<ALPHA_BITS>;
pub const PALETTE_BITS: usize = PALETTE.words.ilog2() as usize;
/// An ink is one of the first 32 palette entries. Ink 0 draws nothing.
pub const INK_BITS: usize = width(CELL_INK);
/// A point's column or row, or the board's size.
pub const POINT_INDEX_BITS: usize = width(BOARD_SIZE);
/// A pixel's column or line in a 64 × 64 tile or sprite.
pub const TEXEL_INDEX_BITS: usize = 6;
/// A word of the `POINTS` window.
pub const POINT_BITS: usize = POINT_LABEL.shift as usize + width(POINT_LABEL);
/// A texel's shade and its coverage, in a stone or the sprite.
pub const SHADE_BITS: usize = width(TEXEL_SHADE);
pub const TEXEL_COVERAGE_BITS: usize = width(TEXEL_COVER);
/// A mask's coverage of a pixel.
pub const MASK_BITS: usize = width(TEXEL_TINT);
/// A pixel's column in a mask word or a glyph, and its line in a glyph.
pub const MASK_COLUMN_BITS: usize = 3;
pub const GLYPH_LINE_BITS: usize = 4;
