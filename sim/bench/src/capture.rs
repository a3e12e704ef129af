//! A monitor for any design's VGA pins, however wrong.
//!
//! Like a real one it places a pixel by its time since the syncs, so a wrong porch shifts the picture.

use gomoku_scene::{Frame, HEIGHT, WIDTH};

use crate::{Model, Pin};

/// At 50 MHz, from the fall of the horizontal sync to the first pixel.
const CYCLES_BEFORE_PICTURE: u32 = 2 * (96 + 48);
/// From the fall of the vertical sync.
const LINES_BEFORE_PICTURE: u32 = 2 + 33;
const LINE_CYCLES: u32 = 1600;
const FRAME_LINES: u32 = 525;

/// Gathers frames of 640x480 from a model that runs at 50 MHz.
pub struct VgaCapture {
    /// Horizontal sync, vertical sync and blanking.
    controls: [Pin; 3],
    /// Each colour, and the place of its lowest bit in a pixel.
    colours: [(Pin, u32); 3],
    were_high: [bool; 2],
    /// Cycles and lines since each sync fell.
    since: [u32; 2],
    /// Those counts when it last fell.
    periods: [u32; 2],
    drawing: Vec<u32>,
    drawn: Vec<u32>,
    /// How often the vertical sync has fallen. The second time ends the first whole frame.
    pub frames: u64,
}

impl VgaCapture {
    /// Cycles in a frame.
    pub const FRAME_CYCLES: u64 = (LINE_CYCLES * FRAME_LINES) as u64;

    /// Watches the syncs and the blanking, all active low, and the colours with their shifts.
    pub fn new(controls: [Pin; 3], colours: [(Pin, u32); 3]) -> Self {
        let (were_high, since, periods) = Default::default();
        let [drawing, drawn] = [(); 2].map(|()| vec![0; WIDTH * HEIGHT]);
        Self { controls, colours, were_high, since, periods, drawing, drawn, frames: 0 }
    }

    #[inline(always)]
    pub(crate) fn sample(&mut self, model: &Model) {
        let are_high = [model.is_high(self.controls[0]), model.is_high(self.controls[1])];
        self.since[0] = self.since[0].saturating_add(1);
        if self.were_high[0] && !are_high[0] {
            self.periods[0] = std::mem::take(&mut self.since[0]);
            self.since[1] = self.since[1].saturating_add(1);
        }
        if self.were_high[1] && !are_high[1] {
            self.periods[1] = std::mem::take(&mut self.since[1]);
            std::mem::swap(&mut self.drawing, &mut self.drawn);
            self.frames += 1;
        }
        self.were_high = are_high;

        let cycle = self.since[0].wrapping_sub(CYCLES_BEFORE_PICTURE) as usize;
        let y = self.since[1].wrapping_sub(LINES_BEFORE_PICTURE) as usize;
        if cycle % 2 == 1 && cycle / 2 < WIDTH && y < HEIGHT {
            let mut pixel = 0;
            if model.is_high(self.controls[2]) {
                for &(pin, shift) in &self.colours {
                    pixel |= (model.get(pin) << shift) as u32;
                }
            }
            self.drawing[y * WIDTH + cycle / 2] = pixel & 0xff_ffff;
        }
    }

    /// The last whole frame, or why a monitor would show none. It allows 2% in each period.
    pub fn frame(&self) -> Result<Frame, String> {
        let ([cycles, lines], is_near) =
            (self.periods, |got: u32, wanted: u32| got.abs_diff(wanted) <= wanted / 50);
        if cycles == 0 || u64::from(self.since[0]) > Self::FRAME_CYCLES {
            Err("VGA_HS does not pulse".into())
        } else if !is_near(cycles, LINE_CYCLES) {
            Err(format!("a line takes {cycles} cycles, and 640x480 needs {LINE_CYCLES}"))
        } else if self.since[1] > 2 * FRAME_LINES {
            Err("VGA_VS does not pulse".into())
        } else if self.frames < 2 {
            Err("no whole frame has come yet".into())
        } else if !is_near(lines, FRAME_LINES) {
            Err(format!("a frame has {lines} lines, and 640x480 needs {FRAME_LINES}"))
        } else {
            Ok(Frame { pixels: self.drawn.clone() })
        }
    }
}
