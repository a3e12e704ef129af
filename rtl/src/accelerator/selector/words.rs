//! Points in the order in which the selector meets them.

use crate::accelerator::words::{Filter, Force};
use crate::prelude::*;

/// A spot as it lies on the shelves. Its address in its bank is `4 * row + quarter`, so berths are
/// in the order of their spots.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Berth {
    pub bank: Bits<4>,
    pub quarter: Bits<2>,
    pub row: Bits<3>,
}

/// The three berths that a selection cares about.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Landmarks {
    /// The last move tried.
    pub after: Berth,
    /// A move to leave out.
    pub skip: Berth,
    /// A move whose point is asked about.
    pub hint: Berth,
}

/// What decides which points enter.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sieve {
    pub next_filter: Filter,
    pub first_filter: Filter,
    pub after_score: Bits<7>,
    /// The first move, too, is not the one to skip.
    pub first_skips: Bit,
}

/// A point as one side sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct View {
    pub score: Bits<7>,
    pub own: Force,
    pub foe: Force,
    pub linked: Bit,
}

/// A move in the knockout. One that is filtered out scores 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Entrant {
    pub four: Bit,
    pub bank: Bits<4>,
    pub address: Bits<5>,
    pub score: Bits<7>,
}
