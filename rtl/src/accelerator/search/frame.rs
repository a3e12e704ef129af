//! What the unit keeps of a node. Scores and depths carry the register map's offsets, so the
//! negative of a score is its two's complement and comparisons are unsigned.

use gomoku_engine::Score;
use gomoku_registers::accelerator::SCORE_OFFSET;
use rust_hdl::prelude::*;

use crate::accelerator::given::{Fixed, fixed};

/// A score as a constant of the design.
pub fn score(score: Score) -> Fixed<Bits<14>> {
    fixed(bits((score.0 + SCORE_OFFSET) as u64))
}

/// A search to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    /// Begins it, if the unit is idle.
    pub start: Bit,
    /// White is to move.
    pub white: Bit,
    /// Stones since the root of the whole search.
    pub ply: Bits<7>,
    /// In quarter plies.
    pub depth: Bits<10>,
    /// The low end of the window.
    pub alpha: Bits<14>,
    /// The high end.
    pub beta: Bits<14>,
}

/// One node: in registers while it is the current one, and on the stack while a child is.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Frame {
    pub alpha: Bits<14>,
    pub beta: Bits<14>,
    /// The best so far, and in the end the node's value.
    pub score: Bits<14>,
    pub depth: Bits<10>,
    /// The window was one point wide on entry.
    pub scout: Bit,
    /// Alpha has risen since.
    pub raised: Bit,
    /// It tries all moves or all defences, and its value goes into the hash table.
    pub broad: Bit,
    /// It tries only fours. A node that is neither this nor broad plays a forced block.
    pub fours: Bit,
    /// The foe can make an open four.
    pub threatened: Bit,
    pub tried: Bits<8>,
    /// The score of the first move in order.
    pub top: Bits<7>,
    /// The hash table's move, which was played first and must not come up again. 255 is none.
    pub hint: Bits<8>,
    /// The last move that raised alpha. 255 is none.
    pub best_spot: Bits<8>,
    pub best_four: Bit,
    /// The move being searched. The hint scores 127.
    pub move_score: Bits<7>,
    pub move_spot: Bits<8>,
    pub move_four: Bit,
    /// That move has the whole window and depth, so its score is final.
    pub whole: Bit,
    /// These four are the [`Plan`]'s, kept for when the child returns.
    pub reduced: Bit,
    pub more: Bit,
    pub more_if_losing: Bit,
    pub least: Bits<7>,
}

/// What the margins make of the move being searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plan {
    pub child_depth: Bits<10>,
    /// A scout of this move would be less deep than its whole search.
    pub reduced: Bit,
    /// The move count allows another move after this one.
    pub more: Bit,
    /// The same, should every move so far lose.
    pub more_if_losing: Bit,
    /// The least score of a further move, at least 1.
    pub least: Bits<7>,
}
