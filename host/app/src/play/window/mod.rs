//! The console in a desktop window.

mod input;

use anyhow::Result;
use gomoku_console::view::View;
use gomoku_input::DeviceEvent;
use gomoku_paint::Pixel;
use gomoku_scene::{HEIGHT, WIDTH};
use gomoku_sound::Speaker;
use gomoku_tunes::Sound;
use gomoku_window::Window;
use input::InputMapper;

use super::{Frontend, Video};

struct Desktop {
    window: Window,
    input: InputMapper,
    video: Video,
    speaker: Speaker,
}

/// Opens a window that shows `video`.
pub fn window(title: &str, video: Video, full_screen: bool) -> Result<Box<dyn Frontend>> {
    let window = Window::open(title, [WIDTH, HEIGHT], full_screen)?;
    Ok(Box::new(Desktop {
        window,
        input: InputMapper::default(),
        video,
        speaker: Speaker::spawn(),
    }))
}

impl Frontend for Desktop {
    fn poll(&mut self, send: &mut dyn FnMut(DeviceEvent)) -> Result<bool> {
        let is_open = self.window.poll(|event, viewport| self.input.translate(event, viewport))?;
        self.input.inputs.drain(..).for_each(send);
        Ok(is_open)
    }

    fn show(&mut self, view: &View, _: Option<Pixel>) -> Result<()> {
        self.input.wants_text = view.wants_text();
        self.window.show(self.video.quick_frame(view)?.pixels)
    }

    fn sound(&mut self, sound: Sound) -> Result<()> {
        self.speaker.play(sound);
        Ok(())
    }

    fn has_keyboard(&self) -> bool {
        true
    }
}
