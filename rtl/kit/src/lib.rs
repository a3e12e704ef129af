//! Designs to learn from and to reuse. `docs/kit.md` has exercises on them.

// `hdl_gen` accepts only a subset of Rust, which lacks the forms that these lints ask for.
#![allow(clippy::collapsible_if, clippy::needless_range_loop)]

mod component;
pub mod game;

pub use component::Component;
pub use game::Game;
