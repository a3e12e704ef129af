//! From the window's events to the console's inputs.

use gomoku_input::{DeviceEvent, Input, Keyboard, Seek};
use gomoku_scene::{HEIGHT, WIDTH};
use gomoku_window::Viewport;
use gomoku_window::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use gomoku_window::keyboard::{Key, NamedKey, PhysicalKey};

/// How far a touchpad scrolls for one step.
const PIXELS_PER_STEP: f64 = 40.0;

/// The mouse is off the picture.
const AWAY: DeviceEvent = DeviceEvent::Hover(WIDTH as u16, HEIGHT as u16);

/// The keyboard and the mouse.
#[derive(Default)]
pub struct InputMapper {
    pub inputs: Vec<DeviceEvent>,
    pub wants_text: bool,
    keyboard: Keyboard,
    mouse: Option<[f64; 2]>,
    /// Steps up that have not yet come to a whole one.
    scrolled: f64,
}

impl InputMapper {
    pub fn translate(&mut self, event: &WindowEvent, viewport: Viewport) {
        let send = &mut |input: Input| self.inputs.push(input.into());
        match event {
            // Those that are synthetic were down before the window had the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => match event.state {
                ElementState::Pressed => {
                    self.keyboard.press(&name(event), &code(event), self.wants_text, send);
                }
                ElementState::Released => self.keyboard.release(&code(event), send),
            },
            WindowEvent::Focused(false) => self.keyboard.lose_focus(send),
            WindowEvent::CursorMoved { position, .. } => {
                let place = [position.x, position.y];
                // A mouse that merely lies over the window as it opens must not move the cursor.
                let moved = self.mouse.replace(place).is_some_and(|last| last != place);
                if moved {
                    let pixel = viewport.pixel(place);
                    self.inputs.push(pixel.map_or(AWAY, |(x, y)| DeviceEvent::Hover(x, y)));
                }
            }
            WindowEvent::CursorLeft { .. } => self.inputs.push(AWAY),
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => {
                if let Some((x, y)) = self.mouse.and_then(|place| viewport.pixel(place)) {
                    self.inputs.push(DeviceEvent::Click(x, y));
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled += match delta {
                    MouseScrollDelta::LineDelta(_, up) => f64::from(*up),
                    MouseScrollDelta::PixelDelta(by) => by.y / PIXELS_PER_STEP,
                };
                if self.scrolled.abs() >= 1.0 {
                    let is_up = std::mem::take(&mut self.scrolled) > 0.0;
                    send(Input::Seek(if is_up { Seek::Back } else { Seek::Forward }));
                }
            }
            _ => {}
        }
    }
}

/// `winit` has the W3C's codes too.
fn code(event: &KeyEvent) -> String {
    match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(code) => format!("{code:?}"),
    }
}

/// `winit` calls its named keys what the W3C does, except for the space bar.
fn name(event: &KeyEvent) -> String {
    match &event.logical_key {
        Key::Named(NamedKey::Space) => " ".to_owned(),
        Key::Named(key) => format!("{key:?}"),
        other => other.to_text().unwrap_or_default().to_owned(),
    }
}
