//! Lets a block with constants or tables still derive `Default` for all its plain signals.

use std::ops::{Deref, DerefMut};

use rust_hdl::prelude::*;

/// A part with no sensible default, which its owner's constructor must supply.
pub struct Given<B>(Option<B>);

/// A constant that its owner's constructor must supply.
pub type Fixed<T> = Given<Constant<T>>;

/// The constant `value`.
pub fn fixed<T: Synth>(value: T) -> Fixed<T> {
    given(Constant::new(value))
}

/// The part `block`.
pub fn given<B>(block: B) -> Given<B> {
    Given(Some(block))
}

impl<B> Default for Given<B> {
    fn default() -> Self {
        Self(None)
    }
}

impl<B> Deref for Given<B> {
    type Target = B;

    fn deref(&self) -> &B {
        self.0.as_ref().expect("the constructor supplies every given part")
    }
}

impl<B> DerefMut for Given<B> {
    fn deref_mut(&mut self) -> &mut B {
        self.0.as_mut().expect("the constructor supplies every given part")
    }
}

impl<B> Logic for Given<B> {
    fn update(&mut self) {}
}

impl<B: Block> Block for Given<B> {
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
