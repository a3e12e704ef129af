//! Where one context is in the tree.

use crate::accelerator::schedule::SPLIT_LEVELS;
use crate::memory::ClockedMlab;
use crate::prelude::*;

/// Bits that tell the shared heights apart.
pub const SHARED_BITS: usize = SPLIT_LEVELS.next_power_of_two().ilog2() as usize;

/// A node on a context's path: the stone that leads to it, and its number among those of its height.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Stop {
    pub spot: Bits<8>,
    pub id: Bits<3>,
}

/// What a turn does to the contexts' places, in its last cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Change {
    /// The context whose turn it is moves to `stop` or to the node with `stop`'s id...
    pub descends: Bit,
    pub ascends: Bit,
    pub stop: Stop,
    pub stop_is_open: Bit,
    /// ...and then waits for a reply, or has a value for its node.
    pub waits: Bit,
    pub carries: Bit,
    /// All at or below its node learn whether that has a move to spare, or that it has ended.
    pub publishes: Bit,
    pub open: Bit,
    pub evicts: Bit,
    /// Every node has ended.
    pub ends: Bit,
}

/// What the others see of a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Whereabouts {
    /// Stones from the job's node.
    pub height: Bits<7>,
    pub id: Bits<3>,
    pub waiting: Bit,
    pub carrying: Bit,
    /// The height down to which its path's nodes are still being searched.
    pub standing: Bits<7>,
    /// A bit for each height that can be shared: the path's node there has a move to spare.
    pub open: Bits<SPLIT_LEVELS>,
}

/// The engine's `roster::Place`.
#[derive(LogicBlock, Default)]
pub struct Place {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub change: Signal<In, Change>,
    /// It is this context's turn, and that turn's last cycle.
    pub acts: Signal<In, Bit>,
    /// This context is at or below the node of the one whose turn it is.
    pub in_company: Signal<In, Bit>,
    /// That node's height as a bit, and the heights above it as bits.
    pub height_bit: Signal<In, Bits<SPLIT_LEVELS>>,
    pub above: Signal<In, Bits<SPLIT_LEVELS>>,
    /// Its child's height, and the height that the turn moves to.
    pub child_height: Signal<In, Bits<7>>,
    pub next_height: Signal<In, Bits<7>>,
    /// Gives the path's stop at this height, a cycle later.
    pub asked: Signal<In, Bits<SHARED_BITS>>,
    pub stop: Signal<Out, Stop>,
    pub whereabouts: Signal<Out, Whereabouts>,
    /// A cycle after a change: its node has ended, and some node of its path has a move to spare.
    pub evicted: Signal<Out, Bit>,
    pub has_work: Signal<Out, Bit>,
    held: DFF<Whereabouts>,
    held_evicted: DFF<Bit>,
    held_has_work: DFF<Bit>,
    /// By height, from 1: all contexts share the job's own node.
    path: ClockedMlab<Stop, SHARED_BITS>,
    stop_ahead: Signal<Local, Stop>,
    below: Signal<Local, Bits<SPLIT_LEVELS>>,
    open: Signal<Local, Bits<SPLIT_LEVELS>>,
    ends_here: Signal<Local, Bit>,
}

impl Logic for Place {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_evicted, held_has_work, path);
        dff_setup!(self, clock, held);
        self.stop_ahead.next = self.change.val().stop;
        self.below.next = self.height_bit.val() << 1;
        self.open.next = self.held.q.val().open;
        if self.in_company.val() && self.change.val().publishes {
            self.open.next = self.open.val() & !self.height_bit.val();
            if self.change.val().open {
                self.open.next = self.open.val() | self.height_bit.val();
            }
        }
        self.ends_here.next = self.in_company.val() && self.change.val().evicts;
        if self.ends_here.val() || (self.acts.val() && self.change.val().ascends) {
            self.open.next = self.open.val() & self.above.val();
            self.held.d.next.carrying = false;
        }
        if self.ends_here.val() {
            self.held.d.next.standing = self.next_height.val();
        }
        if self.acts.val() {
            self.held.d.next.waiting = self.change.val().waits;
            self.held.d.next.carrying = self.change.val().carries;
            if self.change.val().ascends || self.change.val().descends {
                self.held.d.next.height = self.next_height.val();
                self.held.d.next.id = self.stop_ahead.val().id;
                if !self.held_evicted.q.val() {
                    self.held.d.next.standing = self.next_height.val();
                }
            }
            if self.change.val().stop_is_open {
                self.open.next = self.open.val() | self.below.val();
            }
        }
        if self.change.val().ends || self.reset.val() {
            self.held.d.next.standing = 0.into();
            self.open.next = 0.into();
            self.held.d.next.carrying = false;
        }
        if self.reset.val() {
            self.held.d.next.height = 0.into();
            self.held.d.next.id = 0.into();
            self.held.d.next.waiting = false;
        }
        self.held.d.next.open = self.open.val();
        self.whereabouts.next = self.held.q.val();

        self.held_evicted.d.next = self.held.q.val().standing != self.held.q.val().height;
        self.held_has_work.d.next = self.held.q.val().open.any();
        self.evicted.next = self.held_evicted.q.val();
        self.has_work.next = self.held_has_work.q.val();

        self.path.write_address.next = bit_cast::<SHARED_BITS, 7>(self.child_height.val());
        self.path.write_enable.next =
            self.acts.val() && self.change.val().descends && self.below.val().any();
        self.path.write_data.next = self.change.val().stop;
        self.path.read_address.next = self.asked.val();
        self.stop.next = self.path.read_data.val();
    }
}
