//! The console's hardware, in rust-hdl.
//!
//! Everything runs on one 50 MHz clock, but for the accelerator of a [`PllCore`].
//! Every register has the first value 0, in the Verilog too. A memory starts unset unless it is
//! given contents.

// `hdl_gen` accepts only a subset of Rust, which lacks the forms that these lints ask for.
#![allow(clippy::collapsible_if, clippy::manual_range_contains, clippy::needless_range_loop)]
// Only the cores use the blocks that join the pages.
#![cfg_attr(not(feature = "accelerator"), allow(dead_code, unused_imports))]

extern crate self as gomoku_rtl;

#[cfg(feature = "accelerator")]
pub mod accelerator;
pub mod audio;
pub mod bus;
pub mod constant;
#[cfg(feature = "accelerator")]
mod core;
mod delay;
pub mod fit;
pub mod memory;
mod reset;
pub mod system;
pub mod video;

#[cfg(feature = "accelerator")]
pub use self::core::{Core, CoreWith, PllCore};
pub use gomoku_export::{Export, SourceInfo, literal_value, verilog, width_of, with_large_stack};

/// rust-hdl's prelude, with a `LogicBlock` that keeps a block's name and comments for its Verilog,
/// an `hdl_gen` that is stricter and knows `connect!`, and our constants, delay line and memories.
pub mod prelude {
    pub use gomoku_derive::{LogicBlock, hdl_gen};
    #[doc(hidden)]
    pub use rust_hdl::prelude::hdl_gen as unchecked_hdl_gen;
    pub use rust_hdl::prelude::*;

    pub use crate::constant::*;
    pub use crate::delay::Delay;
    pub use crate::memory::*;
}

/// Builds a block from the fields given before the `;` and defaults for those named after it.
/// It serves in a hand-written `Default`, where `..Self::default()` would recurse.
#[macro_export]
macro_rules! block {
    ($block:ident { $($given:ident: $value:expr),*; $($rest:ident),* $(,)? }) => {
        $block { $($given: $value,)* $($rest: Default::default()),* }
    };
}
