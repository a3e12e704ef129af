//! The context table: whose turn it is, where that context is in the tree, and where it could find
//! work.
//!
//! A node's *level* is its distance from the job's root. An *open* node is a split point with a
//! move that another context could take.

use super::context_path::{ContextPath, PathNode, PathState, PathUpdate, SPLIT_LEVEL_W};
use crate::accelerator::prelude::*;

/// A frame's address is its node's id and, from this bit up, its level.
pub const ID_BITS: u64 = 3;

/// What the context whose turn it is needs to know, in the turn's last cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ContextView {
    pub level: Bits<PLY_W>,
    /// It has a child's score for its node.
    pub returning: Bit,
    /// Its node has ended.
    pub aborted: Bit,
    /// Its node is open.
    pub open: Bit,
    /// The stone that leads to its node, and the id of that node's parent.
    pub parent: PathNode,
    /// The id for a new child.
    pub free_id: Bits<CONTEXT_W>,
    /// Another context has an open node below it, by way of `child`, and there is none above.
    pub has_leader: Bit,
    pub child: PathNode,
    pub child_is_open: Bit,
    /// Some node is open.
    pub any_work: Bit,
}

/// The engine's `ContextTable`.
///
/// | Cycle of a turn | Stage |
/// |---|---|
/// | 0 | apply the last turn's [`PathUpdate`]; select the context's path; read every path's node at that level |
/// | 1 | find the contexts that share its node; read every path's next node |
/// | 2 | choose a leader to join, and a free id |
/// | 3 | take the turn's [`PathUpdate`], and choose whose turn is next |
#[derive(LogicBlock, Default)]
pub struct ContextTable {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub cycle: Signal<In, Bits<CYCLE_W>>,
    /// The context whose reply arrives next, if any. It has the next turn.
    pub next_context: Signal<In, Bits<CONTEXT_W>>,
    /// A bit for each context whose VCF search has ended, in cycle 0.
    pub vcf_finished: Signal<In, Bits<CONTEXT_SET_W>>,
    /// The context whose turn it is.
    pub current: Signal<Out, Bits<CONTEXT_W>>,
    /// Of its node's frame, in cycle 0.
    pub frame_address: Signal<Out, Bits<FRAME_ADDRESS_W>>,
    /// From cycle 1: it brings the result of its VCF search.
    pub returns_vcf: Signal<Out, Bit>,
    pub view: Signal<Out, ContextView>,
    /// All flags are clear but in cycle 3.
    pub update: Signal<In, PathUpdate>,
    /// All contexts are at the job's root, and none waits for a reply.
    pub all_idle: Signal<Out, Bit>,
    paths: [ContextPath; CONTEXTS],
    /// The context of this turn, as a number and as a bit.
    number: DFF<Bits<CONTEXT_W>>,
    chosen: DFF<Bits<CONTEXTS>>,
    /// Who has the next turn if no reply arrives.
    standby: DFF<Bits<CONTEXT_W>>,
    /// The last turn's update and its context. It reaches every path, so it waits a cycle. The next
    /// turn is another context's, and in cycle 0 reads only what no other can change.
    held_update: DFF<PathUpdate>,
    acted: DFF<Bits<CONTEXTS>>,
    last_number: DFF<Bits<CONTEXT_W>>,
    here: DFF<PathState>,
    /// These five from cycle 2.
    child_level: DFF<Bits<PLY_W>>,
    parent_level: DFF<Bits<PLY_W>>,
    level_bit: DFF<Bits<SPLIT_LEVELS>>,
    above: DFF<Bits<SPLIT_LEVELS>>,
    sharers: DFF<Bits<CONTEXTS>>,
    /// The contexts that have a live node one level down, and whether that is open.
    holders: DFF<Bits<CONTEXTS>>,
    open_below: DFF<Bits<CONTEXTS>>,
    /// By context and level. Unlike the paths' own memories, it goes all the way down.
    parents: BlockRam<PathNode, FRAME_ADDRESS_W>,
    held: DFF<ContextView>,
    idle: DFF<Bit>,
    mine: Signal<Local, PathState>,
    other: Signal<Local, PathState>,
    bit_here: Signal<Local, Bits<SPLIT_LEVELS>>,
    bit_below: Signal<Local, Bits<SPLIT_LEVELS>>,
    next_level: Signal<Local, Bits<PLY_W>>,
    sharing: Signal<Local, Bits<CONTEXTS>>,
    holding: Signal<Local, Bits<CONTEXTS>>,
    open_child: Signal<Local, Bits<CONTEXTS>>,
    used: Signal<Local, Bits<CONTEXT_SET_W>>,
    id_found: Signal<Local, Bit>,
    own_work: Signal<Local, Bit>,
    found_leader: Signal<Local, Bit>,
    any_work: Signal<Local, Bit>,
    none_busy: Signal<Local, Bit>,
    path_node: Signal<Local, PathNode>,
    next_number: Signal<Local, Bits<CONTEXT_W>>,
    id_bits: Shift<ID_BITS>,
    none: NoContext,
    no_update: Zero<PathUpdate>,
    every_level: Const<SPLIT_LEVELS, { (1 << SPLIT_LEVELS) - 1 }>,
}

