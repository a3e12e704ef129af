//! The display driver.

use std::time::Duration;

use gomoku_registers::video::{SWAP, SWAP_PENDING};
use gomoku_registers::{BusError, SharedBus};

use crate::encode::{self, Words};
use crate::{Art, Scene};

const POLL: Duration = Duration::from_micros(500);
/// Six frames.
const POLLS: u32 = 200;

/// Puts scenes on the video page, sending only the words that differ from what it holds.
pub struct Display {
    bus: SharedBus,
    shadow: Shadow,
}

/// A shadow copy of what the hardware holds. An empty list is unknown, as after another program's run.
#[derive(Default)]
struct Shadow {
    art: Vec<Words>,
    settings: Vec<Words>,
    front_bank: Vec<Words>,
    back_bank: Vec<Words>,
}

impl Display {
    /// A driver that assumes nothing of what the hardware holds.
    pub fn new(bus: SharedBus) -> Self {
        Self { bus, shadow: Shadow::default() }
    }

    /// Sends the art and the scene, which shows from the next vertical blanking, and tells whether
    /// anything changed. If the last scene has not been swapped in yet, this waits for it first.
    ///
    /// After an error the next call sends everything.
    pub fn show(&mut self, scene: &Scene, art: &Art) -> Result<bool, BusError> {
        let shadow = std::mem::take(&mut self.shadow);
        let (settings, bank, art) =
            (encode::settings(scene, art), encode::banked(scene), encode::art(art));
        if (&settings, &bank, &art) == (&shadow.settings, &shadow.front_bank, &shadow.art) {
            self.shadow = shadow;
            return Ok(false);
        }
        self.await_swap()?;
        self.send(&settings, &shadow.settings)?;
        self.send(&bank, &shadow.back_bank)?;
        self.send(&art, &shadow.art)?;
        self.bus.write(SWAP.address, 1)?;
        self.shadow = Shadow { art, settings, front_bank: bank, back_bank: shadow.front_bank };
        Ok(true)
    }

    fn await_swap(&self) -> Result<(), BusError> {
        for _ in 0..POLLS {
            if SWAP_PENDING.get(self.bus.read(SWAP.address)?) == 0 {
                return Ok(());
            }
            self.bus.wait(POLL)?;
        }
        Err(BusError::Timeout("a frame"))
    }

    fn send(&self, wanted: &[Words], shadow: &[Words]) -> Result<(), BusError> {
        for (window, (register, words)) in wanted.iter().enumerate() {
            for (index, &word) in words.iter().enumerate() {
                if shadow.get(window).is_none_or(|(_, shadow)| shadow[index] != word) {
                    self.bus.write(register.at(index as u32), word)?;
                }
            }
        }
        Ok(())
    }
}
