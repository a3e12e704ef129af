//! The mouse's pointer, as the sprite.

use std::time::Duration;

use gomoku_scene::{Image, Ramp, Sprite, Texel};

use crate::{Pixel, theme::ink};

/// How long the pointer shows after it last moved. Meanwhile the animations have no sprite.
const VISIBLE_FOR: Duration = Duration::from_secs(5);

/// Where the pointer is drawn, on a display that has none of its own.
#[derive(Default)]
pub struct Pointer(Option<(Pixel, Duration)>);

impl Pointer {
    /// Notes a move or a click at the time `now`.
    pub fn move_to(&mut self, pixel: Pixel, now: Duration) {
        self.0 = Some((pixel, now + VISIBLE_FOR));
    }

    /// Its pixel, if it still shows.
    pub fn pixel(&self, now: Duration) -> Option<Pixel> {
        self.0.and_then(|(pixel, until)| (now < until).then_some(pixel))
    }
}

/// White within black, which shows on every theme and both stones. Its tip is the top left pixel.
const ARROW: [&str; 18] = [
    "#",
    "##",
    "#o#",
    "#oo#",
    "#ooo#",
    "#oooo#",
    "#ooooo#",
    "#oooooo#",
    "#ooooooo#",
    "#oooooooo#",
    "#ooooooooo#",
    "#oooooo#####",
    "#ooo#oo#",
    "#oo# #oo#",
    "#o#  #oo#",
    "##    #oo#",
    "      #oo#",
    "       ##",
];

pub fn image() -> Image {
    Image::from_fn(|x, y| match ARROW.get(y).and_then(|line| line.as_bytes().get(x)) {
        Some(b'#') => Texel { shade: ink::BLACK.0, cover: u8::MAX },
        Some(b'o') => Texel { shade: ink::WHITE.0, cover: u8::MAX },
        _ => Texel::default(),
    })
}

pub fn sprite((x, y): Pixel) -> Sprite {
    Sprite { left: x as i16, top: y as i16, ramp: Ramp::Inks, opacity: 16 }
}
