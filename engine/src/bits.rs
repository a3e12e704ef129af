//! Whole numbers as rows of points.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A word of any width.
pub(crate) trait Bits:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}
impl Bits for u32 {}
impl Bits for u64 {}
impl Bits for u128 {}
