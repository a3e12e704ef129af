//! The Verilated video hardware, for live play.

use std::sync::Arc;

use gomoku_registers::{BusError, video};
use gomoku_scene::{Art, Display, Frame, Scene};

use crate::{Bridge, Master, Model, Monitor, PageBus, PageMaster, designs};

/// The display driver, the video page and a monitor, joined: a scene goes in over the bus and a
/// picture comes off the VGA pins.
///
/// The beam rests at the end of the last picture and writes take 2 cycles, so up to 4,000 changed
/// words fit before the frame sync, and a picture costs one frame of simulation. More cost two.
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
        let bus = Arc::new(Bridge::new(PageMaster::new(model, video::PAGE.base, 2)));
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
