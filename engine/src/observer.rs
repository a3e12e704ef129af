//! The steps of the search unit's model, for whoever counts their cost.

use crate::Filter;

/// A step of the unit's search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The unit is given a job.
    Start,
    /// A stone is played.
    Play,
    /// A stone is taken back.
    Undo,
    /// Never given: the node ended on its threats or on the hash table.
    #[deprecated = "every turn takes one slot, however its node ends"]
    Settled,
    /// Never given: the node ended on its evaluation.
    #[deprecated = "every turn takes one slot, however its node ends"]
    Leaf,
    /// Never given: the node started on its moves.
    #[deprecated = "every turn takes one slot, however its node ends"]
    Expand(Filter),
    /// Never given: the node's evaluation left it only fours.
    #[deprecated = "every turn takes one slot, however its node ends"]
    Razor,
}

/// Follows the steps of the unit's searches, to count what they would cost.
pub trait Observer: Send {
    /// Takes one step.
    fn note(&mut self, event: Event);

    /// A context plays a stone to join another. That is no node.
    fn follow(&mut self) {}

    /// Slots pass in which no stone moves.
    fn wait(&mut self, _slots: u32) {}
}

impl Observer for () {
    #[inline(always)]
    fn note(&mut self, _: Event) {}
}
