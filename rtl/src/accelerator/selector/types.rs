//! The selector's words.

use crate::accelerator::prelude::*;

/// Where a spot's score is stored. Its address in its bank is `4 * row + quarter`, so these sort as
/// their spots do.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct BankAddress {
    pub bank: Bits<BANK_W>,
    pub quarter: Bits<CYCLE_W>,
    pub row: Bits<{ BANK_ADDRESS_W - CYCLE_W }>,
}

/// The three points that a selection treats specially.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct MarkedPoints {
    /// The last move tried.
    pub after: BankAddress,
    /// A move to leave out.
    pub skip: BankAddress,
    /// The point to test for being vacant.
    pub hash_move: BankAddress,
}

/// What decides which points are candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FilterControl {
    pub next_filter: MoveFilter,
    pub first_filter: MoveFilter,
    pub after_score: Bits<MOVE_SCORE_W>,
    /// The first move, too, is not the one to skip.
    pub first_skips: Bit,
}

/// A point as one side sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct SideView {
    pub score: Bits<MOVE_SCORE_W>,
    pub own: Force,
    pub foe: Force,
    pub linked: Bit,
}

/// A move in the comparator tree. One that is filtered out scores 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Candidate {
    pub four: Bit,
    pub bank: Bits<BANK_W>,
    pub address: Bits<BANK_ADDRESS_W>,
    pub score: Bits<MOVE_SCORE_W>,
}
