//! Entering a short text, with a pad or with keys.

use super::Action;
use crate::Button;
use crate::view::{Keypad, Tone, Widget};

pub(super) const HINTS: [(Button, &str); 4] =
    [(Button::A, "Add"), (Button::B, "Rub out"), (Button::Start, "Done"), (Button::X, "Cancel")];

/// A text field with an on-screen keyboard.
#[derive(Clone)]
pub(super) struct TextField {
    text: String,
    longest: usize,
    /// Whether letters after the first of a word come out small, as in a name.
    is_name: bool,
    /// An index into [`Keypad::KEYS`].
    key: usize,
}

pub(super) enum Typed {
    Done(String),
    Cancelled,
}

impl TextField {
    pub fn name(text: &str, longest: usize) -> Self {
        Self { text: text.to_owned(), longest, is_name: true, key: 0 }
    }

    pub fn code(text: &str, longest: usize) -> Self {
        Self { is_name: false, ..Self::name(text, longest) }
    }

    fn add(&mut self, character: char) {
        if self.text.chars().count() < self.longest && !crate::words::is_control(character) {
            self.text.push(character);
        }
    }

    pub fn act(&mut self, action: Action) -> Option<Typed> {
        let (keys, columns) = (Keypad::KEYS.len(), Keypad::COLUMNS);
        let (row, column) = (self.key / columns * columns, self.key % columns);
        match action {
            Action::SelectRow(key) if key < keys => self.key = key,
            Action::Press(_, Button::X) => return Some(Typed::Cancelled),
            Action::Character(character) => {
                self.add(character);
                // So that A then ends the text.
                self.key = Keypad::DONE;
            }
            Action::Press(_, Button::A) if self.key != Keypad::DONE => {
                let character = char::from(Keypad::KEYS.as_bytes()[self.key]);
                let is_small = self.is_name && self.text.ends_with(char::is_alphabetic);
                self.add(if is_small { character.to_ascii_lowercase() } else { character });
            }
            Action::Press(_, Button::A | Button::Start) => {
                return Some(Typed::Done(self.text.trim().to_owned()));
            }
            Action::Press(_, Button::B) if self.text.pop().is_none() => {
                return Some(Typed::Cancelled);
            }
            Action::Press(_, Button::Left) => self.key = row + (column + columns - 1) % columns,
            Action::Press(_, Button::Right) => self.key = row + (column + 1) % columns,
            Action::Press(_, Button::Up) => self.key = (self.key + keys - columns) % keys,
            Action::Press(_, Button::Down) => self.key = (self.key + columns) % keys,
            _ => {}
        }
        None
    }

    pub fn panel(&self, heading: &str, help: &str) -> Vec<Widget> {
        let (text, chosen, longest) = (self.text.clone(), self.key, self.longest);
        let keypad = Widget::Keypad(Keypad { text, chosen, longest });
        vec![Widget::heading(heading), keypad, Widget::Stretch, Widget::text(help, Tone::Quiet)]
    }
}
