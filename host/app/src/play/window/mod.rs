//! The window, on X11, Wayland, Windows and macOS.

mod input;
#[cfg(target_os = "linux")]
mod linux;

use std::num::NonZero;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use gomoku_console::view::View;
use gomoku_input::DeviceEvent;
use gomoku_paint::Pixel;
use gomoku_paint::Viewport;
use gomoku_scene::{Frame, HEIGHT, WIDTH};
use gomoku_sound::Speaker;
use gomoku_tunes::Sound;
use input::InputMapper;
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

use super::{Frontend, Video};

struct Desktop {
    state: WindowState,
    events: EventLoop<()>,
    video: Video,
    speaker: Speaker,
    is_open: bool,
}

/// The window's state, which the event loop calls back.
struct WindowState {
    attributes: WindowAttributes,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    frame: Frame,
    input: InputMapper,
    modifiers: ModifiersState,
    failure: Option<anyhow::Error>,
}

/// Opens a window that shows `video`.
pub fn window(title: &str, video: Video, full_screen: bool) -> Result<Box<dyn Frontend>> {
    #[cfg(target_os = "linux")]
    linux::check_libraries()?;
    let attributes = Window::default_attributes()
        .with_title(title)
        .with_min_inner_size(PhysicalSize::new(WIDTH as u32 / 2, HEIGHT as u32 / 2))
        .with_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
    let state = WindowState {
        attributes,
        surface: None,
        frame: Frame { pixels: vec![0; WIDTH * HEIGHT] },
        input: InputMapper::default(),
        modifiers: ModifiersState::empty(),
        failure: None,
    };
    let events = EventLoop::new().map_err(cause)?;
    let mut desktop = Desktop { state, events, video, speaker: Speaker::spawn(), is_open: true };
    while desktop.pump()? && desktop.state.surface.is_none() {}
    Ok(Box::new(desktop))
}

/// These libraries' errors cannot cross threads, and `winit`'s start with a place in its source.
fn cause(error: impl ToString) -> anyhow::Error {
    let text = error.to_string();
    let placed = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    anyhow!("{}", placed.map_or(text.as_str(), |(_, cause)| cause))
}

impl Desktop {
    /// Handles the events that are waiting. False once the window is closed.
    fn pump(&mut self) -> Result<bool> {
        if self.is_open {
            let status = self.events.pump_app_events(Some(Duration::ZERO), &mut self.state);
            self.is_open = matches!(status, PumpStatus::Continue);
        }
        self.state.failure.take().map_or(Ok(self.is_open), Err)
    }
}

impl WindowState {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let mut attributes = self.attributes.clone();
        // Wayland names no screen as the first, and takes a size only before scaling.
        if let Some(screen) = events.primary_monitor().or(events.available_monitors().next()) {
            let size = PhysicalSize::<u32>::from(Viewport::first_size(screen.size().into()));
            attributes = attributes.with_inner_size(size.to_logical::<f64>(screen.scale_factor()));
        }
        let window = Rc::new(events.create_window(attributes).map_err(cause)?);
        // It fails if a window manager has yet to show the window, and then is not needed.
        #[cfg(all(target_os = "linux", feature = "x11"))]
        linux::take_unowned_focus(&window).ok();
        let context = Context::new(window.clone()).map_err(cause)?;
        self.surface = Some(Surface::new(&context, window).map_err(cause)?);
        Ok(())
    }

    fn present(&mut self) -> Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let window = surface.window().clone();
        let size = window.inner_size();
        // A minimised window has no size.
        let Some((width, height)) = NonZero::new(size.width).zip(NonZero::new(size.height)) else {
            return Ok(());
        };
        surface.resize(width, height).map_err(cause)?;
        let mut buffer = surface.buffer_mut().map_err(cause)?;
        Viewport::new(size.into()).draw(&self.frame, &mut buffer);
        window.pre_present_notify();
        buffer.present().map_err(cause)
    }

    fn switches_full_screen(&self, key: &Key) -> bool {
        *key == NamedKey::F11 || *key == NamedKey::Enter && self.modifiers.alt_key()
    }
}

impl ApplicationHandler for WindowState {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.surface.is_none() {
            self.failure = self.open(events).err();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.surface.as_ref().map(Surface::window) else { return };
        match &event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) => window.request_redraw(),
            WindowEvent::RedrawRequested => self.failure = self.present().err(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && self.switches_full_screen(&event.logical_key) =>
            {
                if !event.repeat {
                    let whole = window.fullscreen().is_none();
                    window.set_fullscreen(whole.then_some(Fullscreen::Borderless(None)));
                }
            }
            _ => self.input.translate(&event, Viewport::new(window.inner_size().into())),
        }
    }
}

impl Frontend for Desktop {
    fn poll(&mut self, send: &mut dyn FnMut(DeviceEvent)) -> Result<bool> {
        let is_open = self.pump()?;
        self.state.input.inputs.drain(..).for_each(send);
        Ok(is_open)
    }

    fn show(&mut self, view: &View, _: Option<Pixel>) -> Result<()> {
        self.state.input.wants_text = view.wants_text();
        self.state.frame = self.video.quick_frame(view)?;
        // Wayland asks for a picture only while it is seen, and drawing unasked would block.
        self.state.surface.iter().for_each(|surface| surface.window().request_redraw());
        self.pump().map(drop)
    }

    fn sound(&mut self, sound: Sound) -> Result<()> {
        self.speaker.play(sound);
        Ok(())
    }

    fn has_keyboard(&self) -> bool {
        true
    }
}
