//! What the scorer stores for a line and for a point.

use crate::accelerator::prelude::*;

/// A bitboard for each colour, of the points of a line that are empty or that colour's. A wall,
/// which is a point off the board, is in neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Line {
    pub black: Bits<LINE_W>,
    pub white: Bits<LINE_W>,
}

/// The line patterns of the eleven points that a stone can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Patterns {
    /// A nibble for each point.
    pub black: Bits<PATTERNS_W>,
    pub white: Bits<PATTERNS_W>,
    pub vacant: Bits<POINTS_W>,
    /// The points whose contribution is replaced. The stone's own point is in the first line only.
    pub counted: Bits<POINTS_W>,
}

/// One of those points, at its bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PointUpdate {
    pub address: Bits<BANK_ADDRESS_W>,
    pub black: Bits<PATTERN_W>,
    pub white: Bits<PATTERN_W>,
    pub vacant: Bit,
    pub counted: Bit,
}

/// A point's features on one line: each colour's pattern, and its vicinity's policy weight with
/// each to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct LineFeatures {
    pub black: Bits<PATTERN_W>,
    pub white: Bits<PATTERN_W>,
    pub black_vicinity: Bits<POLICY_WEIGHT_W>,
    pub white_vicinity: Bits<POLICY_WEIGHT_W>,
}

/// Two lines' features, which fill a word of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FeaturePair {
    pub straight: LineFeatures,
    pub diagonal: LineFeatures,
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
    /// It is a plain foul.
    pub foul: Bit,
}

/// What a point adds to the accumulators. One that is not vacant adds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Contribution {
    /// Sixteen clipped channels: black's perspective, then white's.
    pub channels: Bits<CHANNELS_W>,
    /// The shape table's value with each colour to move, plus 1024.
    pub black_value: Bits<VALUE_W>,
    pub white_value: Bits<VALUE_W>,
    pub black_force: Force,
    pub white_force: Force,
    pub black_fork: Bit,
    pub white_fork: Bit,
}

/// The feature transformer's output for a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Transformed {
    pub contribution: Contribution,
    pub point_score: PointScore,
}

/// A [`Contribution`] as terms for the accumulators to add.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Terms {
    pub channels: Bits<CHANNELS_W>,
    /// Black's, then white's.
    pub values: Bits<VALUES_W>,
    /// Five flags for black, then five for white.
    pub threats: Bits<THREAT_FLAGS_W>,
}

/// Where each flag lies among its colour's.
impl Terms {
    pub const FIVE: u64 = 0;
    pub const OPEN_FOUR: u64 = 1;
    /// A four or more.
    pub const FOUR: u64 = 2;
    pub const FOUR_THREE: u64 = 3;
    pub const DOUBLE_THREE: u64 = 4;
}
