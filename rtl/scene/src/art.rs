//! The bitmaps that a scene is drawn with.

use crate::Palette;

/// The number of glyphs.
pub const GLYPHS: usize = 512;
/// The number of marks, with mark 0, which is never drawn.
pub const MARKS: usize = 16;

/// An alpha mask: how much of each pixel it covers, 0 to 255, by line and then column. The hardware
/// keeps the top three bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mask<const W: usize, const H: usize>(pub [[u8; W]; H]);

/// The shape of a text cell or of a label's character.
pub type Glyph = Mask<8, 16>;

impl<const W: usize, const H: usize> Mask<W, H> {
    /// Covers nothing.
    pub const EMPTY: Self = Self([[0; W]; H]);

    /// The mask whose pixel `x`, `y` is `cover(x, y)`.
    pub fn from_fn(mut cover: impl FnMut(usize, usize) -> u8) -> Self {
        Self(std::array::from_fn(|y| std::array::from_fn(|x| cover(x, y))))
    }

    /// An anti-aliased shape. `distance` takes an offset in pixels from pixel `W / 2`, `H / 2`,
    /// where the grid's lines cross, and gives the distance to the outline, negative inside.
    pub fn from_distance(distance: impl Fn(f32, f32) -> f32) -> Self {
        Self::from_fn(|x, y| {
            let outside = distance(x as f32 - (W / 2) as f32, y as f32 - (H / 2) as f32);
            ((0.5 - outside).clamp(0.0, 1.0) * 255.0) as u8
        })
    }
}

/// A pixel of a stone or of the sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Texel {
    /// Its place in a ramp of the palette, 0 to 63.
    pub shade: u8,
    /// How much of the pixel it covers, 0 to 255. The hardware keeps the top four bits.
    pub cover: u8,
}

/// A shaded picture of 64 × 64, by line and then column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image(pub [[Texel; 64]; 64]);

impl Image {
    /// The picture whose pixel `x`, `y` is `texel(x, y)`.
    pub fn from_fn(mut texel: impl FnMut(usize, usize) -> Texel) -> Self {
        Self(std::array::from_fn(|y| std::array::from_fn(|x| texel(x, y))))
    }
}

/// The wood grain of the board's surface. The pixel at `x`, `y` takes entry
/// `(across[x % 512] + along[y]) % 256 / 8` of [`Palette::surface`], so the ramp's bands follow the
/// contours of the sum: arches like sawn wood where `across` turns, a soft light if both are gentle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grain {
    /// The phase of each column.
    pub across: [u8; 512],
    /// The phase of each line.
    pub along: [u8; 512],
}

/// Everything that the host loads beside the scene. It has one copy in the hardware, so a change
/// shows at once and not at the next swap.
///
/// The default is the power-on art. A point shows the middle `pitch` × `pitch` pixels of `stone`,
/// `cursor`, `tint` and its mark, so [`Art::fit`] or the like must follow a change of pitch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Art {
    /// The colours.
    pub palette: Palette,
    /// The text layer's shapes. At power-on, ASCII sits at its own codes.
    pub glyphs: Box<[Glyph; GLYPHS]>,
    /// The characters of labels and coordinates, in the order of [`Label::ALPHABET`](crate::Label::ALPHABET),
    /// set against the left edge.
    pub label_font: [Glyph; 32],
    /// Pixels from one character of a label to the next, up to 8.
    pub label_advance: u8,
    /// A stone of either colour, with its shadow, centred on pixel 32, 32.
    pub stone: Image,
    /// The cursor, centred likewise.
    pub cursor: Mask<64, 64>,
    /// The part of a point that a tint colours, centred likewise.
    pub tint: Mask<64, 64>,
    /// The marks, centred on pixel 16, 16.
    pub marks: [Mask<32, 32>; MARKS],
    /// The movable sprite.
    pub sprite: Image,
    /// The grain of the surface.
    pub grain: Grain,
    /// The winning line, straight and diagonal; see [`Art::set_line`]. Column: steps from its
    /// axis. Line: steps beyond its end. A diagonal step is 1/√2 pixel.
    pub line: [Mask<32, 32>; 2],
}
