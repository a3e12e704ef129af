//! What the scorer keeps of a line and of a point.

use crate::accelerator::words::{Force, Grade};
use crate::prelude::*;

/// A bit for each point of a line that is empty or that colour's. A wall is open to neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Line {
    pub black: Bits<15>,
    pub white: Bits<15>,
}

/// The eleven points of a line, classified.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Patterns {
    /// A nibble for each point.
    pub black: Bits<44>,
    pub white: Bits<44>,
    pub vacant: Bits<11>,
    /// The points whose share of the sums is replaced. The stone's own is in the first line only.
    pub counted: Bits<11>,
}

/// One of those points, at its bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Update {
    pub address: Bits<5>,
    pub black: Bits<4>,
    pub white: Bits<4>,
    pub vacant: Bit,
    pub counted: Bit,
}

/// What a point has on one line: each colour's pattern, and its vicinity's weight with each to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plane {
    pub black: Bits<4>,
    pub white: Bits<4>,
    pub black_bonus: Bits<5>,
    pub white_bonus: Bits<5>,
}

/// Two lines' planes, which fill a word of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pair {
    pub straight: Plane,
    pub diagonal: Plane,
}

/// What one colour would make on a point. A flag may be set beside a stronger one.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Threat {
    pub five: Bit,
    pub open_four: Bit,
    pub four: Bit,
    /// Two lines have an open three or better.
    pub fork: Bit,
    /// It is an open four, or a four beside a three.
    pub linked: Bit,
}

/// What a point adds to the sums. One that is not vacant adds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Tally {
    /// Sixteen clipped lanes of five bits: black's view, then white's.
    pub lanes: Bits<80>,
    /// The table's value with each colour to move, plus 1024.
    pub black_value: Bits<11>,
    pub white_value: Bits<11>,
    pub black_force: Force,
    pub white_force: Force,
    pub black_fork: Bit,
    pub white_fork: Bit,
}

/// All that the weights make of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Weighed {
    pub tally: Tally,
    pub grade: Grade,
}

/// A [`Tally`] as numbers to add.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Share {
    pub lanes: Bits<80>,
    /// Black's, then white's.
    pub values: Bits<22>,
    /// Five flags for black, then five for white.
    pub threats: Bits<10>,
}

/// Where each flag lies among its colour's.
impl Share {
    pub const FIVE: u64 = 0;
    pub const OPEN_FOUR: u64 = 1;
    /// A four or more.
    pub const FOUR: u64 = 2;
    pub const FOUR_THREE: u64 = 3;
    pub const DOUBLE_THREE: u64 = 4;
}
