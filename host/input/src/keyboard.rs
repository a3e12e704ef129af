//! A keyboard as a pad, for a window, a web page and the board alike.

use std::collections::BTreeMap;

use crate::{Button, ButtonState, Input, Source};

/// Tracks keys, named as in the W3C's UI Events: `ArrowUp`, `Enter`, or the character typed.
pub struct Keyboard {
    down: BTreeMap<String, Button>,
    held: ButtonState,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { down: BTreeMap::new(), held: ButtonState::new(Source::Keys, []) }
    }
}

impl Keyboard {
    /// Takes a key going down, and says whether it has a use. The system's repeats do nothing but
    /// write: the console makes its own.
    pub fn press(&mut self, key: &str, wants_text: bool, send: &mut impl FnMut(Input)) -> bool {
        if let Some(character) = key.parse::<char>().ok().filter(|_| wants_text) {
            send(Input::Character(character));
            return true;
        }
        let key = key.to_lowercase();
        let button = match key.as_str() {
            "arrowup" => Button::Up,
            "arrowdown" => Button::Down,
            "arrowleft" => Button::Left,
            "arrowright" => Button::Right,
            "enter" | " " => Button::A,
            "backspace" => Button::B,
            "r" => Button::X,
            "h" => Button::Y,
            "escape" => Button::Start,
            _ => return false,
        };
        self.down.insert(key, button);
        self.held.update(self.down.values().copied(), send);
        true
    }

    /// Takes a key coming up.
    pub fn release(&mut self, key: &str, send: &mut impl FnMut(Input)) {
        self.down.remove(&key.to_lowercase());
        self.held.update(self.down.values().copied(), send);
    }

    /// Releases every key, as a window that has lost the focus gets no more key events.
    pub fn lose_focus(&mut self, send: &mut impl FnMut(Input)) {
        self.down.clear();
        self.held.update([], send);
    }
}

#[test]
fn a_key_is_one_press_whatever_repeats_or_shifts_and_writes_where_text_is_wanted() {
    let (mut keyboard, mut inputs) = (Keyboard::default(), Vec::new());
    let send = &mut |input| inputs.push(input);
    assert!(keyboard.press("h", false, send) && keyboard.press("H", false, send));
    keyboard.release("H", send);
    assert!(!keyboard.press("Tab", false, send) && !keyboard.press("é", false, send));
    assert!(keyboard.press("h", true, send) && keyboard.press("Enter", true, send));
    keyboard.lose_focus(send);
    let tap = Input::tap;
    assert_eq!(inputs, [&tap(Button::Y)[..], &[Input::Character('h')], &tap(Button::A)].concat());
}
