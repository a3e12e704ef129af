//! The fonts: DejaVu Sans, and GNU Unifont for the scripts that it lacks. Each character is rasterised
//! once, and stands alone: text is not shaped, and runs from left to right.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ab_glyph::{Font, FontRef, ScaleFont};
use unifont_bitmap::Unifont;

/// The cache is emptied at this many characters, of which a file may hold any number.
const MAX_CACHED: usize = 4096;

thread_local! {
    /// By typeface and character.
    static BITMAPS: RefCell<BTreeMap<(u8, char), Rc<Bitmap>>> = RefCell::default();
    static UNIFONT: RefCell<Box<Unifont>> = Box::new(Unifont::open()).into();
}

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

    /// The picture of `character`.
    pub fn letter(self, character: char) -> Rc<Bitmap> {
        BITMAPS.with_borrow_mut(|bitmaps| {
            if bitmaps.len() == MAX_CACHED {
                bitmaps.clear();
            }
            let bitmap = bitmaps.entry((self as u8, character));
            bitmap.or_insert_with(|| self.rasterise(character).into()).clone()
        })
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
        // Glyph 0 is a font's sign for a character that it lacks.
        if glyph.id.0 == 0 {
            return from_unifont(character);
        }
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

/// Unifont has one size, 8 or 16 pixels by 16, which fills a row of text.
fn from_unifont(character: char) -> Bitmap {
    /// The rows of a line of text that lie above its baseline.
    const ASCENT: i32 = 12;
    UNIFONT.with_borrow_mut(|font| {
        let bitmap = font.load_bitmap(character.into());
        let ((width, height), bytes) = (bitmap.get_dimensions::<i32>(), bitmap.get_bytes());
        let is_set = |&bit: &i32| bytes[bit as usize / 8] << (bit % 8) & 0x80 != 0;
        let pixels = (0..width * height).filter(is_set);
        let pixels = pixels.map(|bit| (bit % width, bit / width - ASCENT, 1.0)).collect();
        Bitmap { advance: width, pixels }
    })
}

#[test]
fn each_script_has_pictures_of_its_own() {
    let samples = "?\u{fffd}黑必胜あカ한ệ“”жλאشกक";
    let pictures = Vec::from_iter(samples.chars().map(|it| Typeface::Body.letter(it)));
    for (index, character) in samples.chars().enumerate() {
        let pixels = &pictures[index].pixels;
        assert!(!pixels.is_empty(), "{character}");
        assert!(pictures[..index].iter().all(|other| other.pixels != *pixels), "{character}");
    }
}
