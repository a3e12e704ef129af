//! The words that pass between the scorer's blocks.

use rust_hdl::prelude::*;

/// A move to try: its score in bits 9 to 15, its spot in bits 1 to 8, and in bit 0 whether it makes
/// a four. A score of zero means no move.
pub type Candidate = Bits<16>;

/// A change to one point. Steps must be two cycles apart, or three under exact five.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Step {
    /// Makes the change. Without it the spot is only looked at.
    pub start: Bit,
    /// `row * 16 + column`.
    pub spot: Bits<8>,
    /// The stone's colour.
    pub white: Bit,
    /// Takes the stone away.
    pub lift: Bit,
    /// Puts the point off the board instead.
    pub wall: Bit,
}

/// What to select.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Request {
    /// Whose moves.
    pub white: Bit,
    /// 0 all, 1 fours, 2 defences, 3 blocks, 4 wins; above that, whichever of blocks, defences
    /// and all the foe's threats call for.
    pub filter: Bits<3>,
    /// Only moves that come after this score and spot count. No move scores 127.
    pub after_score: Bits<7>,
    /// See `after_score`.
    pub after_spot: Bits<8>,
    /// A spot to leave out; 255 is none.
    pub skip: Bits<8>,
}

/// A [`Request`] decoded once, so that each point needs only a few gates to judge itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sieve {
    pub white: Bit,
    /// A bit for each force that lets a point through as black's.
    pub black_forces: Bits<4>,
    pub white_forces: Bits<4>,
    pub after_score: Bits<7>,
    /// These five have a bit for each row or column.
    pub rows_below: Bits<16>,
    pub after_row: Bits<16>,
    pub columns_below: Bits<16>,
    pub skip_row: Bits<16>,
    pub skip_column: Bits<16>,
}

/// The position as the side to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sight {
    /// With the register map's offset.
    pub evaluation: Bits<14>,
    /// The side to move can make five.
    pub own_five: Bit,
    /// It can make an open four or two fours.
    pub own_open_four: Bit,
    /// It can make a four or more.
    pub own_four: Bit,
    /// It can make a four-three or a double three.
    pub own_fork: Bit,
    /// The other side could make five.
    pub foe_five: Bit,
    /// It could on more than one point.
    pub foe_two_fives: Bit,
    /// It could make an open four or two fours.
    pub foe_open_four: Bit,
    /// It could make a four or more.
    pub foe_four: Bit,
    /// Where it makes five, if that is on just one point.
    pub block: Bits<8>,
    /// Two cycles after a step that does not start: its spot is empty.
    pub vacant: Bit,
}

/// What one colour can make, from the lowest bit: five, an open four, a four or more, a
/// four-three, a double three, and five on two points.
pub type Threats = Bits<6>;

/// One line's new patterns for one point, on their way to its bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Update {
    /// The point's row plus one. Address 0 belongs to no point, so all zeros is no update.
    pub address: Bits<4>,
    pub line: Bits<2>,
    pub black: Bits<4>,
    pub white: Bits<4>,
    /// The point is no longer empty.
    pub taken: Bit,
}

/// What selection needs of one point.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Mark {
    /// The move score with black to move.
    pub black_score: Bits<7>,
    pub white_score: Bits<7>,
    /// 0 quiet, 1 four, 2 open four, 3 five.
    pub black_force: Bits<2>,
    pub white_force: Bits<2>,
}

/// A write to the weight and bias memories.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Load {
    /// Writes the weights of a shape.
    pub shape: Bit,
    /// Writes a bias.
    pub bias: Bit,
    /// Which shape or threat state.
    pub address: Bits<9>,
    /// As the register map packs it.
    pub data: Bits<32>,
}
