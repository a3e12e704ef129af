//! What each point of one bank has on its four lines.

use super::drafts::Drafts;
use super::words::{Pair, Plane, Update};
use crate::accelerator::words::Beat;
use crate::memory::BlockRam;
use crate::prelude::*;

/// Joins a line's news of a point with what its other three lines said before.
///
/// A stone's point keeps its planes, which are right again when the stone is lifted. A wipe
/// overwrites all four planes of every point that it touches, so that none stays unset.
#[derive(LogicBlock, Default)]
pub struct Planes {
    pub clock: Signal<In, Clock>,
    /// A slot before `beat`.
    pub keeper: Signal<In, Beat>,
    pub beat: Signal<In, Beat>,
    pub update: Signal<In, Update>,
    /// Each colour's four patterns, a cycle later.
    pub black: Signal<Out, Bits<16>>,
    pub white: Signal<Out, Bits<16>>,
    /// Two cycles later.
    pub vicinity: Signal<In, Bits<10>>,
    /// The sum of its four vicinities with black to move and with white, four cycles later.
    pub bonuses: [Signal<Out, Bits<7>>; 2],
    /// By context and address: the row and the rising line, and the column and the falling one.
    stored: [BlockRam<Pair, 8>; 2],
    drafts: Drafts<Pair>,
    beats: [DFF<Beat>; 2],
    updates: [DFF<Update>; 2],
    merged: [DFF<Plane>; 4],
    whole: [DFF<Plane>; 4],
    sums: [DFF<Bits<7>>; 2],
    planes: [Signal<Local, Plane>; 4],
    pair: Signal<Local, Pair>,
    plane: Signal<Local, Plane>,
    nibbles: [Signal<Local, Bits<16>>; 2],
    partial: [Signal<Local, Bits<7>>; 2],
}

impl Logic for Planes {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, drafts);
        self.drafts.keeper.next = self.keeper.val();
        for half in 0..2 {
            self.stored[half].clock.next = self.clock.val();
            self.stored[half].write_enable.next =
                self.drafts.stores.val() && ((self.keeper.val().line >> 1).index() == half);
            self.stored[half].write_address.next = (bit_cast::<8, 3>(self.keeper.val().context)
                << 5)
                | bit_cast::<8, 5>(self.drafts.kept_address.val());
            self.stored[half].write_data.next = self.drafts.kept.val();
            self.stored[half].read_address.next = (bit_cast::<8, 3>(self.beat.val().context) << 5)
                | bit_cast::<8, 5>(self.update.val().address);
            self.pair.next = self.stored[half].read_data.val();
            self.planes[2 * half].next = self.pair.val().straight;
            self.planes[2 * half + 1].next = self.pair.val().diagonal;
            self.beats[half].clock.next = self.clock.val();
            self.updates[half].clock.next = self.clock.val();
            self.sums[half].clock.next = self.clock.val();
            self.nibbles[half].next = 0.into();
            self.partial[half].next = 0.into();
        }
        self.beats[0].d.next = self.beat.val();
        self.beats[1].d.next = self.beats[0].q.val();
        self.updates[0].d.next = self.update.val();
        self.updates[1].d.next = self.updates[0].q.val();

        for line in 0..4 {
            self.plane.next = self.planes[line].val();
            if (self.beats[0].q.val().line.index() == line) || self.beats[0].q.val().wipes {
                self.plane.next.black = self.updates[0].q.val().black;
                self.plane.next.white = self.updates[0].q.val().white;
            }
            self.nibbles[0].next =
                (self.nibbles[0].val() << 4) | bit_cast::<16, 4>(self.plane.val().black);
            self.nibbles[1].next =
                (self.nibbles[1].val() << 4) | bit_cast::<16, 4>(self.plane.val().white);
            self.merged[line].clock.next = self.clock.val();
            self.merged[line].d.next = self.plane.val();
        }
        self.black.next = self.nibbles[0].val();
        self.white.next = self.nibbles[1].val();

        for line in 0..4 {
            self.plane.next = self.merged[line].q.val();
            if (self.beats[1].q.val().line.index() == line) || self.beats[1].q.val().wipes {
                self.plane.next.black_bonus = self.vicinity.val().get_bits::<5>(0);
                self.plane.next.white_bonus = self.vicinity.val().get_bits::<5>(5);
            }
            self.whole[line].clock.next = self.clock.val();
            self.planes[line].next = self.plane.val();
            self.whole[line].d.next = self.plane.val();
            self.plane.next = self.whole[line].q.val();
            self.partial[0].next =
                self.partial[0].val() + bit_cast::<7, 5>(self.plane.val().black_bonus);
            self.partial[1].next =
                self.partial[1].val() + bit_cast::<7, 5>(self.plane.val().white_bonus);
        }
        self.drafts.beat.next = self.beats[1].q.val();
        self.drafts.address.next = self.updates[1].q.val().address;
        self.drafts.changes.next = self.updates[1].q.val().vacant || self.beats[1].q.val().wipes;
        self.drafts.draft.next.straight = self.planes[0].val();
        self.drafts.draft.next.diagonal = self.planes[1].val();
        if self.beats[1].q.val().line >= 2 {
            self.drafts.draft.next.straight = self.planes[2].val();
            self.drafts.draft.next.diagonal = self.planes[3].val();
        }
        for colour in 0..2 {
            self.sums[colour].d.next = self.partial[colour].val();
            self.bonuses[colour].next = self.sums[colour].q.val();
        }
    }
}
