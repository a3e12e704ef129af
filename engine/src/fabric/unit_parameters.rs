//! The numbers that the fabric's search unit and its model must agree on.
//!
//! The unit runs several search *contexts*, which are hardware threads, on one pipelined datapath.
//! Time passes in *slots*. In each, one context takes a turn and may issue one command. Which
//! context searches what depends on these numbers, so changing one changes the node counts.

/// Contexts that share the datapath.
pub const CONTEXTS: usize = 7;
/// Cycles in a slot: a command takes one for each line through its point.
pub const SLOT_CYCLES: usize = 4;
/// The datapath's latency: slots from issuing a move to the turn that gets its evaluation.
pub const REPLY_SLOTS: usize = 7;
/// Only nodes that are fewer plies than this below a job's root can be split points.
pub const SPLIT_LEVELS: usize = 24;
/// A split point needs this depth, in quarter plies. With less, joining it costs more than it
/// saves.
pub const MIN_SPLIT_DEPTH: i32 = 4;

/// Point `s` lives in bank `s % BANKS` of the datapath.
pub const BANKS: usize = 11;
/// Slots from one of a context's operations in the VCF pipeline to its next.
pub const VCF_OPERATION_SLOTS: usize = 2;
/// Slots that a VCF search takes beside its operations, from the turn that starts it to the slot in
/// which its context can be chosen again.
pub const VCF_HANDOVER_SLOTS: usize = 3;
/// The most fours in a VCF before its last.
pub const VCF_LEVELS: usize = 31;
/// The most fours that one VCF search can try.
pub const MAX_VCF_STEPS: i32 = 255;

/// The low bits of the Zobrist key, which address a bucket of two in the transposition table.
pub const INDEX_BITS: u32 = 13;
/// The key's next bits, which an entry stores to recognise its position.
pub const CHECK_BITS: u32 = 15;
/// The width of an entry's generation number.
pub const AGE_BITS: u32 = 2;
/// A self-check uses only this many address bits, so that its part of the table is quick to clear.
pub const SELF_CHECK_INDEX_BITS: u32 = 4;
