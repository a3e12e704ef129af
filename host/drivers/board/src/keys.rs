//! The board's four keys and two switches as a pad, for a board with no pad driver.

use gomoku_input::{Button, Input, Source};
use gomoku_registers::system::{KEYS_HELD, KEYS_PRESSES, KEYS_SWITCHES};

/// What KEY0 (the rightmost) to KEY3 mean. SW0 turns the two left keys from across to up and down,
/// so a move needs at most one flick of it. SW1 gives the buttons that a game can do without.
fn meaning(switches: u32) -> [Button; 4] {
    use Button::*;
    match switches & 0b11 {
        0b00 => [A, B, Right, Left],
        0b01 => [A, B, Down, Up],
        _ => [Start, B, X, Y],
    }
}

/// Follows the `KEYS` register.
#[derive(Default)]
pub struct Keys {
    /// The press counters as last read. Presses from before the program began do not count.
    presses: Option<u32>,
    /// What each held key meant as it went down, whatever the switches have done since.
    down: [Option<Button>; 4],
}

impl Keys {
    /// Takes a fresh reading of the register and sends what happened since the last one. The
    /// hardware counts presses, so a tap between two readings is not lost.
    pub fn update(&mut self, word: u32, send: &mut impl FnMut(Input)) {
        let presses = KEYS_PRESSES.get(word);
        let before = self.presses.replace(presses).unwrap_or(presses);
        let buttons = meaning(KEYS_SWITCHES.get(word));
        for (key, (down, button)) in self.down.iter_mut().zip(buttons).enumerate() {
            let mut set = |now: Option<Button>| {
                let released = std::mem::replace(down, now);
                released.into_iter().for_each(|b| send(Input::Released(Source::Keys, b)));
                now.into_iter().for_each(|b| send(Input::Pressed(Source::Keys, b)));
            };
            for _ in 0..(presses >> (4 * key)).wrapping_sub(before >> (4 * key)) % 16 {
                set(Some(button));
            }
            if KEYS_HELD.get(word) >> key & 1 == 0 {
                set(None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use Button::*;

    use super::*;

    /// The inputs that these readings of (press counts, switches, held keys) cause.
    fn inputs(readings: &[(u32, u32, u32)]) -> Vec<Input> {
        let (mut keys, mut inputs) = (Keys::default(), Vec::new());
        for &(presses, switches, held) in readings {
            let word = KEYS_PRESSES.put(presses) | KEYS_SWITCHES.put(switches) | held;
            keys.update(word, &mut |input| inputs.push(input));
        }
        inputs
    }

    fn taps(buttons: &[Button]) -> Vec<Input> {
        buttons.iter().copied().flat_map(Input::tap).collect()
    }

    #[test]
    fn every_button_can_be_reached() {
        let readings = [(0, 0, 0), (0x1111, 0, 0), (0x2211, 1, 0), (0x3312, 2, 0)];
        assert_eq!(inputs(&readings), taps(&[A, B, Right, Left, Down, Up, Start, X, Y]));
    }

    #[test]
    fn taps_between_readings_all_count_as_the_counter_wraps() {
        assert_eq!(inputs(&[(0x00F7, 0, 0b0001), (0x0017, 0, 0)]), taps(&[B, B]));
    }

    #[test]
    fn a_key_keeps_its_meaning_until_it_comes_up() {
        let held = [(0, 0, 0), (0x1000, 0, 0b1000), (0x1000, 1, 0b1000)];
        assert_eq!(inputs(&held), [Input::Pressed(Source::Keys, Left)]);
        assert_eq!(inputs(&[&held[..], &[(0x1000, 1, 0)]].concat()), taps(&[Left]));
    }
}
