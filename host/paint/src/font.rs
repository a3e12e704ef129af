//! The fonts: DejaVu Sans, with each character rasterised once.

use std::sync::OnceLock;

use ab_glyph::{Font, FontRef, ScaleFont};

/// A weight and a size.
#[derive(Clone, Copy)]
pub enum Typeface {
    /// Paragraphs; one text row.
    Body,
    /// Names and menus; one text row.
    Strong,
    /// The letters on buttons, and move numbers.
    Small,
    /// Move numbers on a tight board.
    Tiny,
    /// Headings and clocks; two rows.
    Large,
    /// Results; two rows.
    Grand,
    /// The logo; three rows.
    Logo,
}

/// One rasterised character.
pub struct Bitmap {
    /// Pixels to the next character.
    pub advance: i32,
    /// Each covered pixel's offset from the pen on the baseline, and its cover from 0 to 1.
    pub pixels: Vec<(i32, i32, f32)>,
}

impl Typeface {
    /// The font file, and the height of a capital in pixels. Whole numbers keep the tops sharp.
    fn design(self) -> (&'static [u8], f32) {
        let narrow = dejavu::sans_condensed::bold();
        match self {
            Self::Body => (dejavu::sans::regular(), 10.0),
            Self::Strong => (dejavu::sans::bold(), 11.0),
            Self::Small => (narrow, 8.0),
            Self::Tiny => (narrow, 7.0),
            Self::Large => (dejavu::sans::bold(), 17.0),
            Self::Grand => (dejavu::sans::bold(), 23.0),
            Self::Logo => (dejavu::sans::bold(), 36.0),
        }
    }

    /// The height of a capital, in pixels.
    pub fn capital(self) -> i32 {
        self.design().1 as i32
    }

    /// The picture of `character`. Latin, Greek and Cyrillic letters have one, and any other shows
    /// as a question mark.
    pub fn letter(self, character: char) -> &'static Bitmap {
        const CHARACTERS: usize = 0x500;
        static BITMAPS: [[OnceLock<Bitmap>; CHARACTERS]; 7] =
            [const { [const { OnceLock::new() }; CHARACTERS] }; 7];
        let character = if (character as usize) < CHARACTERS { character } else { '?' };
        BITMAPS[self as usize][character as usize].get_or_init(|| self.rasterise(character))
    }

    /// The width of `text` in pixels.
    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|character| self.letter(character).advance).sum()
    }

    fn rasterise(self, character: char) -> Bitmap {
        /// A capital's height in DejaVu's own units.
        const CAPITAL_UNITS: f32 = 1493.0;
        let (file, capital) = self.design();
        let font = FontRef::try_from_slice(file).expect("the built-in font is sound");
        let font = font.as_scaled(capital / CAPITAL_UNITS * font.height_unscaled());
        let glyph = font.scaled_glyph(character);
        let mut letter =
            Bitmap { advance: font.h_advance(glyph.id).round() as i32, pixels: Vec::new() };
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            // The root makes up for the screen's gamma, which thins light strokes on a dark ground.
            outline.draw(|x, y, cover| {
                let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                letter.pixels.extend((cover > 0.08).then(|| (x, y, cover.min(1.0).powf(0.75))));
            });
        }
        letter
    }
}
