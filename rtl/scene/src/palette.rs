//! Colours.

/// A colour and how much it hides what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour {
    /// `0xRRGGBB`.
    pub rgb: u32,
    /// Sixteenths, 0 to 16.
    pub opacity: u8,
}

impl Colour {
    /// Hides nothing.
    pub const CLEAR: Self = Self { rgb: 0, opacity: 0 };

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self { rgb, opacity: 16 }
    }

    /// This colour with an opacity of so many sixteenths.
    pub(crate) const fn with_opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// The colour `amount` (0 to 1) of the way from this one to `other`.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let part =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * amount).round() as u8;
        let (a, b) = (self.rgb.to_be_bytes(), other.rgb.to_be_bytes());
        let rgb = u32::from_be_bytes(std::array::from_fn(|i| part(a[i], b[i])));
        Self { rgb, opacity: part(self.opacity, other.opacity) }
    }

    /// `N` even steps from this colour to `other`.
    pub fn ramp<const N: usize>(self, other: Self) -> [Self; N] {
        std::array::from_fn(|i| self.mix(other, i as f32 / (N - 1) as f32))
    }
}

/// One of the 32 colours of [`Palette::inks`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink(pub u8);

impl Ink {
    /// Draws nothing, whatever the palette holds.
    pub const CLEAR: Self = Self(0);
}

/// Every colour on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// For text, marks, labels, the cursor and the winning line. Entry 0 is never drawn.
    pub inks: [Colour; 32],
    /// For tints under the stones. Entry 0 is never drawn.
    pub tints: [Colour; 16],
    /// The grid's lines; always opaque.
    pub grid: Colour,
    /// The top and left of the border, then its bottom and right; always opaque.
    pub border: [Colour; 2],
    /// The backdrop, 16 lines an entry from the top, dithered into the next; always opaque.
    pub backdrop: [Colour; 32],
    /// The board's surface, indexed by its [`Grain`](crate::Grain); always opaque.
    pub surface: [Colour; 32],
    /// A black stone by [`Texel::shade`](crate::Texel::shade); see [`Palette::stone_ramp`].
    pub black: [Colour; 64],
    /// A white stone likewise.
    pub white: [Colour; 64],
}

impl Palette {
    /// Where the tints start among the [`entries`](Self::entries). The inks start at 0.
    pub const TINTS: u32 = 32;
    /// The grid's entry.
    pub const GRID: u32 = 48;
    /// Where the border's two colours start.
    pub const BORDER: u32 = 49;
    /// Where the backdrop starts.
    pub const BACKDROP: u32 = 64;
    /// Where the surface starts.
    pub const SURFACE: u32 = 96;
    /// Where the black stone starts. The white follows it.
    pub const STONES: u32 = 128;

    /// Shades below this run from the shadow to the stone's edge; the rest light the stone.
    pub(crate) const STONE_EDGE: u8 = 16;
    /// Shades above this are the highlight.
    pub(crate) const STONE_LIT: u8 = 48;

    /// A ramp for [`Image::stone`](crate::Image::stone), from the colours of the stone's darkest
    /// edge, its lit side and its highlight.
    pub fn stone_ramp(edge: Colour, lit: Colour, highlight: Colour) -> [Colour; 64] {
        let (dark, light) = (f32::from(Self::STONE_EDGE), f32::from(Self::STONE_LIT));
        std::array::from_fn(|shade| match shade as f32 {
            shade if shade < dark => Colour::hex(0).mix(edge, shade / dark),
            shade if shade < light => edge.mix(lit, (shade - dark) / (light - dark)),
            shade => lit.mix(highlight, (shade - light) / (63.0 - light)),
        })
    }

    /// The palette as the hardware numbers it.
    pub fn entries(&self) -> [Colour; 256] {
        let mut entries = [Colour::CLEAR; 256];
        let mut place = |first: u32, colours: &[Colour]| {
            entries[first as usize..][..colours.len()].copy_from_slice(colours);
        };
        place(1, &self.inks[1..]);
        place(Self::TINTS + 1, &self.tints[1..]);
        place(Self::GRID, &[self.grid]);
        place(Self::BORDER, &self.border);
        place(Self::BACKDROP, &self.backdrop);
        place(Self::SURFACE, &self.surface);
        place(Self::STONES, [self.black, self.white].as_flattened());
        entries
    }
}
