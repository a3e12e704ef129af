//! The pattern memory: the features of each point of one bank, on all four of its lines.

use super::types::{FeaturePair, LineFeatures, PointUpdate};
use super::write_buffer::WriteBuffer;
use crate::accelerator::prelude::*;

/// Merges a point's new features on one line with the stored ones of its other three.
///
/// An occupied point keeps its features, which are right again when the stone is taken back. A
/// clearing command overwrites all four lines of every point that it touches, so that none stays
/// unset.
#[derive(LogicBlock, Default)]
pub struct PatternMemory {
    pub clock: Signal<In, Clock>,
    /// A slot before `tag`, and a cycle before that.
    pub commit_tag: Signal<In, LineTag>,
    pub next_commit_tag: Signal<In, LineTag>,
    /// The context and the point's address, a cycle before `tag`.
    pub next_tag: Signal<In, LineTag>,
    pub next_address: Signal<In, Bits<BANK_ADDRESS_W>>,
    /// The point and its new patterns, in cycle 0.
    pub tag: Signal<In, LineTag>,
    pub update: Signal<In, PointUpdate>,
    /// Each colour's four patterns, in cycle 1.
    pub black: Signal<Out, Bits<POINT_PATTERNS_W>>,
    pub white: Signal<Out, Bits<POINT_PATTERNS_W>>,
    /// The point's new vicinity weight, in cycle 2.
    pub vicinity: Signal<In, Bits<VICINITY_W>>,
    /// The sum of its four vicinity weights with black to move and with white, in cycle 4.
    pub vicinity_sums: [Signal<Out, Bits<VICINITY_SUM_W>>; 2],
    /// By context and address: the row and the rising line, and the column and the falling one.
    stored: [BlockRam<FeaturePair, POINT_ADDRESS_W>; 2],
    write_buffer: WriteBuffer<FeaturePair>,
    /// A command's first line is read as the last line of the one before is committed. If both have
    /// this point, the memory gives the old word, and must be bypassed.
    just_committed: DFF<Bit>,
    committed: DFF<LineFeatures>,
    tags: [DFF<LineTag>; 2],
    updates: [DFF<PointUpdate>; 2],
    merged: [DFF<LineFeatures>; 4],
    late_merged: [DFF<LineFeatures>; 4],
    full: [DFF<LineFeatures>; 4],
    sums: [DFF<Bits<VICINITY_SUM_W>>; 2],
    lines: [Signal<Local, LineFeatures>; 4],
    pair: Signal<Local, FeaturePair>,
    features: Signal<Local, LineFeatures>,
    nibbles: [Signal<Local, Bits<POINT_PATTERNS_W>>; 2],
    partial: [Signal<Local, Bits<VICINITY_SUM_W>>; 2],
}

impl Logic for PatternMemory {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, write_buffer, just_committed, committed);
        connect!(self => write_buffer: commit_tag, next_commit_tag);
        for half in 0..2 {
            connect!(self => stored[half], tags[half], updates[half], sums[half]: clock);
            self.stored[half].write_enable.next = self.write_buffer.stores.val()
                && ((self.commit_tag.val().line >> 1).index() == half);
            self.stored[half].write_address.next =
                (bit_cast::<POINT_ADDRESS_W, _>(self.commit_tag.val().context) << 5)
                    | bit_cast::<POINT_ADDRESS_W, _>(self.write_buffer.committed_address.val());
            self.stored[half].write_data.next = self.write_buffer.committed.val();
            self.stored[half].read_address.next =
                (bit_cast::<POINT_ADDRESS_W, _>(self.next_tag.val().context) << 5)
                    | bit_cast::<POINT_ADDRESS_W, _>(self.next_address.val());
            self.pair.next = self.stored[half].read_data.val();
            self.lines[2 * half].next = self.pair.val().straight;
            self.lines[2 * half + 1].next = self.pair.val().diagonal;
            self.nibbles[half].next = 0.into();
            self.partial[half].next = 0.into();
        }
        self.just_committed.d.next = self.write_buffer.stores.val()
            && (self.commit_tag.val().line == 3)
            && (self.write_buffer.committed_address.val() == self.next_address.val());
        self.committed.d.next = self.write_buffer.committed.val().diagonal;
        if self.just_committed.q.val() {
            self.lines[3].next = self.committed.q.val();
        }
        self.tags[0].d.next = self.tag.val();
        self.tags[1].d.next = self.tags[0].q.val();
        self.updates[0].d.next = self.update.val();
        self.updates[1].d.next = self.updates[0].q.val();

        // Cycle 0: replace this line's patterns. Cycle 1: give them.
        for line in 0..4 {
            self.features.next = self.lines[line].val();
            if (self.tag.val().line.index() == line) || self.tag.val().clears {
                connect!(update.val() => features.next: black, white);
            }
            connect!(self => merged[line], late_merged[line]: clock);
            self.merged[line].d.next = self.features.val();
            self.features.next = self.merged[line].q.val();
            self.late_merged[line].d.next = self.features.val();
            self.nibbles[0].next = (self.nibbles[0].val() << 4)
                | bit_cast::<POINT_PATTERNS_W, _>(self.features.val().black);
            self.nibbles[1].next = (self.nibbles[1].val() << 4)
                | bit_cast::<POINT_PATTERNS_W, _>(self.features.val().white);
        }
        self.black.next = self.nibbles[0].val();
        self.white.next = self.nibbles[1].val();
        self.write_buffer.tag.next = self.tags[0].q.val();
        self.write_buffer.address.next = self.updates[0].q.val().address;
        self.write_buffer.changes.next =
            self.updates[0].q.val().vacant || self.tags[0].q.val().clears;

        // Cycle 2: replace its vicinity weight, and buffer the pair. Cycle 3: add the four weights.
        for line in 0..4 {
            self.features.next = self.late_merged[line].q.val();
            if (self.tags[1].q.val().line.index() == line) || self.tags[1].q.val().clears {
                self.features.next.black_vicinity =
                    self.vicinity.val().get_bits::<POLICY_WEIGHT_W>(0);
                self.features.next.white_vicinity =
                    self.vicinity.val().get_bits::<POLICY_WEIGHT_W>(5);
            }
            self.full[line].clock.next = self.clock.val();
            self.lines[line].next = self.features.val();
            self.full[line].d.next = self.features.val();
            self.features.next = self.full[line].q.val();
            self.partial[0].next = self.partial[0].val()
                + bit_cast::<VICINITY_SUM_W, _>(self.features.val().black_vicinity);
            self.partial[1].next = self.partial[1].val()
                + bit_cast::<VICINITY_SUM_W, _>(self.features.val().white_vicinity);
        }
        self.write_buffer.data.next.straight = self.lines[0].val();
        self.write_buffer.data.next.diagonal = self.lines[1].val();
        if self.tags[1].q.val().line >= 2 {
            self.write_buffer.data.next.straight = self.lines[2].val();
            self.write_buffer.data.next.diagonal = self.lines[3].val();
        }
        for colour in 0..2 {
            self.sums[colour].d.next = self.partial[colour].val();
            self.vicinity_sums[colour].next = self.sums[colour].q.val();
        }
    }
}
