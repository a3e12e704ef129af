//! The mouse's pointer, as the sprite.

use gomoku_scene::{Image, Ramp, Sprite, Texel};

use super::theme::ink;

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

pub fn sprite((x, y): (u16, u16)) -> Sprite {
    Sprite { left: x as i16, top: y as i16, ramp: Ramp::Inks, opacity: 16 }
}
