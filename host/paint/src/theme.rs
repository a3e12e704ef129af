//! The three themes' colours and surfaces.

use gomoku_console::Theme;
use gomoku_scene::{Colour, Grain, Palette};

/// What each of the palette's inks is for.
pub mod ink {
    use gomoku_scene::Ink;

    pub const STAR: Ink = Ink(1);
    pub const COORDINATE: Ink = Ink(2);
    pub const TEXT: Ink = Ink(3);
    pub const QUIET: Ink = Ink(4);
    pub const ACCENT: Ink = Ink(5);
    pub const GOOD: Ink = Ink(6);
    pub const BAD: Ink = Ink(7);
    pub const BLUE: Ink = Ink(8);
    pub const BLACK: Ink = Ink(9);
    pub const WHITE: Ink = Ink(10);
    /// The card of the player who waits, and of the one whose turn it is.
    pub const CARD: Ink = Ink(11);
    pub const CARD_ACTIVE: Ink = Ink(12);
    pub const CURSOR: Ink = Ink(13);
    pub const LINE: Ink = Ink(14);
    /// The last move's mark on a white stone; a black one takes [`ACCENT`].
    pub const LAST: Ink = Ink(15);
}

/// The discs under marks and scores.
pub mod tint {
    use gomoku_scene::Tint;

    pub const SCORE: Tint = Tint(1);
    pub const CHANCE: Tint = Tint(2);
    pub const DANGER: Tint = Tint(3);
    pub const HINT: Tint = Tint(4);
}

/// The colours that differ between themes, as `0xRRGGBB`.
struct Scheme {
    backdrop: [u32; 2],
    surface: [u32; 2],
    border: [u32; 2],
    grid: u32,
    coordinate: u32,
    text: u32,
    quiet: u32,
    accent: u32,
    cards: [u32; 2],
    cursor: u32,
    line: u32,
}

const fn scheme(theme: Theme) -> Scheme {
    match theme {
        Theme::Green => Scheme {
            backdrop: [0x1c2a33, 0x0c1318],
            surface: [0x389a5e, 0x25764a],
            border: [0x6cc48d, 0x123c26],
            grid: 0x04100a,
            coordinate: 0xd5efdb,
            text: 0xf3f6f2,
            quiet: 0xa6b8bf,
            accent: 0xffcb47,
            cards: [0x2c3c46, 0x456070],
            cursor: 0xffe14d,
            line: 0xffc21f,
        },
        Theme::Wood => Scheme {
            backdrop: [0x30231b, 0x150e0a],
            surface: [0xe6bc76, 0xd5a45b],
            border: [0xf5dba6, 0x7d5323],
            grid: 0x33200c,
            coordinate: 0x4a2f12,
            text: 0xfbf3e6,
            quiet: 0xc7b299,
            accent: 0xffb347,
            cards: [0x48362a, 0x71553e],
            cursor: 0xc4161c,
            line: 0xe8321e,
        },
        Theme::Contrast => Scheme {
            backdrop: [0x000000; 2],
            surface: [0x3f7fe0; 2],
            border: [0xffffff; 2],
            grid: 0x000000,
            coordinate: 0xffffff,
            text: 0xffffff,
            quiet: 0xe4e4e4,
            accent: 0xffff00,
            cards: [0x3c3c3c, 0x1c4fa8],
            cursor: 0xffff00,
            line: 0xff5a00,
        },
    }
}

pub fn palette(theme: Theme) -> Palette {
    let (hex, scheme) = (Colour::hex, scheme(theme));
    let mut palette = Palette::default();
    let inks = [
        (ink::STAR, scheme.grid),
        (ink::COORDINATE, scheme.coordinate),
        (ink::TEXT, scheme.text),
        (ink::QUIET, scheme.quiet),
        (ink::ACCENT, scheme.accent),
        (ink::GOOD, 0x7fe08f),
        (ink::BAD, 0xff8578),
        (ink::BLUE, 0x74b9ff),
        (ink::BLACK, 0x07090b),
        (ink::WHITE, 0xffffff),
        (ink::CARD, scheme.cards[0]),
        (ink::CARD_ACTIVE, scheme.cards[1]),
        (ink::CURSOR, scheme.cursor),
        (ink::LINE, scheme.line),
        (ink::LAST, 0xd8261c),
    ];
    for (ink, rgb) in inks {
        palette.inks[usize::from(ink.0)] = hex(rgb);
    }
    let surface = scheme.surface.map(hex);
    let tints = [
        (tint::SCORE, surface[1].mix(hex(0), 0.4)),
        (tint::CHANCE, hex(0x0b6e8a)),
        (tint::DANGER, hex(0xc22a22)),
        (tint::HINT, hex(0x7a3fd1)),
    ];
    for (tint, colour) in tints {
        palette.tints[usize::from(tint.0)] = colour;
    }
    palette.grid = hex(scheme.grid);
    palette.border = scheme.border.map(hex);
    palette.backdrop = hex(scheme.backdrop[0]).ramp(hex(scheme.backdrop[1]));
    palette.surface = surface[0].ramp(surface[1]);
    match theme {
        Theme::Green => {}
        // A growth ring darkens slowly and ends sharply.
        Theme::Wood => {
            palette.surface = std::array::from_fn(|shade| {
                let phase = shade as f32 / 32.0;
                surface[0].mix(surface[1], (phase / 0.8).powi(2).min((1.0 - phase) / 0.2))
            });
        }
        Theme::Contrast => {
            palette.black = Palette::stone_ramp(hex(0), hex(0), hex(0));
            palette.white = Palette::stone_ramp(hex(0xffffff), hex(0xffffff), hex(0xffffff));
        }
    }
    palette
}

pub fn grain(theme: Theme) -> Grain {
    // The table repeats every 512 columns; the seam is put to the left of the board.
    let column = |index: usize| if index < 160 { index + 512 } else { index };
    if theme != Theme::Wood {
        // A soft light on the middle of the board.
        let shade = |at: usize, middle: f32| (((at as f32 - middle) / 272.0).powi(2) * 127.0) as u8;
        return Grain {
            across: std::array::from_fn(|x| shade(column(x), 424.0)),
            along: std::array::from_fn(|y| shade(y, 240.0)),
        };
    }
    // Straight grain, a ring every dozen pixels or so, that wanders a little along the board.
    let wave = |at: usize, period: f32, depth: f32| (at as f32 / period).sin() * depth;
    Grain {
        across: std::array::from_fn(|x| {
            let x = column(x);
            (x as f32 * 20.0 + wave(x, 37.0, 420.0) + wave(x, 11.3, 70.0) + wave(x, 1.7, 16.0))
                as i32 as u8
        }),
        along: std::array::from_fn(|y| (wave(y, 120.0, 110.0) + wave(y, 41.0, 18.0)) as i32 as u8),
    }
}
