//! What the accelerator's parts say to each other.
//!
//! Scores and depths carry the register map's offsets, so comparisons are unsigned and the negative
//! of a score is its two's complement.

use gomoku_engine::unit_parameters::{CORRECTION_BITS, CORRECTION_FRACTION_BITS};

use crate::prelude::*;

/// A spot is its column and, from this bit up, its row.
pub const ROW_BIT: u64 = 4;
/// The bits of a correction to an evaluation, in whole points.
pub const CORRECTION: usize = (CORRECTION_BITS - CORRECTION_FRACTION_BITS) as usize;
/// A correction of this much changes nothing.
pub const CORRECTION_OFFSET: u64 = 1 << (CORRECTION - 1);

/// A request to the datapath, held for a slot.
///
/// What it changes is only a *draft* until the context's next order. Most moves end on their
/// evaluation, so their draft is dropped and they need no undo.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Order {
    /// The tag that it and its replies carry.
    pub context: Bits<3>,
    /// The context's last draft is kept, though its order did not say so.
    pub keeps: Bit,
    /// A stone comes or goes. Otherwise the position is only looked at.
    pub moves: Bit,
    /// It goes, and must be the latest.
    pub lifts: Bit,
    /// This draft will be kept.
    pub stays: Bit,
    /// The point and its lines become walls, and the sums zero.
    pub wipes: Bit,
    pub spot: Bits<8>,
    /// The stone's colour, whose next move is selected in the position before it.
    pub white: Bit,
    /// Who is to move in the position after it, for the report and the first move.
    pub white_to_move: Bit,
}

/// An order's tag, which travels beside each of its four lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Beat {
    pub context: Bits<3>,
    /// Row, rising, column, falling.
    pub line: Bits<2>,
    /// The context's last draft is to be stored first.
    pub keeps: Bit,
    /// Which of a context's two sets of sums is current. The draft goes to the other.
    pub version: Bit,
    pub moves: Bit,
    pub wipes: Bit,
    pub white: Bit,
    pub white_to_move: Bit,
}

/// A word from the bus for the memory whose flag is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Load {
    pub address: Bits<11>,
    pub data: Bits<32>,
    pub shapes: Bit,
    pub vicinities: Bit,
    pub hidden: Bit,
    pub hidden_biases: Bit,
    pub outputs: Bit,
    pub biases: Bit,
    pub margins: Bit,
    pub limits: Bit,
    pub late_reductions: Bit,
    pub gap_reductions: Bit,
}

/// What one colour could make somewhere, as the engine's `Threats` and in the order of `REPORT_OWN`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Threats {
    pub five: Bit,
    pub open_four: Bit,
    pub four: Bit,
    pub four_three: Bit,
    pub double_three: Bit,
    pub two_fives: Bit,
}

/// Which points count as moves, as the engine's `Filter` and in its order.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Filter {
    All,
    Fours,
    Defences,
    Blocks,
    Wins,
    LinkedFours,
}

/// A selected move. A score of 0 says that there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Move {
    pub score: Bits<7>,
    pub spot: Bits<8>,
    pub four: Bit,
}

/// The engine's `Force`.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Force {
    Quiet,
    Four,
    OpenFour,
    Five,
}

/// What selection needs of a point. Its scores are 0 unless it is vacant.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Grade {
    pub vacant: Bit,
    pub black_score: Bits<7>,
    pub white_score: Bits<7>,
    pub black_force: Force,
    pub white_force: Force,
    /// Either colour makes a four that leads on.
    pub linked: Bit,
}

/// A point's new [`Grade`], if `changes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Grading {
    pub changes: Bit,
    /// The board is being wiped.
    pub wipes: Bit,
    pub context: Bits<3>,
    /// In its bank.
    pub address: Bits<5>,
    pub grade: Grade,
}
