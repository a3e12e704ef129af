//! The pipeline's schedule, in cycles after a [`Command`](super::types::Command) is issued.
//!
//! A command is held for a slot of four cycles, and the datapath takes one of the four lines
//! through its point in each. The cycles here are those of the first line; the others follow one by
//! one. Delays between blocks take their lengths from here, so a new stage means a new number here.
//! If the replies then come after [`REPLY`], the assertions below fail until `REPLY_SLOTS` in the
//! engine is raised to match.

pub use gomoku_engine::unit_parameters::{CONTEXTS, REPLY_SLOTS, SLOT_CYCLES, SPLIT_LEVELS};

/// The points of a line that a stone can change: five to either side, as exact five needs.
pub const LINE_POINTS: usize = 11;
/// Spot `s` lives in bank `s % 11`, at address `s / 11`. No step along a line (1, 15, 16 or 17) is a
/// multiple of 11, so the points of a line fall in different banks.
pub const BANKS: usize = LINE_POINTS;
/// A bank's 22 addresses are scanned in four cycles, by this many memories side by side.
pub const BANK_ROWS: usize = 6;
/// The context number of an idle slot. Nothing that such a slot computes is committed.
pub const NO_CONTEXT: u64 = 7;

/// Each bank looks up which point of the line is its own.
pub const LOCATE: usize = 1;
/// The line has been read and centred on the stone, and is classified.
pub const CLASSIFY: usize = 3;
/// Each bank takes its point's patterns, and reads those of the point's other lines.
pub const ROUTE: usize = CLASSIFY + 1;
/// The shapes address the feature transformer's weights, and each bank takes its point's vicinity
/// weight.
pub const TRANSFORM: usize = ROUTE + 2;
/// The point's old contribution to the accumulators is read.
pub const READ_OLD: usize = TRANSFORM + 1;
/// The point's old and new contributions are out, and so are its move scores.
pub const TERMS: usize = TRANSFORM + 3;
/// The line's changes have been added up and go into the context's accumulators.
pub const ACCUMULATE: usize = TERMS + 2;
/// The accumulators hold all four lines.
pub const SUMS: usize = ACCUMULATE + SLOT_CYCLES;
/// The threats are out, and the head and the selector start.
pub const THREATS: usize = SUMS + 1;
/// The evaluation and the selected moves are out.
pub const RESULTS: usize = THREATS + 10;
/// The context's next turn needs those results in its third cycle.
pub const REPLY: usize = (REPLY_SLOTS - 1) * SLOT_CYCLES + 2;

/// The slot in which the threats are out, where the command's own is slot 0.
pub const THREATS_SLOT: usize = THREATS / SLOT_CYCLES;

const _: () = assert!(RESULTS == REPLY, "pad the datapath, or change REPLY_SLOTS");
const _: () = assert!(THREATS.is_multiple_of(SLOT_CYCLES), "the node decoder works in slots");
const _: () = assert!(BANKS == gomoku_engine::unit_parameters::BANKS);
const _: () = assert!(CONTEXTS as u64 <= NO_CONTEXT);
// A context can give a command every second slot. By then the last one's buffered writes must be
// readable, which takes two cycles, and they must be committed in the slot before they are read.
const _: () = assert!(TRANSFORM + 2 <= SLOT_CYCLES + ROUTE && TERMS + 2 <= SLOT_CYCLES + READ_OLD);
