//! What each point of one bank adds to the sums, so that it can be taken off when the point changes.

use super::drafts::Drafts;
use super::words::{Share, Tally, Update, Weighed};
use crate::accelerator::words::{Beat, Force, Grading};
use crate::constant::{Shift, Zero};
use crate::memory::BlockRam;
use crate::prelude::*;

/// A [`Tally`] as a [`Share`]. Combinational.
#[derive(LogicBlock, Default)]
struct Spread {
    tally: Signal<In, Tally>,
    share: Signal<Out, Share>,
    forces: [Signal<Local, Force>; 2],
    forks: [Signal<Local, Bit>; 2],
    flags: Signal<Local, Bits<10>>,
    five: Shift<{ Share::FIVE }>,
    open_four: Shift<{ Share::OPEN_FOUR }>,
    four: Shift<{ Share::FOUR }>,
    four_three: Shift<{ Share::FOUR_THREE }>,
    double_three: Shift<{ Share::DOUBLE_THREE }>,
}

impl Logic for Spread {
    #[hdl_gen]
    fn update(&mut self) {
        self.forces[0].next = self.tally.val().black_force;
        self.forces[1].next = self.tally.val().white_force;
        self.forks[0].next = self.tally.val().black_fork;
        self.forks[1].next = self.tally.val().white_fork;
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
        self.share.next.lanes = self.tally.val().lanes;
        self.share.next.values = bit_cast::<22, 11>(self.tally.val().black_value)
            | (bit_cast::<22, 11>(self.tally.val().white_value) << 11);
        self.share.next.threats = self.flags.val();
    }
}

/// Gives a point's old and new share, two cycles after its update.
#[derive(LogicBlock, Default)]
pub struct Tallies {
    pub clock: Signal<In, Clock>,
    /// A slot before `beat`.
    pub keeper: Signal<In, Beat>,
    /// The grade that it stores, in the same cycle.
    pub kept: Signal<Out, Grading>,
    pub beat: Signal<In, Beat>,
    pub update: Signal<In, Update>,
    /// A cycle later.
    pub weighed: Signal<In, Weighed>,
    pub gained: Signal<Out, Share>,
    /// With every bit inverted, so that adding it subtracts.
    pub lost: Signal<Out, Share>,
    pub drafted: Signal<Out, Grading>,
    /// By context and address.
    stored: BlockRam<Tally, 8>,
    drafts: Drafts<Weighed>,
    beats: [DFF<Beat>; 2],
    updates: [DFF<Update>; 2],
    /// All zeros if the point is not counted.
    fresh: DFF<Weighed>,
    stale: DFF<Share>,
    spreads: [Spread; 2],
    nothing: Zero<Weighed>,
    no_tally: Zero<Tally>,
}

impl Logic for Tallies {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stored, drafts, fresh, stale);
        self.drafts.keeper.next = self.keeper.val();
        self.stored.write_enable.next = self.drafts.stores.val();
        self.stored.write_address.next = (bit_cast::<8, 3>(self.keeper.val().context) << 5)
            | bit_cast::<8, 5>(self.drafts.kept_address.val());
        self.stored.write_data.next = self.drafts.kept.val().tally;
        self.kept.next.changes = self.drafts.stores.val();
        self.kept.next.wipes = self.keeper.val().wipes;
        self.kept.next.context = self.keeper.val().context;
        self.kept.next.address = self.drafts.kept_address.val();
        self.kept.next.grade = self.drafts.kept.val().grade;

        self.stored.read_address.next = (bit_cast::<8, 3>(self.beat.val().context) << 5)
            | bit_cast::<8, 5>(self.update.val().address);
        for stage in 0..2 {
            self.beats[stage].clock.next = self.clock.val();
            self.updates[stage].clock.next = self.clock.val();
        }
        self.beats[0].d.next = self.beat.val();
        self.beats[1].d.next = self.beats[0].q.val();
        self.updates[0].d.next = self.update.val();
        self.updates[1].d.next = self.updates[0].q.val();

        self.spreads[0].tally.next = self.stored.read_data.val();
        self.fresh.d.next = self.weighed.val();
        if !self.updates[0].q.val().counted {
            self.spreads[0].tally.next = self.no_tally.val();
            self.fresh.d.next = self.nothing.val();
        }
        self.stale.d.next.lanes = !self.spreads[0].share.val().lanes;
        self.stale.d.next.values = !self.spreads[0].share.val().values;
        self.stale.d.next.threats = !self.spreads[0].share.val().threats;

        self.spreads[1].tally.next = self.fresh.q.val().tally;
        self.gained.next = self.spreads[1].share.val();
        self.lost.next = self.stale.q.val();
        self.drafts.beat.next = self.beats[1].q.val();
        self.drafts.address.next = self.updates[1].q.val().address;
        self.drafts.changes.next = self.updates[1].q.val().counted;
        self.drafts.draft.next = self.fresh.q.val();
        self.drafted.next.changes = self.updates[1].q.val().counted;
        self.drafted.next.wipes = self.beats[1].q.val().wipes;
        self.drafted.next.context = self.beats[1].q.val().context;
        self.drafted.next.address = self.updates[1].q.val().address;
        self.drafted.next.grade = self.fresh.q.val().grade;
    }
}
