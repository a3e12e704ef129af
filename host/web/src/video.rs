//! The picture, as the model's pixels or as the writes that make the Verilog draw it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gomoku_console::view::View;
use gomoku_paint::Painter;
use gomoku_registers::{Bus, BusError, video};
use gomoku_scene::{Display, render};

pub struct Video {
    painter: Painter,
    display: Display,
    recorder: Arc<Recorder>,
}

/// A bus that records the writes for the Verilated video design, which runs in a worker. That runs
/// a whole frame after each batch, so no buffer swap is ever pending, which is all that the driver
/// reads.
#[derive(Default)]
struct Recorder(Mutex<Vec<u32>>);

impl Bus for Recorder {
    fn read(&self, _: u32) -> Result<u32, BusError> {
        Ok(0)
    }

    fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        let word = (address - video::PAGE.base) / 4;
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend([word, value]);
        Ok(())
    }

    fn wait(&self, _: Duration) -> Result<(), BusError> {
        Ok(())
    }
}

impl Video {
    pub fn new() -> Self {
        let recorder = Arc::<Recorder>::default();
        Self { painter: Painter::default(), display: Display::new(recorder.clone()), recorder }
    }

    /// Red, green, blue and opacity, from the top left.
    pub fn pixels(&mut self, view: &View) -> Vec<u8> {
        let (scene, art) = self.painter.paint(view);
        let pixels = render(scene, art).pixels.into_iter();
        pixels.flat_map(|colour| (colour << 8 | 0xff).to_be_bytes()).collect()
    }

    /// Pairs of a word's number in the page and its value, for what has changed since the last call.
    pub fn writes(&mut self, view: &View) -> Result<Vec<u32>, BusError> {
        let (scene, art) = self.painter.paint(view);
        self.display.show(scene, art)?;
        Ok(std::mem::take(&mut self.recorder.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
