//! One context's path from the job's root.

use crate::accelerator::prelude::*;

/// Bits in a level at which a node can be a split point.
pub const SPLIT_LEVEL_W: usize = SPLIT_LEVELS.next_power_of_two().ilog2() as usize;

/// A node on a context's path: the stone that leads to it, and its number among those of its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PathNode {
    pub spot: Bits<SPOT_W>,
    pub id: Bits<CONTEXT_W>,
}

/// What a turn does to the paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PathUpdate {
    /// The context whose turn it is moves down to `path_node`, or up to the node with its id.
    pub descends: Bit,
    pub ascends: Bit,
    pub path_node: PathNode,
    pub node_is_open: Bit,
    /// It then waits for a reply or for its VCF search, or has a score to return.
    pub waits: Bit,
    pub returns: Bit,
    /// All that share its node learn whether that is open, or that it has ended.
    pub publishes: Bit,
    pub open: Bit,
    pub aborts: Bit,
    /// Every node has ended.
    pub ends: Bit,
}

/// A path's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PathState {
    /// Stones from the job's root.
    pub level: Bits<PLY_W>,
    pub id: Bits<CONTEXT_W>,
    pub waiting: Bit,
    pub returning: Bit,
    /// The score that it is returning is that of its VCF search.
    pub returns_vcf: Bit,
    /// The level down to which the path's nodes are still being searched.
    pub live: Bits<PLY_W>,
    /// A bit for each level that can split: the path's node there is open.
    pub open: Bits<SPLIT_LEVELS>,
}

/// The engine's `ContextPath`. `update` comes in the cycle after a turn's last.
#[derive(LogicBlock, Default)]
pub struct ContextPath {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub update: Signal<In, PathUpdate>,
    /// It was this context's turn.
    pub acts: Signal<In, Bit>,
    /// Its VCF search has ended. This comes in a slot's first cycle.
    pub vcf_finished: Signal<In, Bit>,
    /// This context is at or below the node of the one whose turn it is.
    pub is_sharer: Signal<In, Bit>,
    /// That node's level as a bit, and the levels above it as bits.
    pub level_bit: Signal<In, Bits<SPLIT_LEVELS>>,
    pub above: Signal<In, Bits<SPLIT_LEVELS>>,
    /// Its child's level, and the level that the turn moves to.
    pub child_level: Signal<In, Bits<PLY_W>>,
    pub next_level: Signal<In, Bits<PLY_W>>,
    /// In the last cycle of its turn: it moves down to `entered`.
    pub descends: Signal<In, Bit>,
    pub entered: Signal<In, PathNode>,
    /// `path_node` is the path's node at this level, a cycle later.
    pub asked: Signal<In, Bits<SPLIT_LEVEL_W>>,
    pub path_node: Signal<Out, PathNode>,
    pub state: Signal<Out, PathState>,
    /// A cycle after an update: its node has ended, and some node of its path is open.
    pub aborted: Signal<Out, Bit>,
    pub has_work: Signal<Out, Bit>,
    held: DFF<PathState>,
    held_aborted: DFF<Bit>,
    held_has_work: DFF<Bit>,
    /// By level, from 1: all contexts share the job's root.
    path: ClockedMlab<PathNode, SPLIT_LEVEL_W>,
    next_node: Signal<Local, PathNode>,
    below: Signal<Local, Bits<SPLIT_LEVELS>>,
    open: Signal<Local, Bits<SPLIT_LEVELS>>,
    ends_here: Signal<Local, Bit>,
}

impl Logic for ContextPath {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_aborted, held_has_work, path);
        dff_setup!(self, clock, held);
        self.next_node.next = self.update.val().path_node;
        self.below.next = self.level_bit.val() << 1;
        self.open.next = self.held.q.val().open;
        if self.is_sharer.val() && self.update.val().publishes {
            self.open.next = self.open.val() & !self.level_bit.val();
            if self.update.val().open {
                self.open.next = self.open.val() | self.level_bit.val();
            }
        }
        self.ends_here.next = self.is_sharer.val() && self.update.val().aborts;
        if self.ends_here.val() || (self.acts.val() && self.update.val().ascends) {
            self.open.next = self.open.val() & self.above.val();
            self.held.d.next.returning = false;
        }
        if self.ends_here.val() {
            self.held.d.next.live = self.next_level.val();
        }
        if self.acts.val() {
            self.held.d.next.returns_vcf = false;
            self.held.d.next.waiting = self.update.val().waits;
            self.held.d.next.returning = self.update.val().returns;
            if self.update.val().ascends || self.update.val().descends {
                self.held.d.next.level = self.next_level.val();
                self.held.d.next.id = self.next_node.val().id;
                if !self.held_aborted.q.val() {
                    self.held.d.next.live = self.next_level.val();
                }
            }
            if self.update.val().node_is_open {
                self.open.next = self.open.val() | self.below.val();
            }
        }
        if self.update.val().ends || self.reset.val() {
            self.held.d.next.live = 0.into();
            self.open.next = 0.into();
            self.held.d.next.returning = false;
        }
        // After a reset it waits for nothing.
        if self.vcf_finished.val() && self.held.q.val().waiting {
            self.held.d.next.waiting = false;
            self.held.d.next.returning = true;
            self.held.d.next.returns_vcf = true;
        }
        if self.reset.val() {
            self.held.d.next.returning = false;
            self.held.d.next.level = 0.into();
            self.held.d.next.id = 0.into();
            self.held.d.next.waiting = false;
        }
        self.held.d.next.open = self.open.val();
        self.state.next = self.held.q.val();

        self.held_aborted.d.next = self.held.q.val().live != self.held.q.val().level;
        self.held_has_work.d.next = self.held.q.val().open.any();
        self.aborted.next = self.held_aborted.q.val();
        self.has_work.next = self.held_has_work.q.val();

        self.path.write_address.next = bit_cast::<SPLIT_LEVEL_W, _>(self.child_level.val());
        self.path.write_enable.next = self.descends.val() && self.below.val().any();
        self.path.write_data.next = self.entered.val();
        self.path.read_address.next = self.asked.val();
        self.path_node.next = self.path.read_data.val();
    }
}
