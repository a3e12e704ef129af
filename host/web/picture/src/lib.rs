//! The VGA picture, as the model's pixels or as the writes that make the Verilog draw it.

#![cfg(target_family = "wasm")]

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gomoku_console::view::View;
use gomoku_paint::{HitTester, Painter};
use gomoku_registers::{Bus, BusError, video};
use gomoku_scene::{Display, render};
use wasm_bindgen::{Clamped, prelude::*};

/// Draws views, which come as JSON.
#[wasm_bindgen]
pub struct Video {
    hit_tester: HitTester,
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

#[wasm_bindgen]
impl Video {
    /// One that has drawn nothing.
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        let (recorder, (hit_tester, painter)) = (Arc::<Recorder>::default(), Default::default());
        Self { hit_tester, painter, display: Display::new(recorder.clone()), recorder }
    }

    /// Red, green, blue and opacity, from the top left.
    pub fn pixels(&mut self, view: &str) -> Result<Clamped<Vec<u8>>, JsError> {
        let (scene, art) = self.painter.paint(&parse(view)?);
        let pixels = render(scene, art).pixels.into_iter();
        Ok(Clamped(pixels.flat_map(|colour| (colour << 8 | 0xff).to_be_bytes()).collect()))
    }

    /// Pairs of a word's number in the page and its value, for what has changed since the last call.
    pub fn writes(&mut self, view: &str) -> Result<Vec<u32>, JsError> {
        let (scene, art) = self.painter.paint(&parse(view)?);
        self.display.show(scene, art)?;
        Ok(std::mem::take(&mut self.recorder.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// What the picture has at this pixel, as JSON.
    pub fn target(&mut self, view: &str, x: u16, y: u16) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.hit_tester.target(parse(view)?, (x, y)))?)
    }
}

fn parse(view: &str) -> serde_json::Result<View> {
    serde_json::from_str(view)
}
