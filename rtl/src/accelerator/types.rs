//! The words that pass between the accelerator's blocks.
//!
//! Scores and depths carry the register map's offsets, so comparisons are unsigned and the negative
//! of a score is its two's complement.

use crate::accelerator::widths::*;
use crate::prelude::*;

/// A spot is its column and, from this bit up, its row.
pub const ROW_BIT: u64 = 4;

/// What the rules change. With neither flag it is freestyle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Rules {
    /// Six in a row do not win.
    pub exact: Bit,
    /// That holds for black, who also may not play a plain foul.
    pub renju: Bit,
}

/// One operation of the datapath, held for a slot: play a stone, take one back, or only evaluate.
///
/// Its writes are speculative: they wait in write buffers, and the context's next command commits
/// or drops them. Most moves are leaves, so their writes are dropped and they need no undo.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Command {
    /// The context that issues it, and gets the reply.
    pub context: Bits<CONTEXT_W>,
    /// Commit the context's last command.
    pub commits: Bit,
    /// A stone is played or taken back. Otherwise the position is only evaluated.
    pub moves: Bit,
    /// The stone is taken back. It must be the latest.
    pub undoes: Bit,
    /// The context's next command is to commit this one.
    pub will_commit: Bit,
    /// The point's four lines become walls (points off the board), and the accumulators zero.
    pub clears: Bit,
    pub spot: Bits<SPOT_W>,
    /// The stone's colour, whose next move is selected in the position before it.
    pub white: Bit,
    /// Who is to move in the position after it, for the evaluation and the first move.
    pub white_to_move: Bit,
}

/// The part of a command that travels down the pipeline beside each of its four lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct LineTag {
    pub context: Bits<CONTEXT_W>,
    /// 0 to 3: row, rising diagonal, column, falling diagonal. It is also the cycle within the
    /// slot.
    pub line: Bits<CYCLE_W>,
    /// The context's buffered writes are to be committed first.
    pub commits: Bit,
    /// Which of a context's two sets of accumulators is current. The new values go to the other.
    pub version: Bit,
    pub moves: Bit,
    pub clears: Bit,
    pub white: Bit,
    pub white_to_move: Bit,
}

/// A write from the bus to the table of weights or margins whose flag is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct TableWrite {
    pub address: Bits<TABLE_ADDRESS_W>,
    pub data: Bits<BUS_W>,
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

/// What one colour could make with one stone, as the engine's `Threats`, in the bit order of
/// `REPORT_OWN`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Threats {
    pub five: Bit,
    pub open_four: Bit,
    pub four: Bit,
    pub four_three: Bit,
    pub double_three: Bit,
    pub two_fives: Bit,
}

/// Which points count as moves, as the engine's `MoveFilter` and with its numbers.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum MoveFilter {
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
    pub score: Bits<MOVE_SCORE_W>,
    pub spot: Bits<SPOT_W>,
    pub four: Bit,
}

/// The strongest threat that a stone makes, as the engine's `Force`.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Force {
    Quiet,
    Four,
    OpenFour,
    Five,
}

/// What move selection needs of a point. Its scores are 0 unless it is vacant.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PointScore {
    pub vacant: Bit,
    pub black_score: Bits<MOVE_SCORE_W>,
    pub white_score: Bits<MOVE_SCORE_W>,
    pub black_force: Force,
    pub white_force: Force,
    /// Either colour makes an open four here, or a four with a three.
    pub linked: Bit,
}

/// A write of one [`PointScore`], if `changes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ScoreWrite {
    pub changes: Bit,
    /// The board is being cleared.
    pub clears: Bit,
    pub context: Bits<CONTEXT_W>,
    /// In its bank.
    pub address: Bits<BANK_ADDRESS_W>,
    pub point_score: PointScore,
}
