//! From a keyboard's evdev events to named keys, in the US layout. No I/O.

use std::collections::BTreeMap;

use evdev::KeyCode;
use gomoku_input::{DeviceEvent, Input};

/// Runs of consecutive key codes: the first, and what each types without and with Shift.
const ROWS: [(KeyCode, [&str; 2]); 6] = [
    (KeyCode::KEY_1, ["1234567890-=", "!@#$%^&*()_+"]),
    (KeyCode::KEY_Q, ["qwertyuiop[]", "QWERTYUIOP{}"]),
    (KeyCode::KEY_A, ["asdfghjkl;'`", "ASDFGHJKL:\"~"]),
    (KeyCode::KEY_BACKSLASH, ["\\zxcvbnm,./", "|ZXCVBNM<>?"]),
    (KeyCode::KEY_SPACE, [" "; 2]),
    (KeyCode::KEY_KP7, ["789-456+1230."; 2]),
];

const NAMED: [(KeyCode, &str); 10] = [
    (KeyCode::KEY_UP, "ArrowUp"),
    (KeyCode::KEY_DOWN, "ArrowDown"),
    (KeyCode::KEY_LEFT, "ArrowLeft"),
    (KeyCode::KEY_RIGHT, "ArrowRight"),
    (KeyCode::KEY_ENTER, "Enter"),
    (KeyCode::KEY_KPENTER, "Enter"),
    (KeyCode::KEY_BACKSPACE, "Backspace"),
    (KeyCode::KEY_ESC, "Escape"),
    (KeyCode::KEY_HOME, "Home"),
    (KeyCode::KEY_END, "End"),
];

const SHIFTS: [KeyCode; 2] = [KeyCode::KEY_LEFTSHIFT, KeyCode::KEY_RIGHTSHIFT];

/// Decodes the events of one keyboard.
#[derive(Default)]
pub struct KeyDecoder {
    /// The keys that are down, and the name that each was sent by, if it has one.
    down: BTreeMap<KeyCode, Option<&'static str>>,
    caps_lock: bool,
}

impl KeyDecoder {
    /// Takes a key event, whose `value` is 0 for up, 1 for down and 2 for a repeat.
    pub fn key(&mut self, code: KeyCode, value: i32, send: &mut impl FnMut(DeviceEvent)) {
        let input = match value {
            0 => self.down.remove(&code).flatten().map(Input::KeyUp),
            1 => {
                self.caps_lock ^= code == KeyCode::KEY_CAPSLOCK;
                let name = self.name(code);
                self.down.insert(code, name);
                name.map(Input::KeyDown)
            }
            // A key that was down before the keyboard was opened is no press.
            _ => self.down.get(&code).copied().flatten().map(Input::KeyDown),
        };
        input.into_iter().for_each(|input| send(input.into()));
    }

    /// Lets go of every key, as their releases will never come.
    pub fn release_all(&mut self, send: &mut impl FnMut(DeviceEvent)) {
        let names = std::mem::take(&mut self.down).into_values().flatten();
        names.for_each(|name| send(Input::KeyUp(name).into()));
    }

    fn name(&self, code: KeyCode) -> Option<&'static str> {
        let shift = SHIFTS.iter().any(|shift| self.down.contains_key(shift));
        let character = ROWS.iter().find_map(|(first, rows)| {
            let index = usize::from(code.0.checked_sub(first.0)?);
            let is_letter = rows[0].as_bytes().get(index)?.is_ascii_alphabetic();
            rows[usize::from(shift != (self.caps_lock && is_letter))].get(index..=index)
        });
        character.or(NAMED.iter().find(|(key, _)| *key == code).map(|&(_, name)| name))
    }
}
