//! Keys, the mouse, fingers and pads.

use gomoku_console::{Console, view::Target};
use gomoku_input::{Button, ButtonState, Input, Source};
use wasm_bindgen::prelude::*;

use super::Page;

/// Where the W3C's standard gamepad has each of [`Button::ALL`].
const STANDARD_BUTTONS: [u32; 9] = [12, 13, 14, 15, 0, 1, 2, 3, 9];

#[wasm_bindgen]
impl Page {
    /// Takes a key going down, and says whether it has a use.
    pub fn press(&mut self, key: &str, code: &str) -> bool {
        self.update(|page| page.console.press_key(key, code))
    }

    /// Takes the key with this code coming up, or with none all of them.
    pub fn release(&mut self, code: Option<String>) {
        self.update(|page| page.console.release_key(code.as_deref()));
    }

    /// Takes a change of a button on the page, named as in scripts.
    pub fn button(&mut self, name: &str, is_down: bool) {
        let change = if is_down { Input::Pressed } else { Input::Released };
        if let Some(button) = Button::from_name(name) {
            self.update(|page| page.console.input(change(Source::Keys, button)));
        }
    }

    /// The mouse is over this pixel.
    pub fn hover(&mut self, x: u16, y: u16) {
        self.point(x, y, Console::hover);
    }

    /// It was clicked there.
    pub fn click(&mut self, x: u16, y: u16) {
        self.point(x, y, |console, target| console.click(target, (x, y)));
    }

    /// A finger touched there, which is this far across and down the page. The picture's parts
    /// change places on a phone, so only that tells a double tap.
    pub fn touch(&mut self, x: u16, y: u16, across: u16, down: u16) {
        self.point(x, y, |console, target| console.touch(target, (across, down)));
    }

    /// A finger slid there.
    pub fn drag(&mut self, x: u16, y: u16) {
        self.point(x, y, Console::drag);
    }

    /// Takes a pad's state: a bit for each button, and its left stick from -1 to 1. A button that is
    /// down as the pad arrives is no press.
    pub fn pad(&mut self, pad: u8, buttons: u32, x: f32, y: f32) {
        let is_down = move |button: &Button| buttons >> STANDARD_BUTTONS[*button as usize] & 1 == 1;
        let down = || Button::ALL.into_iter().filter(is_down);
        let [x, y] = [x, y].map(|travel| (travel * f32::from(i16::MAX)) as i16);
        self.update(|Self { console, pads, .. }| {
            let held = pads.entry(pad).or_insert_with(|| {
                console.input(Input::PadConnected(pad));
                ButtonState::new(Source::Pad(pad), down())
            });
            held.update(down(), &mut |input| console.input(input));
            console.input(Input::Stick { pad, x, y });
        });
    }

    /// The pad has gone.
    pub fn lose_pad(&mut self, pad: u8) {
        self.pads.remove(&pad);
        self.update(|page| page.console.input(Input::PadLost(pad)));
    }
}

impl Page {
    /// Gives the console what lies at this pixel.
    fn point(&mut self, x: u16, y: u16, deliver: impl FnOnce(&mut Console, Option<Target>)) {
        self.update(|Self { console, hit_tester, .. }| {
            let target = hit_tester.target(console.view(), (x, y));
            deliver(console, target);
        });
    }
}
