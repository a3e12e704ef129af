//! A keyboard as a pad, for a window, a web page and the board alike.

use std::collections::BTreeMap;

use crate::{Button, ButtonState, Input, Seek, Source};

/// Tracks keys as the W3C's UI Events describe them. A key's name is `ArrowUp`, `Enter` or the
/// character typed. Its code, such as `KeyR`, is its place on the keyboard.
pub struct Keyboard {
    /// By code.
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
    /// write: the console makes its own. In a text, Enter is Start and Esc is X.
    pub fn press(
        &mut self,
        key: &str,
        code: &str,
        wants_text: bool,
        send: &mut impl FnMut(Input),
    ) -> bool {
        if self.down.contains_key(code) {
            return true;
        } else if let Some(character) = key.parse::<char>().ok().filter(|_| wants_text) {
            send(Input::Character(character));
            return true;
        }
        // A Latin layout's letters are where it prints them. Any other's go by their place.
        let is_latin = key.is_ascii() && !key.is_empty();
        let name = if is_latin { key } else { code.trim_start_matches("Key") };
        let button = match name.to_lowercase().as_str() {
            "enter" if wants_text => Button::Start,
            "escape" if wants_text => Button::X,
            "arrowup" => Button::Up,
            "arrowdown" => Button::Down,
            "arrowleft" => Button::Left,
            "arrowright" => Button::Right,
            "enter" | " " => Button::A,
            "backspace" => Button::B,
            "r" => Button::X,
            "h" => Button::Y,
            "escape" => Button::Start,
            name @ ("home" | "end") => {
                send(Input::Seek(if name == "home" { Seek::Start } else { Seek::End }));
                return true;
            }
            _ => return false,
        };
        self.down.insert(code.to_owned(), button);
        self.held.update(self.down.values().copied(), send);
        true
    }

    /// Takes a key coming up.
    pub fn release(&mut self, code: &str, send: &mut impl FnMut(Input)) {
        self.down.remove(code);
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
    assert!(keyboard.press("h", "KeyH", false, send) && keyboard.press("H", "KeyH", true, send));
    keyboard.release("KeyH", send);
    assert!(!keyboard.press("Tab", "Tab", false, send));
    assert!(
        keyboard.press("h", "KeyH", true, send) && keyboard.press("Enter", "Enter", true, send)
    );
    keyboard.lose_focus(send);
    let tap = Input::tap;
    assert_eq!(
        inputs,
        [&tap(Button::Y)[..], &[Input::Character('h')], &tap(Button::Start)].concat()
    );
}

#[test]
fn r_is_found_on_russian_and_dvorak_keyboards() {
    for (key, code, is_r) in [("к", "KeyR", true), ("r", "KeyO", true), ("p", "KeyR", false)] {
        let mut inputs = Vec::new();
        Keyboard::default().press(key, code, false, &mut |input| inputs.push(input));
        assert_eq!(inputs == [Input::Pressed(Source::Keys, Button::X)], is_r, "{key}");
    }
}
