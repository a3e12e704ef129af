//! The numbers that the fabric's unit and its model must agree on.
//!
//! Time passes in *slots*. In each, one context takes a turn and may give the datapath one order.
//! Who searches what depends on these numbers, so changing one changes the node counts.

/// Searches that share the datapath.
pub const CONTEXTS: usize = 6;
/// An order takes a cycle for each line through its point.
pub const SLOT_CYCLES: usize = 4;
/// Slots from the turn that tries a move to the turn that hears what came of it.
pub const REPLY_SLOTS: usize = 7;
/// Contexts share only the nodes that are fewer stones than this from a job's own.
pub const SHARED_HEIGHTS: usize = 24;
/// Nor do they share a node of less than this depth, which is not worth the journey.
pub const SHARED_DEPTH: i32 = 4;

/// The low bits of a position's key that address a pair of entries in the hash table.
pub const INDEX_BITS: u32 = 12;
/// The bits above those, which an entry keeps to recognise its position.
pub const CHECK_BITS: u32 = 15;
/// An entry knows the decision that stored it, modulo two to the power of this.
pub const AGE_BITS: u32 = 2;
/// A rehearsal uses only this many bits of the address: the table's *corner*.
pub const CORNER_BITS: u32 = 4;

/// Bits of a learnt correction, with its sign...
pub const CORRECTION_BITS: u32 = 13;
/// ...of which these are fractions of an evaluation point.
pub const CORRECTION_FRACTION_BITS: u32 = 4;
/// A correction moves by a node's error times its depth, each capped to so many bits, over 256.
pub const CORRECTION_ERROR_BITS: u32 = 9;
/// See [`CORRECTION_ERROR_BITS`].
pub const CORRECTION_DEPTH_BITS: u32 = 5;
/// A node of less depth is not reduced for want of a hash move.
pub const LEAST_UNHASHED_DEPTH: i32 = 16;