impl Logic for ContextTable {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, standby, here, level_bit, above, sharers, holders, open_below);
        clock!(self, clock, child_level, parent_level, parents, held, idle, held_update, acted);
        self.held_update.d.next = self.update.val();
        self.acted.d.next = 0.into();
        if self.cycle.val() == 3 {
            self.acted.d.next = self.chosen.q.val();
        }
        if self.reset.val() {
            self.held_update.d.next = self.no_update.val();
            self.acted.d.next = 0.into();
        }
        dff_setup!(self, clock, number, chosen, last_number);
        self.last_number.d.next = self.number.q.val();
        self.current.next = self.number.q.val();
        self.mine.next = self.paths[0].state.val();
        for c in 1..CONTEXTS {
            if self.chosen.q.val().get_bit(c) {
                self.mine.next = self.paths[c].state.val();
            }
        }
        self.here.d.next = self.mine.val();
        self.returns_vcf.next = self.here.q.val().returns_vcf && self.here.q.val().returning;
        self.frame_address.next = (bit_cast::<FRAME_ADDRESS_W, _>(self.mine.val().level)
            << self.id_bits.val())
            | bit_cast::<FRAME_ADDRESS_W, _>(self.mine.val().id);
        self.parents.read_address.next = (bit_cast::<FRAME_ADDRESS_W, _>(self.number.q.val()) << 7)
            | bit_cast::<FRAME_ADDRESS_W, _>(self.here.q.val().level);

        // Cycle 1: compare every path with the current context's.
        self.bit_here.next = bits::<SPLIT_LEVELS>(1) << self.here.q.val().level;
        self.bit_below.next = self.bit_here.val() << 1;
        self.level_bit.d.next = self.bit_here.val();
        self.above.d.next = !(self.every_level.val() << self.here.q.val().level);
        self.child_level.d.next = self.here.q.val().level + 1;
        self.parent_level.d.next = self.here.q.val().level - 1;
        self.next_level.next = self.child_level.q.val();
        if self.held_update.q.val().ascends {
            self.next_level.next = self.parent_level.q.val();
        }
        self.sharing.next = 0.into();
        self.holding.next = 0.into();
        self.open_child.next = 0.into();
        for c in 0..CONTEXTS {
            connect!(self => paths[c]: clock, reset, next_level);
            self.paths[c].update.next = self.held_update.q.val();
            self.paths[c].acts.next = self.acted.q.val().get_bit(c);
            self.paths[c].descends.next =
                self.chosen.q.val().get_bit(c) && self.update.val().descends;
            self.paths[c].entered.next = self.update.val().path_node;
            self.paths[c].vcf_finished.next = self.vcf_finished.val().get_bit(c);
            self.paths[c].is_sharer.next = self.sharers.q.val().get_bit(c);
            self.paths[c].level_bit.next = self.level_bit.q.val();
            self.paths[c].above.next = self.above.q.val();
            self.paths[c].child_level.next = self.child_level.q.val();
            self.paths[c].asked.next = bit_cast::<SPLIT_LEVEL_W, _>(self.mine.val().level);
            if self.cycle.val() == 1 {
                self.paths[c].asked.next =
                    bit_cast::<SPLIT_LEVEL_W, _>(self.here.q.val().level + 1);
            }
            self.other.next = self.paths[c].state.val();
            self.path_node.next = self.paths[c].path_node.val();
            self.sharing.next = self.sharing.val().replace_bit(
                c,
                self.bit_here.val().any()
                    && (self.other.val().live >= self.here.q.val().level)
                    && (self.bit_here.val().get_bit(0)
                        || (self.path_node.val().id == self.here.q.val().id)),
            );
            self.holding.next =
                self.holding.val().replace_bit(c, self.other.val().live > self.here.q.val().level);
            self.open_child.next = self
                .open_child
                .val()
                .replace_bit(c, (self.other.val().open & self.bit_below.val()).any());
        }
        self.sharers.d.next = self.sharers.q.val();
        if self.cycle.val() == 1 {
            self.sharers.d.next = self.sharing.val() | self.chosen.q.val();
        }
        self.holders.d.next = self.holding.val();
        self.open_below.d.next = self.open_child.val();

        // Cycle 2: choose a leader and a free id.
        self.used.next = 0.into();
        self.own_work.next = self.here.q.val().open.any();
        self.found_leader.next = false;
        self.any_work.next = false;
        self.none_busy.next = true;
        self.held.d.next.aborted = false;
        self.held.d.next.child = self.paths[0].path_node.val();
        self.held.d.next.child_is_open = false;
        for c in 0..CONTEXTS {
            self.other.next = self.paths[c].state.val();
            self.path_node.next = self.paths[c].path_node.val();
            if self.holders.q.val().get_bit(c) {
                self.used.next =
                    self.used.val() | (bits::<CONTEXT_SET_W>(1) << self.path_node.val().id);
            }
            if !self.found_leader.val()
                && self.sharers.q.val().get_bit(c)
                && self.paths[c].has_work.val()
            {
                self.found_leader.next = true;
                self.held.d.next.child = self.paths[c].path_node.val();
                self.held.d.next.child_is_open = self.open_below.q.val().get_bit(c);
            }
            if self.chosen.q.val().get_bit(c) && self.paths[c].aborted.val() {
                self.held.d.next.aborted = true;
            }
            self.any_work.next = self.any_work.val() || self.paths[c].has_work.val();
            self.none_busy.next =
                self.none_busy.val() && !self.other.val().level.any() && !self.other.val().waiting;
        }
        // Below the last level that can split, the context's own number serves as the id.
        self.held.d.next.free_id = self.number.q.val();
        self.bit_below.next = self.level_bit.q.val() << 1;
        self.id_found.next = !self.bit_below.val().any();
        for id in 0..CONTEXTS {
            if !self.id_found.val() && !self.used.val().get_bit(id) {
                self.id_found.next = true;
                self.held.d.next.free_id = id.to_bits();
            }
        }
        connect!(here.q.val() => held.d.next: level, returning);
        self.held.d.next.open = (self.here.q.val().open & self.level_bit.q.val()).any();
        self.held.d.next.parent = self.parents.read_data.val();
        self.held.d.next.has_leader = self.found_leader.val() && !self.own_work.val();
        self.held.d.next.any_work = self.any_work.val();
        self.view.next = self.held.q.val();
        self.idle.d.next = self.none_busy.val();
        self.all_idle.next = self.idle.q.val();

        // Cycle 0 of the next turn: remember the way back from a child.
        self.path_node.next = self.held_update.q.val().path_node;
        self.path_node.next.id = self.here.q.val().id;
        self.parents.write_enable.next = self.held_update.q.val().descends;
        self.parents.write_address.next =
            (bit_cast::<FRAME_ADDRESS_W, _>(self.last_number.q.val()) << 7)
                | bit_cast::<FRAME_ADDRESS_W, _>(self.child_level.q.val());
        self.parents.write_data.next = self.path_node.val();

        // A context with a score to return goes before an idle one with work to join, and the lower
        // number before the higher. None takes two turns in a row.
        self.next_number.next = self.none.val();
        for c in 0..CONTEXTS {
            self.other.next = self.paths[c].state.val();
            if (self.next_number.val() == self.none.val())
                && !self.chosen.q.val().get_bit(c)
                && self.other.val().returning
            {
                self.next_number.next = c.to_bits();
            }
        }
        for c in 0..CONTEXTS {
            self.other.next = self.paths[c].state.val();
            if (self.next_number.val() == self.none.val())
                && !self.chosen.q.val().get_bit(c)
                && !self.other.val().waiting
                && (self.paths[c].aborted.val() || self.any_work.val())
            {
                self.next_number.next = c.to_bits();
            }
        }
        self.standby.d.next = self.next_number.val();
        self.next_number.next = self.next_context.val();
        if self.next_context.val() == self.none.val() {
            self.next_number.next = self.standby.q.val();
        }
        if self.cycle.val() == 3 {
            self.number.d.next = self.next_number.val();
            self.chosen.d.next = bits::<CONTEXTS>(1) << self.next_number.val();
        }
    }
}
