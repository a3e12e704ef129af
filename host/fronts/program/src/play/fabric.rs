//! The DE1-SoC's own VGA port, line out, keys and seven-segment displays.

use anyhow::Result;
use gomoku_board::Keys;
use gomoku_console::{Input, Painter, view::Layout, view::Showing};
use gomoku_registers::system::{DIGITS, DIGITS_LIT, DIGITS_VALUE, KEYS};
use gomoku_registers::{BusError, SharedBus};
use gomoku_scene::Display;
use gomoku_sound::Sound;

use super::Front;
use crate::say;

pub struct Fabric {
    bus: SharedBus,
    display: Display,
    painter: Painter,
    keys: Keys,
    /// The picture that is waiting for the beam to run again, as after a reset.
    missed: Option<Showing>,
}

impl Fabric {
    pub fn new(bus: SharedBus) -> Self {
        let display = Display::new(bus.clone());
        Self { bus, display, painter: Painter::default(), keys: Keys::default(), missed: None }
    }
}

impl Front for Fabric {
    fn poll(&mut self, mut send: &mut dyn FnMut(Input)) -> Result<bool> {
        self.keys.update(self.bus.read(KEYS.address)?, &mut send);
        if let Some(showing) = self.missed.clone() {
            self.show(&showing)?;
        }
        Ok(true)
    }

    fn show(&mut self, showing: &Showing) -> Result<()> {
        let in_game = showing.view.layout == Layout::Table;
        let moves = if in_game { showing.view.board.game.history().len() } else { 0 };
        self.bus.write(DIGITS.address, digits(moves as u32))?;
        let (scene, art) = self.painter.paint(showing);
        match self.display.show(scene, art) {
            Err(BusError::Timeout(_)) => {
                if self.missed.replace(showing.clone()).is_none() {
                    say("the picture has stopped; play goes on.");
                }
            }
            shown => (_, self.missed) = (shown?, None),
        }
        Ok(())
    }

    fn sound(&mut self, sound: Sound) -> Result<()> {
        Ok(sound.play(&*self.bus)?)
    }

    fn has_keyboard(&self) -> bool {
        false
    }
}

/// `DIGITS` for a number in decimal. Zero lights none, which brings back the power-on text.
fn digits(number: u32) -> u32 {
    let places = number.checked_ilog10().map_or(0, |highest| highest + 1);
    let value = (0..places).map(|place| (number / 10_u32.pow(place) % 10) << (4 * place)).sum();
    DIGITS_VALUE.put(value) | DIGITS_LIT.put((1 << places) - 1)
}

#[test]
fn the_displays_show_decimal_with_no_leading_zeros() {
    assert_eq!([0, 7, 10, 209].map(digits), [0, 0x0100_0007, 0x0300_0010, 0x0700_0209]);
}
