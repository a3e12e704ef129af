//! Whose turn it is, where that context stands, and where it could go.

use super::place::{Change, Place, SHARED_BITS, Stop, Whereabouts};
use crate::accelerator::constants::Nobody;
use crate::accelerator::schedule::{CONTEXTS, SPLIT_LEVELS};
use crate::constant::{Const, Shift};
use crate::memory::BlockRam;
use crate::prelude::*;

/// A frame's address is its node's id and, from this bit up, its height.
pub const ID_BITS: u64 = 3;

/// What the context whose turn it is can see, in the turn's last cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Outlook {
    pub height: Bits<7>,
    pub carrying: Bit,
    /// Its node has ended, or has a move to spare.
    pub evicted: Bit,
    pub open: Bit,
    /// The stone that leads to its node, and the id of that node's parent.
    pub way_up: Stop,
    /// The id for a new child.
    pub free_id: Bits<3>,
    /// There is work below it, by `way_down`, and none above.
    pub has_guide: Bit,
    pub way_down: Stop,
    pub way_down_is_open: Bit,
    pub any_work: Bit,
}

/// The engine's `Roster`.
///
/// | Cycle of a turn | |
/// |---|---|
/// | 0 | find the context's place; ask all for their stop at that height |
/// | 1 | see who is in its company; ask all for their next stop |
/// | 2 | choose a guide and a free id |
/// | 3 | take the turn's [`Change`], and choose whose turn is next |
#[derive(LogicBlock, Default)]
pub struct Roster {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub cycle: Signal<In, Bits<2>>,
    /// Who has the next turn by right, if anyone.
    pub due: Signal<In, Bits<3>>,
    /// It holds for the turn.
    pub current: Signal<Out, Bits<3>>,
    /// Of its node's frame, in cycle 0.
    pub frame_address: Signal<Out, Bits<10>>,
    pub outlook: Signal<Out, Outlook>,
    /// All flags are clear but in cycle 3.
    pub change: Signal<In, Change>,
    /// All are at the job's node, and none waits.
    pub at_rest: Signal<Out, Bit>,
    places: [Place; CONTEXTS],
    /// The context of this turn, as a number and as a bit.
    number: DFF<Bits<3>>,
    chosen: DFF<Bits<CONTEXTS>>,
    neediest: DFF<Bits<3>>,
    here: DFF<Whereabouts>,
    /// These five from cycle 2.
    child_height: DFF<Bits<7>>,
    parent_height: DFF<Bits<7>>,
    height_bit: DFF<Bits<SPLIT_LEVELS>>,
    above: DFF<Bits<SPLIT_LEVELS>>,
    company: DFF<Bits<CONTEXTS>>,
    /// Who holds a node one further down, and whether that is open.
    holders: DFF<Bits<CONTEXTS>>,
    open_below: DFF<Bits<CONTEXTS>>,
    /// By context and height. Unlike the places' own, it goes all the way down.
    ways_up: BlockRam<Stop, 10>,
    held: DFF<Outlook>,
    resting: DFF<Bit>,
    mine: Signal<Local, Whereabouts>,
    other: Signal<Local, Whereabouts>,
    bit_here: Signal<Local, Bits<SPLIT_LEVELS>>,
    bit_below: Signal<Local, Bits<SPLIT_LEVELS>>,
    next_height: Signal<Local, Bits<7>>,
    flags: [Signal<Local, Bits<CONTEXTS>>; 3],
    used: Signal<Local, Bits<8>>,
    id_found: Signal<Local, Bit>,
    own_work: Signal<Local, Bit>,
    guided: Signal<Local, Bit>,
    any_work: Signal<Local, Bit>,
    all_rest: Signal<Local, Bit>,
    stop: Signal<Local, Stop>,
    next_number: Signal<Local, Bits<3>>,
    id_bits: Shift<ID_BITS>,
    nobody: Nobody,
    every_height: Const<SPLIT_LEVELS, { (1 << SPLIT_LEVELS) - 1 }>,
}

