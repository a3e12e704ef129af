//! Designs to learn from and to reuse. `docs/kit.md` describes them.

// `hdl_gen` accepts only a subset of Rust, which lacks the forms that these lints ask for.
#![allow(clippy::collapsible_if, clippy::needless_range_loop)]

pub mod components;
pub mod game;
#[expect(missing_docs, reason = "the methods that `LogicStruct` derives have none")]
pub mod move_scorer;

pub use game::Game;
pub use move_scorer::MoveScorer;

/// A column or a row, from the top left.
const COORD_BITS: usize = 4;
/// A point is row × 16 + column. Row 15 and column 15 are off the board.
const POINT_BITS: usize = 2 * COORD_BITS;
type Point = gomoku_rtl::prelude::Bits<POINT_BITS>;
