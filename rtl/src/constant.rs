//! Constants and parts that a block can hold and still derive `Default`.
//!
//! A kernel cannot name a Rust constant, but it can name a field of type [`Const`], which the
//! Verilog has as a `localparam`.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use gomoku_registers::{Field, PAGE_BYTES, Register};
use rust_hdl::prelude::*;

use crate::memory::{BlockRam, Mlab};

/// Bits in a word address within a page.
pub const ADDRESS_BITS: usize = (PAGE_BYTES / 4).ilog2() as usize;
/// Bits in an offset within a register.
pub const SHIFT_BITS: usize = 5;
/// rust-hdl multiplies only words of this width. Synthesis drops the bits that are always 0.
pub const FACTOR_BITS: usize = 16;
/// The product of two such words.
pub type Product = Bits<{ 2 * FACTOR_BITS }>;

/// The constant `V`, `N` bits wide.
pub type Const<const N: usize, const V: u64> = Part<Constant<Bits<N>>, Value<V>>;
/// A register's word address in its page: `Address<{ address(REGISTER) }>`.
pub type Address<const WORD: u64> = Const<ADDRESS_BITS, WORD>;
/// A number of bits to shift by, such as a field's lowest: `Shift<{ shift(FIELD) }>`.
pub type Shift<const BIT: u64> = Const<SHIFT_BITS, BIT>;
/// A constant that differs between instances. The block's constructor supplies it with [`parameter`].
pub type Parameter<const N: usize> = Part<Constant<Bits<N>>>;
/// A word of any type with every bit clear.
pub type Zero<T> = Part<Constant<T>, Zeros>;
/// A memory that powers up with every word 0.
pub type Zeroed<M> = Part<M, Zeros>;
/// An array too long for the standard library to give it a default.
pub type Array<B, const N: usize> = Part<[B; N], Defaults>;

/// The parameter of an [`Address`].
pub const fn address(register: Register) -> u64 {
    register.word() as u64
}

/// The parameter of a [`Shift`].
pub const fn shift(field: Field) -> u64 {
    field.shift as u64
}

/// A field's width, as the parameter of a `Bits`.
pub const fn width(field: Field) -> usize {
    field.width as usize
}

/// Supplies a [`Parameter`].
pub fn parameter<const N: usize>(value: u32) -> Parameter<N> {
    part(Constant::new(value.to_bits()))
}

/// A block whose default comes from `Source`. With none, its owner's constructor must supply it
/// through [`part`].
pub struct Part<B, Source = ()>(Option<B>, PhantomData<Source>);

/// The source of a [`Const`].
pub struct Value<const V: u64>;
/// The source of a [`Zero`] or a [`Zeroed`].
pub struct Zeros;
/// The source of an [`Array`].
pub struct Defaults;

/// Supplies a [`Part`].
pub fn part<B, Source>(block: B) -> Part<B, Source> {
    Part(Some(block), PhantomData)
}

impl<B> Default for Part<B> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<const N: usize, const V: u64> Default for Const<N, V> {
    fn default() -> Self {
        part(Constant::new(bits(V)))
    }
}

impl<T: Synth> Default for Zero<T> {
    fn default() -> Self {
        part(Constant::new(T::default()))
    }
}

impl<T: Synth, const A: usize> Default for Zeroed<BlockRam<T, A>> {
    fn default() -> Self {
        part(BlockRam::new([]))
    }
}

impl<T: Synth, const A: usize> Default for Zeroed<Mlab<T, A>> {
    fn default() -> Self {
        part(Mlab::new([]))
    }
}

impl<B: Default, const N: usize> Default for Array<B, N> {
    fn default() -> Self {
        part(std::array::from_fn(|_| B::default()))
    }
}

impl<B, S> Deref for Part<B, S> {
    type Target = B;

    fn deref(&self) -> &B {
        self.0.as_ref().expect("the constructor supplies every part")
    }
}

impl<B, S> DerefMut for Part<B, S> {
    fn deref_mut(&mut self) -> &mut B {
        self.0.as_mut().expect("the constructor supplies every part")
    }
}

impl<B, S> Logic for Part<B, S> {
    fn update(&mut self) {}
}

impl<B: Block, S> Block for Part<B, S> {
    fn connect_all(&mut self) {
        B::connect_all(self);
    }

    fn update_all(&mut self) {
        B::update_all(self);
    }

    fn has_changed(&self) -> bool {
        B::has_changed(self)
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        B::accept(self, name, probe);
    }
}
