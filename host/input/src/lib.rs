//! What pads, keyboards and pointing devices report, whichever driver reads them, and rumble.

mod button_state;
mod event;
mod keyboard;
mod rumble;

pub use button_state::ButtonState;
pub use event::{Button, DeviceEvent, Input, Seek, Source};
pub use keyboard::Keyboard;
pub use rumble::{Motors, Rumble};
