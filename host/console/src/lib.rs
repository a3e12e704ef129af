//! The console as a pure state machine: inputs and time in, a scene and effects out.

mod input;

pub use input::{Button, Input, Rumble, Source};
