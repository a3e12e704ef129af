//! Draws the monitor, and below it the board's displays, lights, switches and keys.

use gomoku_scene::{Frame, HEIGHT, WIDTH};
use unifont_bitmap::Unifont;

/// The whole picture's width and height.
pub const SIZE: [usize; 2] = [WIDTH, HEIGHT + 150];

const BOARD: u32 = 0x123a63;
const PRINT: u32 = 0xe6edf3;
const DARK: u32 = 0x14171a;
const LIT: u32 = 0xff3b2f;
const UNLIT: u32 = 0x3a1f1f;

/// Left, top, width and height.
type Rectangle = [usize; 4];

/// Within a display, from segment 0.
const SEGMENTS: [Rectangle; 7] = [
    [7, 3, 18, 4],
    [25, 7, 4, 17],
    [25, 28, 4, 17],
    [7, 45, 18, 4],
    [3, 28, 4, 17],
    [3, 7, 4, 17],
    [7, 24, 18, 4],
];

/// A 1 for each LED and segment that is lit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lights {
    pub leds: u64,
    pub segments: [u64; 6],
}

/// A 1 for each switch that is up and each key that is down.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Controls {
    pub switches: u64,
    pub keys: u64,
}

#[derive(Clone, Copy)]
pub enum Control {
    Switch(usize),
    Key(usize),
}

fn switch(index: usize) -> Rectangle {
    [20 + 36 * (9 - index), HEIGHT + 48, 22, 48]
}

fn key(index: usize) -> Rectangle {
    [408 + 56 * (3 - index), HEIGHT + 72, 44, 28]
}

pub fn control_at((x, y): (u16, u16)) -> Option<Control> {
    let holds = |[left, top, width, height]: Rectangle| {
        (left..left + width).contains(&x.into()) && (top..top + height).contains(&y.into())
    };
    let switch = (0..10).find(|&index| holds(switch(index))).map(Control::Switch);
    switch.or((0..4).find(|&index| holds(key(index))).map(Control::Key))
}

pub struct Panel {
    font: Unifont,
    pixels: Vec<u32>,
}

impl Panel {
    pub fn new() -> Self {
        Self { font: Unifont::open(), pixels: Vec::new() }
    }

    pub fn draw(
        &mut self,
        picture: &Result<Frame, String>,
        lights: Lights,
        controls: Controls,
        status: &str,
    ) -> Vec<u32> {
        self.pixels = picture.as_ref().map_or(vec![0; WIDTH * HEIGHT], |it| it.pixels.clone());
        self.pixels.resize(SIZE[0] * SIZE[1], BOARD);
        if let Err(why) = picture {
            self.print(WIDTH / 2, HEIGHT / 2 - 20, "No picture:");
            self.print(WIDTH / 2, HEIGHT / 2, why);
        }
        let is_set = |word: u64, bit: usize| word >> bit & 1 == 1;
        let glow = |word, bit| if is_set(word, bit) { LIT } else { UNLIT };
        for index in 0..10 {
            let place @ [left, top, width, _] = switch(index);
            self.fill([left + 3, HEIGHT + 20, 16, 12], glow(lights.leds, index));
            self.fill(place, DARK);
            let travel = if is_set(controls.switches, index) { 0 } else { 22 };
            self.fill([left + 3, top + 3 + travel, width - 6, 20], PRINT);
            self.print(left + width / 2, HEIGHT + 102, &format!("SW{index}"));
        }
        for index in 0..4 {
            let place @ [left, top, width, height] = key(index);
            self.fill(place, 0xb4bcc4);
            let cap = if is_set(controls.keys, index) { 0xffd24a } else { DARK };
            self.fill([left + 6, top + 4, width - 12, height - 8], cap);
            self.print(left + width / 2, HEIGHT + 102, &format!("KEY{index}"));
        }
        for (index, &segments) in lights.segments.iter().enumerate() {
            let (left, top) = (408 + 36 * (5 - index), HEIGHT + 10);
            self.fill([left, top, 32, 52], DARK);
            for (bit, [x, y, width, height]) in SEGMENTS.into_iter().enumerate() {
                self.fill([left + x, top + y, width, height], glow(segments, bit));
            }
        }
        self.fill([0, HEIGHT + 126, WIDTH, 24], DARK);
        self.print(WIDTH / 2, HEIGHT + 130, status);
        std::mem::take(&mut self.pixels)
    }

    fn fill(&mut self, [left, top, width, height]: Rectangle, colour: u32) {
        for line in self.pixels.chunks_mut(WIDTH).skip(top).take(height) {
            line[left..left + width].fill(colour);
        }
    }

    /// Centres as much of `text` as fits the width, in cells of 8 by 16.
    fn print(&mut self, middle: usize, top: usize, text: &str) {
        let text = Vec::from_iter(text.chars().take(WIDTH / 8));
        for (cell, &character) in text.iter().enumerate() {
            let glyph =
                self.font.load_bitmap(if character.is_ascii() { character } else { '?' }.into());
            let (stride, left) = (glyph.get_bytes().len() / 16, middle + 8 * cell - 4 * text.len());
            for (y, row) in glyph.get_bytes().iter().step_by(stride).enumerate() {
                for x in (0..8).filter(|x| row << x & 0x80 != 0) {
                    self.pixels[(top + y) * WIDTH + left + x] = PRINT;
                }
            }
        }
    }
}
