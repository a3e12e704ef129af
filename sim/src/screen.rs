//! The Verilated video hardware, for live play.

use std::sync::Arc;

use gomoku_bench::{Master, Model, Monitor};
use gomoku_registers::{BusError, video};
use gomoku_scene::{Art, Display, Frame, HEIGHT, Scene, WIDTH, render};

use crate::{PageBus, designs};

/// The display driver, the video page and a monitor, joined: a scene goes in over the bus and a
/// picture comes off the VGA pins.
///
/// Simulation stops after the last pixel of each picture. A write takes 2 cycles, so up to 4,000
/// changed words fit before the next vertical sync, and a picture costs one frame. More cost two.
pub struct Screen {
    bus: Arc<PageBus>,
    display: Display,
    monitor: Monitor,
    picture: Option<Frame>,
}

impl Screen {
    /// Powers the hardware on.
    pub fn new() -> Self {
        Self::on(Model::new(&designs::LIVE_VIDEO))
    }

    /// Uses a model of the video page.
    pub fn on(model: Model) -> Self {
        let monitor = Monitor::new(&model);
        let bus = Arc::new(PageBus::fast(model, video::PAGE.base));
        Self { display: Display::new(bus.clone()), bus, monitor, picture: None }
    }

    /// The picture of this scene. If nothing has changed, nothing is simulated.
    pub fn show(&mut self, scene: &Scene, art: &Art) -> Result<Frame, BusError> {
        let last = self.picture.take();
        let changed = self.display.show(scene, art)?;
        let picture = match last {
            Some(last) if !changed => last,
            _ => self.monitor.frame(self.bus.master().model())?,
        };
        Ok(self.picture.insert(picture).clone())
    }

    /// As [`show`](Self::show), but several times faster for a small change such as a cursor move:
    /// the `end_line` input cuts each line short after the last pixel that the software renderer
    /// says has changed.
    /// Every pixel of the picture still comes from the pins, now or in an earlier call.
    pub fn refresh(&mut self, scene: &Scene, art: &Art) -> Result<Frame, BusError> {
        let last = self.picture.take();
        let changed = self.display.show(scene, art)?;
        let picture = match last {
            Some(last) if !changed => last,
            Some(last) => {
                let wanted = render(scene, art);
                let lines = last.pixels.chunks(WIDTH).zip(wanted.pixels.chunks(WIDTH));
                let last_change =
                    |(old, new): (&[u32], &[u32])| old.iter().zip(new).rposition(|(a, b)| a != b);
                let lengths = lines.map(|line| last_change(line).map_or(1, |x| x + 1)).collect();
                self.redraw(last, lengths)?
            }
            None => self.redraw(Frame { pixels: vec![0; WIDTH * HEIGHT] }, vec![WIDTH; HEIGHT])?,
        };
        Ok(self.picture.insert(picture).clone())
    }

    /// Redraws the first `lengths[y]` pixels of each line.
    fn redraw(&self, mut picture: Frame, lengths: Vec<usize>) -> Result<Frame, BusError> {
        /// Cycles for a pixel to get from the counters to the pins, with a margin.
        const PIPELINE: u64 = 32;
        const LINES: u64 = 525;
        let mut master = self.bus.master();
        let model = master.model();
        let [end_line, reset] = ["end_line", "reset"].map(|name| model.pin(name));
        // A frame of one-cycle lines passes through vertical blanking, where the buffers swap. Reset
        // then returns the counters to the first pixel.
        for (pin, cycles) in [(end_line, LINES + PIPELINE), (reset, PIPELINE)] {
            model.set(pin, true);
            model.run(cycles);
            model.set(pin, false);
        }

        let ends = lengths.iter().flat_map(|&length| (1..=length).map(move |x| x == length));
        let samples = ends.chain([false; PIPELINE as usize]).map(|is_last| {
            model.set(end_line, is_last);
            self.monitor.pixel(model)
        });
        let mut colours = samples.filter(|sample| sample.visible).map(|sample| sample.colour);
        for (line, &length) in picture.pixels.chunks_mut(WIDTH).zip(&lengths) {
            for pixel in &mut line[..length] {
                *pixel = colours.next().ok_or_else(Monitor::no_signal)?;
            }
        }
        Ok(picture)
    }

    /// The bus, with its counts of accesses and cycles.
    pub fn bus(&self) -> &PageBus {
        &self.bus
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self::new()
    }
}
