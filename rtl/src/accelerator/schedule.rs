//! When each thing happens, in cycles after an [`Order`](super::words::Order) first shows.
//!
//! An order is held for a slot of four cycles, and the datapath takes one of its lines in each. The
//! cycles here are those of its first line; the others follow one by one. Delays between blocks take
//! their lengths from here, so a new stage means a new number here. If the replies then come after
//! [`REPLY`], the assertions below fail until `REPLY_SLOTS` in the engine is raised to match.

pub use gomoku_engine::unit_parameters::{CONTEXTS, REPLY_SLOTS, SLOT_CYCLES, SPLIT_LEVELS};

/// The points of a line that a stone can change: five to either side, as exact five needs.
pub const LINE_POINTS: usize = 11;
/// Spot `s` lives in bank `s % 11`, at address `s / 11`. No step along a line (1, 15, 16 or 17) is a
/// multiple of 11, so the points of a line fall in different banks.
pub const BANKS: usize = LINE_POINTS;
/// A bank's 22 addresses are scanned in four cycles, by this many memories side by side.
pub const SHELF_ROWS: usize = 6;
/// The context of a slot in which nothing is ordered. What it writes is never kept.
pub const NO_CONTEXT: u64 = 7;

/// Each bank looks up which point of the line is its own.
pub const LOCATE: usize = 2;
/// The line has been read and centred on the stone, and is classified.
pub const CLASSIFY: usize = 3;
/// Each bank takes its point's patterns, and reads those of the point's other lines.
pub const ROUTE: usize = CLASSIFY + 1;
/// The shapes address the weights, and each bank takes its point's vicinity.
pub const WEIGH: usize = ROUTE + 2;
/// What the point added to the sums before is read.
pub const LOOK_BACK: usize = WEIGH + 1;
/// The point's old and new share of the sums are out, and so are its move scores.
pub const TALLY: usize = WEIGH + 3;
/// The line's changes have been added up and go into the context's sums.
pub const ACCUMULATE: usize = TALLY + 2;
/// The sums hold all four lines.
pub const POOL: usize = ACCUMULATE + SLOT_CYCLES;
/// The threats are out, and the head and the selector start.
pub const THREATS: usize = POOL + 1;
/// The evaluation and the selected moves are out.
pub const VERDICT: usize = THREATS + 10;
/// The turn that hears the reply needs them: its third cycle.
pub const REPLY: usize = (REPLY_SLOTS - 1) * SLOT_CYCLES + 2;

/// The slot in which the threats are out, where the order's own is slot 0.
pub const THREATS_SLOT: usize = THREATS / SLOT_CYCLES;

const _: () = assert!(VERDICT == REPLY, "pad the datapath, or change REPLY_SLOTS");
const _: () = assert!(THREATS.is_multiple_of(SLOT_CYCLES), "the judge works in whole slots");
const _: () = assert!(CONTEXTS as u64 <= NO_CONTEXT);
// A context can give an order every second slot. Its last one's drafts must be readable by then,
// which is two cycles after they are written, and be stored in the slot before they are read.
const _: () = assert!(WEIGH + 2 <= SLOT_CYCLES + ROUTE && TALLY + 2 <= SLOT_CYCLES + LOOK_BACK);
