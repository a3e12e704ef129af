//! What the video hardware draws.
//!
//! A [`Scene`] says what is where and changes from frame to frame. [`Art`] holds the palette and
//! the bitmaps, and changes with the theme or the board's pitch. [`render`] turns the two into a
//! [`Frame`] exactly as the hardware does; [`Display`] sends them to the hardware.
//!
//! From back to front the layers are: backdrop, border, surface and grid; tints; stones; marks and
//! labels; the cursor and the winning line; the text's paper; its glyphs; the sprite.

mod art;
mod board;
mod display;
pub mod encode;
mod frame;
mod palette;
mod power_on;
mod render;
mod scene;
mod shapes;

pub use art::{Art, GLYPHS, Glyph, Grain, Image, MARKS, Mask, Texel};
pub use board::{Board, Label, MAX_SIZE, Mark, Place, Rect, Spot, Stone, Tint};
pub use display::Display;
pub use frame::{Frame, HEIGHT, WIDTH, write_png};
pub use palette::{Colour, Ink, Palette};
pub use render::render;
pub use scene::{COLUMNS, Cell, Cursor, Heading, Line, ROWS, Ramp, Scene, Sprite};