impl Logic for Roster {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, neediest, here, height_bit, above, company, holders, open_below);
        clock!(self, clock, child_height, parent_height, ways_up, held, resting);
        dff_setup!(self, clock, number, chosen);
        self.current.next = self.number.q.val();
        self.mine.next = self.places[0].whereabouts.val();
        for c in 1..CONTEXTS {
            if self.chosen.q.val().get_bit(c) {
                self.mine.next = self.places[c].whereabouts.val();
            }
        }
        self.here.d.next = self.mine.val();
        self.frame_address.next = (bit_cast::<10, 7>(self.mine.val().height) << self.id_bits.val())
            | bit_cast::<10, 3>(self.mine.val().id);
        self.ways_up.read_address.next = (bit_cast::<10, 3>(self.number.q.val()) << 7)
            | bit_cast::<10, 7>(self.here.q.val().height);

        self.bit_here.next = bits::<SPLIT_LEVELS>(1) << self.here.q.val().height;
        self.bit_below.next = self.bit_here.val() << 1;
        self.height_bit.d.next = self.bit_here.val();
        self.above.d.next = !(self.every_height.val() << self.here.q.val().height);
        self.child_height.d.next = self.here.q.val().height + 1;
        self.parent_height.d.next = self.here.q.val().height - 1;
        self.next_height.next = self.child_height.q.val();
        if self.change.val().ascends {
            self.next_height.next = self.parent_height.q.val();
        }
        for f in 0..3 {
            self.flags[f].next = 0.into();
        }
        for c in 0..CONTEXTS {
            self.places[c].clock.next = self.clock.val();
            self.places[c].reset.next = self.reset.val();
            self.places[c].change.next = self.change.val();
            self.places[c].acts.next = self.chosen.q.val().get_bit(c) && (self.cycle.val() == 3);
            self.places[c].in_company.next = self.company.q.val().get_bit(c);
            self.places[c].height_bit.next = self.height_bit.q.val();
            self.places[c].above.next = self.above.q.val();
            self.places[c].child_height.next = self.child_height.q.val();
            self.places[c].next_height.next = self.next_height.val();
            self.places[c].asked.next = bit_cast::<SHARED_BITS, 7>(self.mine.val().height);
            if self.cycle.val() == 1 {
                self.places[c].asked.next =
                    bit_cast::<SHARED_BITS, 7>(self.here.q.val().height + 1);
            }
            self.other.next = self.places[c].whereabouts.val();
            self.stop.next = self.places[c].stop.val();
            self.flags[0].next = self.flags[0].val().replace_bit(
                c,
                self.bit_here.val().any()
                    && (self.other.val().standing >= self.here.q.val().height)
                    && (self.bit_here.val().get_bit(0)
                        || (self.stop.val().id == self.here.q.val().id)),
            );
            self.flags[1].next = self.flags[1]
                .val()
                .replace_bit(c, self.other.val().standing > self.here.q.val().height);
            self.flags[2].next = self.flags[2]
                .val()
                .replace_bit(c, (self.other.val().open & self.bit_below.val()).any());
        }
        self.company.d.next = self.company.q.val();
        if self.cycle.val() == 1 {
            self.company.d.next = self.flags[0].val() | self.chosen.q.val();
        }
        self.holders.d.next = self.flags[1].val();
        self.open_below.d.next = self.flags[2].val();

        self.used.next = 0.into();
        self.own_work.next = self.here.q.val().open.any();
        self.guided.next = false;
        self.any_work.next = false;
        self.all_rest.next = true;
        self.held.d.next.evicted = false;
        self.held.d.next.way_down = self.places[0].stop.val();
        self.held.d.next.way_down_is_open = false;
        for c in 0..CONTEXTS {
            self.other.next = self.places[c].whereabouts.val();
            self.stop.next = self.places[c].stop.val();
            if self.holders.q.val().get_bit(c) {
                self.used.next = self.used.val() | (bits::<8>(1) << self.stop.val().id);
            }
            if !self.guided.val()
                && self.company.q.val().get_bit(c)
                && self.places[c].has_work.val()
            {
                self.guided.next = true;
                self.held.d.next.way_down = self.places[c].stop.val();
                self.held.d.next.way_down_is_open = self.open_below.q.val().get_bit(c);
            }
            if self.chosen.q.val().get_bit(c) && self.places[c].evicted.val() {
                self.held.d.next.evicted = true;
            }
            self.any_work.next = self.any_work.val() || self.places[c].has_work.val();
            self.all_rest.next =
                self.all_rest.val() && !self.other.val().height.any() && !self.other.val().waiting;
        }
        // No node too far down to share needs any id but its context's number.
        self.held.d.next.free_id = self.number.q.val();
        self.bit_below.next = self.height_bit.q.val() << 1;
        self.id_found.next = !self.bit_below.val().any();
        for id in 0..CONTEXTS {
            if !self.id_found.val() && !self.used.val().get_bit(id) {
                self.id_found.next = true;
                self.held.d.next.free_id = id.to_bits();
            }
        }
        self.held.d.next.height = self.here.q.val().height;
        self.held.d.next.carrying = self.here.q.val().carrying;
        self.held.d.next.open = (self.here.q.val().open & self.height_bit.q.val()).any();
        self.held.d.next.way_up = self.ways_up.read_data.val();
        self.held.d.next.has_guide = self.guided.val() && !self.own_work.val();
        self.held.d.next.any_work = self.any_work.val();
        self.outlook.next = self.held.q.val();
        self.resting.d.next = self.all_rest.val();
        self.at_rest.next = self.resting.q.val();

        self.stop.next = self.change.val().stop;
        self.stop.next.id = self.here.q.val().id;
        self.ways_up.write_enable.next = self.change.val().descends;
        self.ways_up.write_address.next = (bit_cast::<10, 3>(self.number.q.val()) << 7)
            | bit_cast::<10, 7>(self.child_height.q.val());
        self.ways_up.write_data.next = self.stop.val();

        // A context that carries a value goes before one with somewhere to go, and the lower number
        // before the higher. None takes two turns in a row.
        self.next_number.next = self.nobody.val();
        for c in 0..CONTEXTS {
            self.other.next = self.places[c].whereabouts.val();
            if (self.next_number.val() == self.nobody.val())
                && !self.chosen.q.val().get_bit(c)
                && self.other.val().carrying
            {
                self.next_number.next = c.to_bits();
            }
        }
        for c in 0..CONTEXTS {
            self.other.next = self.places[c].whereabouts.val();
            if (self.next_number.val() == self.nobody.val())
                && !self.chosen.q.val().get_bit(c)
                && !self.other.val().waiting
                && (self.places[c].evicted.val() || self.any_work.val())
            {
                self.next_number.next = c.to_bits();
            }
        }
        self.neediest.d.next = self.next_number.val();
        self.next_number.next = self.due.val();
        if self.due.val() == self.nobody.val() {
            self.next_number.next = self.neediest.q.val();
        }
        if self.cycle.val() == 3 {
            self.number.d.next = self.next_number.val();
            self.chosen.d.next = bits::<CONTEXTS>(1) << self.next_number.val();
        }
    }
}
