//! A window that shows one picture, scaled, on X11, Wayland, Windows and macOS.

#[cfg(target_os = "linux")]
mod linux;
mod viewport;

use std::num::NonZero;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use softbuffer::{Context, Surface};
pub use viewport::Viewport;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Fullscreen, WindowAttributes, WindowId};
pub use winit::{event, keyboard};

/// F11 and Alt+Enter switch it to the full screen and back.
pub struct Window {
    state: WindowState,
    events: EventLoop<()>,
    is_open: bool,
}

type Handle = Rc<winit::window::Window>;

/// The window's state, which the event loop calls back.
struct WindowState {
    attributes: WindowAttributes,
    surface: Option<Surface<Handle, Handle>>,
    size: [usize; 2],
    pixels: Vec<u32>,
    inputs: Vec<(WindowEvent, Viewport)>,
    modifiers: ModifiersState,
    failure: Option<anyhow::Error>,
}

/// These libraries' errors cannot cross threads, and `winit`'s start with a place in its source.
fn cause(error: impl ToString) -> anyhow::Error {
    let text = error.to_string();
    let placed = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    anyhow!("{}", placed.map_or(text.as_str(), |(_, cause)| cause))
}

impl Window {
    /// Opens a window for pictures of this width and height.
    pub fn open(title: &str, size: [usize; 2], full_screen: bool) -> Result<Self> {
        #[cfg(target_os = "linux")]
        linux::check_libraries()?;
        let attributes = WindowAttributes::default()
            .with_title(title)
            .with_min_inner_size(PhysicalSize::<u32>::from(size.map(|side| side as u32 / 2)))
            .with_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        let state = WindowState {
            attributes,
            surface: None,
            size,
            pixels: vec![0; size[0] * size[1]],
            inputs: Vec::new(),
            modifiers: ModifiersState::empty(),
            failure: None,
        };
        let mut window = Self { state, events: EventLoop::new().map_err(cause)?, is_open: true };
        while window.pump()? && window.state.surface.is_none() {}
        Ok(window)
    }

    /// Gives `handle` each event since the last call. False once the window is closed.
    pub fn poll(&mut self, mut handle: impl FnMut(&WindowEvent, Viewport)) -> Result<bool> {
        let is_open = self.pump()?;
        self.state.inputs.drain(..).for_each(|(event, viewport)| handle(&event, viewport));
        Ok(is_open)
    }

    /// Shows a picture: `0xRRGGBB`, line by line from the top.
    pub fn show(&mut self, pixels: Vec<u32>) -> Result<()> {
        self.state.pixels = pixels;
        // Wayland asks for a picture only while it is seen, and drawing unasked would block.
        self.state.surface.iter().for_each(|surface| surface.window().request_redraw());
        self.pump().map(drop)
    }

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
            let size =
                PhysicalSize::<u32>::from(Viewport::first_size(self.size, screen.size().into()));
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
        Viewport::new(self.size, size.into()).draw(&self.pixels, &mut buffer);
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
            _ => self.inputs.push((event, Viewport::new(self.size, window.inner_size().into()))),
        }
    }
}
