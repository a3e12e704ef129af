//! Rebuilds the picture from the VGA pins alone, as a monitor does.

use gomoku_registers::BusError;
use gomoku_scene::{Frame, HEIGHT, WIDTH};

use crate::{Model, Pin};

/// What the DAC and the monitor see for one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The level of `vga_hs`.
    pub hs: bool,
    /// The level of `vga_vs`.
    pub vs: bool,
    /// The level of `vga_blank_n`.
    pub visible: bool,
    /// `0xRRGGBB`.
    pub colour: u32,
}

/// Watches a model's VGA pins, and runs the model to do so.
pub struct Monitor {
    clk: Pin,
    hs: Pin,
    vs: Pin,
    blank_n: Pin,
    rgb: [Pin; 3],
}

impl Monitor {
    /// In pixels: three frames, blanking included.
    const TIMEOUT: usize = 3 * 800 * 525;

    /// Plugs into the `vga_` ports.
    pub fn new(model: &Model) -> Self {
        let pin = |name| model.pin(&format!("vga_{name}"));
        let rgb = ["r", "g", "b"].map(pin);
        Self { clk: pin("clk"), hs: pin("hs"), vs: pin("vs"), blank_n: pin("blank_n"), rgb }
    }

    /// The pins as they stand.
    #[inline]
    pub fn sample(&self, model: &Model) -> Sample {
        Sample {
            hs: model.is_high(self.hs),
            vs: model.is_high(self.vs),
            visible: model.is_high(self.blank_n),
            colour: self.rgb.iter().fold(0, |colour, &pin| colour << 8 | model.get(pin) as u32),
        }
    }

    /// Runs to the next pixel: the next cycle with `vga_clk` high, or two cycles if none comes.
    #[inline]
    pub fn pixel(&self, model: &mut Model) -> Sample {
        model.tick();
        if !model.is_high(self.clk) {
            model.tick();
        }
        self.sample(model)
    }

    /// Waits for a frame sync, and gathers the picture after it up to its last pixel.
    pub fn frame(&self, model: &mut Model) -> Result<Frame, BusError> {
        let mut samples = std::iter::repeat_with(|| self.pixel(model)).take(Self::TIMEOUT);
        // The pins are all low for an instant at power-on, so look for an edge.
        samples
            .find(|sample| sample.vs)
            .and_then(|_| samples.find(|sample| !sample.vs))
            .ok_or_else(Self::no_signal)?;

        let mut pixels = Vec::with_capacity(WIDTH * HEIGHT);
        for sample in samples {
            if sample.visible {
                pixels.push(sample.colour);
                if pixels.len() == WIDTH * HEIGHT {
                    return Ok(Frame { pixels });
                }
            } else if !sample.hs && !pixels.len().is_multiple_of(WIDTH) {
                break;
            }
        }
        Err(Self::no_signal())
    }

    /// The error for a missing or broken picture.
    pub fn no_signal() -> BusError {
        BusError::Fault("the VGA pins carry no 640x480 picture".into())
    }
}
