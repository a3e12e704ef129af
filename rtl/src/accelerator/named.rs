//! Constants and tables that a block can hold and still derive `Default`.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use gomoku_engine::Score;
use gomoku_registers::accelerator::{DEPTH_OFFSET, NO_SPOT, SCORE_OFFSET};
use gomoku_registers::{Field, Register};

use super::schedule::NO_CONTEXT;
use crate::memory::{BlockRam, Mlab};
use crate::prelude::*;

/// A part with no sensible default, which its owner's constructor must supply.
pub struct Given<B, Source = ()>(Option<B>, PhantomData<Source>);

/// The constant `V`, `N` bits wide. A kernel cannot name a Rust constant, but it can name a field of
/// this type, which the Verilog has as a `localparam`.
pub type Named<const N: usize, const V: u64> = Given<Constant<Bits<N>>, Number<V>>;

/// A word address in the page, from the register table.
pub type At<const WORD: u64> = Named<15, WORD>;
/// The lowest bit of a field, or any other number of bits to shift by.
pub type Shift<const BIT: u64> = Named<5, BIT>;
/// A score, with its offset.
pub type Level<const SCORE: u64> = Named<14, SCORE>;
/// The highest evaluation. Scores above it are wins.
pub type Highest = Level<{ level(Score::EVALUATION_LIMIT.0) }>;
/// The lowest. Scores below it are losses.
pub type Lowest = Level<{ level(-Score::EVALUATION_LIMIT.0) }>;
/// A depth of zero, with its offset.
pub type Horizon = Named<10, { DEPTH_OFFSET as u64 }>;
/// The spot that stands for none.
pub type NoSpot = Named<8, { NO_SPOT as u64 }>;
/// The context that stands for none.
pub type Nobody = Named<3, NO_CONTEXT>;

/// The parameter of an [`At`].
pub const fn at(register: Register) -> u64 {
    register.word() as u64
}

/// The parameter of a [`Shift`].
pub const fn shift(field: Field) -> u64 {
    field.shift as u64
}

/// The parameter of a [`Level`].
pub const fn level(score: i32) -> u64 {
    (score + SCORE_OFFSET) as u64
}

/// A word of any type with every bit clear.
pub type Zero<T> = Given<Constant<T>, Blank>;

/// Marks a [`Zero`] or a [`Loaded`].
pub struct Blank;

impl<T: Synth> Default for Zero<T> {
    fn default() -> Self {
        Self(Some(Constant::new(T::default())), PhantomData)
    }
}

/// A memory that the host loads. It powers up with zeros, so that every register reads as something
/// definite before then. All other memories are written before they are read.
pub type Loaded<M> = Given<M, Blank>;

impl<T: Synth, const A: usize> Default for Loaded<BlockRam<T, A>> {
    fn default() -> Self {
        Self(Some(BlockRam::new([])), PhantomData)
    }
}

impl<T: Synth, const A: usize> Default for Loaded<Mlab<T, A>> {
    fn default() -> Self {
        Self(Some(Mlab::new([])), PhantomData)
    }
}

/// An array too long for the standard library to give it a default.
pub type Many<B, const N: usize> = Given<[B; N], Each>;

/// Marks a [`Many`].
pub struct Each;

impl<B: Default, const N: usize> Default for Many<B, N> {
    fn default() -> Self {
        Self(Some(std::array::from_fn(|_| B::default())), PhantomData)
    }
}

/// Where a [`Named`] keeps its value.
pub struct Number<const V: u64>;

impl<const N: usize, const V: u64> Default for Named<N, V> {
    fn default() -> Self {
        Self(Some(Constant::new(bits(V))), PhantomData)
    }
}

/// The part `block`.
pub fn given<B>(block: B) -> Given<B> {
    Given(Some(block), PhantomData)
}

impl<B> Default for Given<B> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<B, S> Deref for Given<B, S> {
    type Target = B;

    fn deref(&self) -> &B {
        self.0.as_ref().expect("the constructor supplies every given part")
    }
}

impl<B, S> DerefMut for Given<B, S> {
    fn deref_mut(&mut self) -> &mut B {
        self.0.as_mut().expect("the constructor supplies every given part")
    }
}

impl<B, S> Logic for Given<B, S> {
    fn update(&mut self) {}
}

impl<B: Block, S> Block for Given<B, S> {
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
