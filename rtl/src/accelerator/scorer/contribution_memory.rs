//! The contribution memory: what each point of one bank last added to the accumulators, so that it
//! can be subtracted when the point changes.

use super::types::{Contribution, PointUpdate, Terms, Transformed};
use super::write_buffer::WriteBuffer;
use crate::accelerator::prelude::*;

/// A [`Contribution`] as a [`Terms`]. Combinational.
#[derive(LogicBlock, Default)]
struct Unpacker {
    contribution: Signal<In, Contribution>,
    terms: Signal<Out, Terms>,
    forces: [Signal<Local, Force>; 2],
    forks: [Signal<Local, Bit>; 2],
    flags: Signal<Local, Bits<THREAT_FLAGS_W>>,
    five: Shift<{ Terms::FIVE }>,
    open_four: Shift<{ Terms::OPEN_FOUR }>,
    four: Shift<{ Terms::FOUR }>,
    four_three: Shift<{ Terms::FOUR_THREE }>,
    double_three: Shift<{ Terms::DOUBLE_THREE }>,
}

impl Logic for Unpacker {
    #[hdl_gen]
    fn update(&mut self) {
        self.forces[0].next = self.contribution.val().black_force;
        self.forces[1].next = self.contribution.val().white_force;
        self.forks[0].next = self.contribution.val().black_fork;
        self.forks[1].next = self.contribution.val().white_fork;
        self.flags.next = 0.into();
        for c in 0..2 {
            self.flags.next = self
                .flags
                .val()
                .replace_bit(5 * c + self.five.val().index(), self.forces[c].val() == Force::Five);
            self.flags.next = self.flags.val().replace_bit(
                5 * c + self.open_four.val().index(),
                self.forces[c].val() == Force::OpenFour,
            );
            self.flags.next = self
                .flags
                .val()
                .replace_bit(5 * c + self.four.val().index(), self.forces[c].val() != Force::Quiet);
            self.flags.next = self.flags.val().replace_bit(
                5 * c + self.four_three.val().index(),
                self.forks[c].val() && (self.forces[c].val() == Force::Four),
            );
            self.flags.next = self.flags.val().replace_bit(
                5 * c + self.double_three.val().index(),
                self.forks[c].val() && (self.forces[c].val() == Force::Quiet),
            );
        }
        self.terms.next.channels = self.contribution.val().channels;
        self.terms.next.values = bit_cast::<VALUES_W, _>(self.contribution.val().black_value)
            | (bit_cast::<VALUES_W, _>(self.contribution.val().white_value) << 11);
        self.terms.next.threats = self.flags.val();
    }
}

/// Gives a point's old and new terms, two cycles after its update.
#[derive(LogicBlock, Default)]
pub struct ContributionMemory {
    pub clock: Signal<In, Clock>,
    /// A slot before `tag`, and a cycle before that.
    pub commit_tag: Signal<In, LineTag>,
    pub next_commit_tag: Signal<In, LineTag>,
    /// The point score that `commit_tag` commits, in the same cycle.
    pub committed: Signal<Out, ScoreWrite>,
    /// The point, in cycle 0.
    pub tag: Signal<In, LineTag>,
    pub update: Signal<In, PointUpdate>,
    /// Its new contribution, in cycle 1.
    pub transformed: Signal<In, Transformed>,
    /// In cycle 2: its new terms, its old ones, and its new move scores.
    pub added: Signal<Out, Terms>,
    /// Every bit is inverted, so that adding it subtracts.
    pub removed: Signal<Out, Terms>,
    pub speculative: Signal<Out, ScoreWrite>,
    /// By context and address.
    stored: BlockRam<Contribution, POINT_ADDRESS_W>,
    write_buffer: WriteBuffer<Transformed>,
    tags: [DFF<LineTag>; 2],
    updates: [DFF<PointUpdate>; 2],
    /// All zeros if the point is not counted.
    fresh: DFF<Transformed>,
    stale: DFF<Terms>,
    unpackers: [Unpacker; 2],
    nothing: Zero<Transformed>,
    no_contribution: Zero<Contribution>,
}

impl Logic for ContributionMemory {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stored, write_buffer, fresh, stale);
        connect!(self => write_buffer: commit_tag, next_commit_tag);
        self.stored.write_enable.next = self.write_buffer.stores.val();
        self.stored.write_address.next =
            (bit_cast::<POINT_ADDRESS_W, _>(self.commit_tag.val().context) << 5)
                | bit_cast::<POINT_ADDRESS_W, _>(self.write_buffer.committed_address.val());
        self.stored.write_data.next = self.write_buffer.committed.val().contribution;
        self.committed.next.changes = self.write_buffer.stores.val();
        connect!(commit_tag.val() => committed.next: clears, context);
        self.committed.next.address = self.write_buffer.committed_address.val();
        self.committed.next.point_score = self.write_buffer.committed.val().point_score;

        // Cycle 0: read the old contribution.
        self.stored.read_address.next = (bit_cast::<POINT_ADDRESS_W, _>(self.tag.val().context)
            << 5)
            | bit_cast::<POINT_ADDRESS_W, _>(self.update.val().address);
        for stage in 0..2 {
            connect!(self => tags[stage], updates[stage]: clock);
        }
        self.tags[0].d.next = self.tag.val();
        self.tags[1].d.next = self.tags[0].q.val();
        self.updates[0].d.next = self.update.val();
        self.updates[1].d.next = self.updates[0].q.val();

        // Cycle 1: register both, as zeros if the point is not counted.
        self.unpackers[0].contribution.next = self.stored.read_data.val();
        self.fresh.d.next = self.transformed.val();
        if !self.updates[0].q.val().counted {
            self.unpackers[0].contribution.next = self.no_contribution.val();
            self.fresh.d.next = self.nothing.val();
        }
        self.stale.d.next.channels = !self.unpackers[0].terms.val().channels;
        self.stale.d.next.values = !self.unpackers[0].terms.val().values;
        self.stale.d.next.threats = !self.unpackers[0].terms.val().threats;
        self.write_buffer.tag.next = self.tags[0].q.val();
        self.write_buffer.address.next = self.updates[0].q.val().address;
        self.write_buffer.changes.next = self.updates[0].q.val().counted;

        // Cycle 2: give both, and buffer the new one.
        self.unpackers[1].contribution.next = self.fresh.q.val().contribution;
        self.added.next = self.unpackers[1].terms.val();
        self.removed.next = self.stale.q.val();
        self.write_buffer.data.next = self.fresh.q.val();
        self.speculative.next.changes = self.updates[1].q.val().counted;
        connect!(tags[1].q.val() => speculative.next: clears, context);
        self.speculative.next.address = self.updates[1].q.val().address;
        self.speculative.next.point_score = self.fresh.q.val().point_score;
    }
}
