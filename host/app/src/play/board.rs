//! The DE1-SoC's own VGA port, line out, keys and seven-segment displays.

use anyhow::Result;
use gomoku_board::Keys;
use gomoku_console::{view::Layout, view::View};
use gomoku_input::DeviceEvent;
use gomoku_paint::{Painter, Pixel};
use gomoku_registers::system::{DIGITS, DIGITS_LIT, DIGITS_VALUE, KEYS};
use gomoku_registers::{BusError, SharedBus};
use gomoku_scene::Display;
use gomoku_tunes::Sound;

use super::Frontend;
use crate::say;

pub struct BoardFrontend {
    bus: SharedBus,
    display: Display,
    painter: Painter,
    keys: Keys,
    /// The picture that is waiting for the beam to run again, as after a reset.
    missed: Option<(View, Option<Pixel>)>,
}

impl BoardFrontend {
    pub fn new(bus: SharedBus) -> Self {
        let display = Display::new(bus.clone());
        Self { bus, display, painter: Painter::default(), keys: Keys::default(), missed: None }
    }
}

impl Frontend for BoardFrontend {
    fn poll(&mut self, send: &mut dyn FnMut(DeviceEvent)) -> Result<bool> {
        self.keys.update(self.bus.read(KEYS.address)?, &mut |input| send(input.into()));
        if let Some((view, pointer)) = self.missed.clone() {
            self.show(&view, pointer)?;
        }
        Ok(true)
    }

    fn show(&mut self, view: &View, pointer: Option<Pixel>) -> Result<()> {
        let in_game = view.layout == Layout::LargeBoard;
        let moves = if in_game { view.board.game.history().len() } else { 0 };
        self.bus.write(DIGITS.address, digits(moves as u32))?;
        let (scene, art) = self.painter.paint_with_pointer(view, pointer);
        match self.display.show(scene, art) {
            Err(BusError::Timeout(_)) => {
                if self.missed.replace((view.clone(), pointer)).is_none() {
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
