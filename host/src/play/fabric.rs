//! The DE1-SoC's own VGA port, line out and keys.

use anyhow::Result;
use gomoku_board::Keys;
use gomoku_console::{Input, Painter, view::Showing};
use gomoku_registers::{SharedBus, system};
use gomoku_scene::Display;
use gomoku_sound::Sound;

use super::Front;
use crate::hardware;

pub struct Fabric {
    bus: SharedBus,
    display: Display,
    painter: Painter,
    keys: Keys,
}

impl Fabric {
    pub fn open() -> Result<Self> {
        let bus = hardware::fpga()?;
        let display = Display::new(bus.clone());
        Ok(Self { bus, display, painter: Painter::default(), keys: Keys::default() })
    }
}

impl Front for Fabric {
    fn poll(&mut self, mut send: &mut dyn FnMut(Input)) -> Result<bool> {
        self.keys.update(self.bus.read(system::KEYS.address)?, &mut send);
        Ok(true)
    }

    fn show(&mut self, showing: &Showing) -> Result<()> {
        let (scene, art) = self.painter.paint(showing);
        self.display.show(scene, art)?;
        Ok(())
    }

    fn sound(&mut self, sound: Sound) -> Result<()> {
        Ok(sound.play(&*self.bus)?)
    }

    fn has_keyboard(&self) -> bool {
        false
    }
}
