//! The port between the bus slave and a register page.

use crate::prelude::*;

/// Bits in a register.
pub const DATA_BITS: usize = 32;
/// A register's value.
pub type Word = Bits<DATA_BITS>;
/// A word address within a page.
pub type WordAddress = Bits<ADDRESS_BITS>;
/// Bits in a page's number.
pub const PAGE_BITS: usize = 4;

/// A page's side of the port. One access is under way at a time.
///
/// `read` or `write` is high for one cycle; `address` and `write_data` hold until `done`. The page
/// acknowledges with one cycle of `done`, at the earliest on the next cycle. If it has not after
/// [`PAGE_TIMEOUT_CYCLES`](gomoku_registers::PAGE_TIMEOUT_CYCLES), the access times out.
#[derive(LogicInterface, Default)]
#[join = "PageMaster"]
pub struct PagePort {
    /// The word within the page.
    pub address: Signal<In, WordAddress>,
    /// The word to write.
    pub write_data: Signal<In, Word>,
    /// Starts a read.
    pub read: Signal<In, Bit>,
    /// Starts a write.
    pub write: Signal<In, Bit>,
    /// The word read; it matters only with `done`.
    pub read_data: Signal<Out, Word>,
    /// Ends the access.
    pub done: Signal<Out, Bit>,
}

/// The master's side of a [`PagePort`].
#[derive(LogicInterface, Default)]
#[join = "PagePort"]
pub struct PageMaster {
    pub address: Signal<Out, WordAddress>,
    pub write_data: Signal<Out, Word>,
    pub read: Signal<Out, Bit>,
    pub write: Signal<Out, Bit>,
    pub read_data: Signal<In, Word>,
    pub done: Signal<In, Bit>,
}
