//! The VCF pipeline's words.

use gomoku_engine::unit_parameters::VCF_LEVELS;

use crate::accelerator::prelude::*;

/// How many fours have been played.
pub const LEVEL_W: usize = (VCF_LEVELS + 1).ilog2() as usize;
/// A flag for each point that shares a window with a stone on one line: four to either side...
pub const NEAR_W: usize = 8;
/// ...and on all four lines: the row, the column, the rising diagonal and the falling one.
pub const STAR_W: usize = 4 * NEAR_W;
/// A number of quarters of the board, from none to all four.
pub const QUARTERS_W: usize = CYCLE_W + 1;
/// A number of stones from the root of the whole search to a five.
pub const DISTANCE_W: usize = PLY_W + 1;

/// What a context does with its pass through the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Operation {
    /// It is not searching.
    Idle,
    /// No candidate is ready, as the search begins or a quarter of the board has no four.
    Wait,
    /// Judges a candidate, and plays it if the search is to go on from there.
    Test,
    /// Plays the forced reply to the last four, and judges that.
    Block,
    /// Takes back both.
    Undo,
}

/// What the VCF pipeline takes from a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct VcfRequest {
    pub context: Bits<CONTEXT_W>,
    /// The context's position changes for good, as the next four fields say.
    pub moves: Bit,
    pub spot: Bits<SPOT_W>,
    pub white: Bit,
    pub undoes: Bit,
    pub clears: Bit,
    /// A search then starts, for the other colour.
    pub starts: Bit,
    /// The ply of the children of the search's node.
    pub ply: Bits<PLY_W>,
}

/// The last four, its block, and its successors that are yet to be tested. Before any four, those are
/// the fours of one quarter of the board, and `four` is that quarter's first spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Level {
    pub four: Bits<SPOT_W>,
    pub block: Bits<SPOT_W>,
    pub candidates: Bits<QUARTER_W>,
}

/// All the state of one context, which goes round the pipeline with its operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct VcfState {
    pub context: Bits<CONTEXT_W>,
    pub operation: Operation,
    /// The point to test, to block on, or of a request's stone.
    pub spot: Bits<SPOT_W>,
    /// These three are the request's, in the pass that serves it.
    pub moves: Bit,
    pub undoes: Bit,
    pub clears: Bit,
    /// That pass forgets the marks.
    pub is_new: Bit,
    /// The request was taken in its own slot, not in the next.
    pub is_early: Bit,
    /// White plays the fours.
    pub white: Bit,
    pub steps_left: Bits<MOVE_COUNT_W>,
    /// How many have been fetched.
    pub quarters: Bits<QUARTERS_W>,
    pub depth: Bits<LEVEL_W>,
    pub level: Level,
    /// The first four of the line.
    pub first: Bits<SPOT_W>,
    pub has_won: Bit,
    /// Until then it is that of a win by the first four.
    pub distance: Bits<DISTANCE_W>,
    /// The search has ended with this pass.
    pub finishes: Bit,
}

/// Where a point lies on one of its lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct LinePlace {
    pub number: Bits<COORDINATE_W>,
    pub along: Bits<COORDINATE_W>,
}

/// What an operation does to the lines that it has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct LineChange {
    /// The point takes the next two as its bits.
    pub moves: Bit,
    pub open_to_black: Bit,
    pub open_to_white: Bit,
    pub marks: Bit,
    /// The lines become walls.
    pub clears: Bit,
}

/// What a stone makes on one line. Its sets of points leave out its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct LineEffect {
    /// Where a second stone would make five.
    pub fives: Bits<NEAR_W>,
    /// Where one would make a four, or is marked and shares a window with one more stone.
    pub successors: Bits<NEAR_W>,
    /// These three are for renju.
    pub straight_four: Bit,
    pub open_three: Bit,
    pub overline: Bit,
}

/// What it makes on all four.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Effect {
    pub four: Bit,
    /// There are two points that make five.
    pub double: Bit,
    /// It would be a plain foul for black.
    pub foul: Bit,
    /// From the stone to the one point that makes five, modulo 256.
    pub to_block: Bits<SPOT_W>,
    pub successors: Bits<STAR_W>,
    pub has_successor: Bit,
}

/// The result of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct VcfResult {
    /// From the defender's side, as a child's score is. With no VCF it is above every score.
    pub score: Bits<SCORE_W>,
    /// The first four.
    pub spot: Bits<SPOT_W>,
}
