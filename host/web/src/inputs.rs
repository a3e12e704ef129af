//! Keys, pads and the page's own controls.

use gomoku_console::{Click, Console};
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

    /// Takes an [`Intent`](gomoku_console::Intent) and its click, or null, as JSON.
    pub fn perform(&mut self, intent: &str, click: &str) -> Result<(), JsError> {
        let (intent, click) = (serde_json::from_str(intent)?, serde_json::from_str(click)?);
        self.update(|page| page.console.perform(intent, click));
        Ok(())
    }

    /// Takes a click on the VGA picture, and its target as JSON.
    pub fn click(&mut self, target: &str, click: &str) -> Result<(), JsError> {
        let Click { place, is_coarse } = serde_json::from_str(click)?;
        let target = serde_json::from_str(target)?;
        let deliver = if is_coarse { Console::touch } else { Console::click };
        self.update(|page| deliver(&mut page.console, target, place));
        Ok(())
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
