//! The scorer: it holds every context's position, and keeps each point's patterns, weights and
//! share of the sums up to date as stones come and go. It takes one line of an order a cycle.

mod bank;
mod classifier;
mod coder;
mod drafts;
mod lines;
mod planes;
mod tallies;
mod tap;
mod total;
mod totals;
mod vicinities;
mod weigher;
mod words;

use std::array::from_fn;

use super::schedule::{BANKS, CLASSIFY, LINE_POINTS, LOCATE, LOOK_BACK, ROUTE, SLOT_CYCLES, TALLY};
use super::words::{Beat, Grading, Load, Order, Threats};
use crate::constant::{Const, Part, part};
use crate::delay::Delay;
use crate::memory::LogicRom;
use crate::prelude::*;
use bank::{Bank, Beats};
use classifier::Classifier;
use lines::Lines;
use tap::{Centre, Offset};
use totals::Totals;
use vicinities::Vicinities;
use words::Patterns;

const _: () = assert!(ROUTE == CLASSIFY + 1, "the banks take their tag from the classifiers'");
const _: () = assert!(ROUTE == SLOT_CYCLES, "the planes are kept from an order's first cycle");

/// It has no reset: a sweep of orders over the whole board clears it.
#[derive(LogicBlock, Default)]
pub struct Scorer {
    pub clock: Signal<In, Clock>,
    /// Six in a row do not win.
    pub exact: Signal<In, Bit>,
    pub load: Signal<In, Load>,
    pub order: Signal<In, Order>,
    /// The order's line of this cycle.
    pub beat: Signal<In, Beat>,
    /// Each bank's new grade and its tag, in cycle [`TALLY`].
    pub drafted: [Signal<Out, Grading>; BANKS],
    pub tally_beat: Signal<Out, Beat>,
    /// The grades that the order keeps of the one before.
    pub kept: [Signal<Out, Grading>; BANKS],
    /// These five are the [`Totals`]'.
    pub pool_beat: Signal<Out, Beat>,
    pub pool: [Signal<Out, Bits<13>>; 16],
    pub values: [Signal<Out, Bits<19>>; 2],
    pub own: Signal<Out, Threats>,
    pub foe: Signal<Out, Threats>,
    held_exact: DFF<Bit>,
    lines: Lines,
    /// By spot.
    centres: Part<LogicRom<Centre, 8>>,
    locating: Delay<Centre, LOCATE>,
    offsets: [LogicRom<Offset, 6>; BANKS],
    classifiers: [Classifier; 2],
    patterns: DFF<Patterns>,
    vicinities: [Vicinities; LINE_POINTS.div_ceil(2)],
    banks: [Bank; BANKS],
    totals: Totals,
    classifying: Delay<Beat, CLASSIFY>,
    routing: Delay<Beat, { ROUTE - CLASSIFY }>,
    keeping: Delay<Beat, { LOOK_BACK - SLOT_CYCLES - 1 }>,
    looking_back: Delay<Beat, { LOOK_BACK - ROUTE - 1 }>,
    tallying: Delay<Beat, { TALLY - LOOK_BACK + 1 }>,
    crossing: Signal<Local, Bits<6>>,
    vacant: Signal<Local, Bits<11>>,
    of_pair: Signal<Local, Bits<20>>,
    weights: Signal<Local, Bits<120>>,
    beats: Signal<Local, Beats>,
    middle: Const<4, { LINE_POINTS as u64 / 2 }>,
}

impl Scorer {
    pub fn new() -> Self {
        let centre = |spot: usize| Centre {
            bank: (spot % BANKS).to_bits(),
            address: (spot / BANKS).to_bits(),
            line: 0.into(),
        };
        Self {
            centres: part(LogicRom::new((0..256).map(centre))),
            vicinities: from_fn(|_| Vicinities::new()),
            offsets: from_fn(tap::offsets),
            banks: from_fn(|_| Bank::new()),
            ..Self::default()
        }
    }
}

impl Logic for Scorer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_exact, lines, locating, patterns, totals);
        clock!(self, clock, classifying, routing, keeping, looking_back, tallying);
        self.classifying.early.next = self.beat.val();
        self.routing.early.next = self.classifying.late.val();
        self.keeping.early.next = self.beat.val();
        self.looking_back.early.next = self.routing.late.val();
        self.tallying.early.next = self.looking_back.late.val();
        self.beats.next.planes_slot = self.beat.val();
        self.beats.next.route = self.classifying.late.val();
        self.beats.next.tallies_slot = self.keeping.late.val();
        self.beats.next.look_back = self.looking_back.late.val();
        self.tally_beat.next = self.tallying.late.val();

        self.lines.order.next = self.order.val();
        self.lines.beat.next = self.beat.val();
        self.centres.address.next = self.order.val().spot;
        self.locating.early.next = self.centres.data.val();
        self.locating.early.next.line = self.beat.val().line;

        self.classifiers[0].open.next = self.lines.black.val();
        self.classifiers[0].open_to_foe.next = self.lines.white.val();
        self.classifiers[1].open.next = self.lines.white.val();
        self.classifiers[1].open_to_foe.next = self.lines.black.val();
        self.held_exact.d.next = self.exact.val();
        for c in 0..2 {
            self.classifiers[c].exact.next = self.held_exact.q.val();
        }
        self.vacant.next = self.lines.black.val().get_bits::<11>(self.middle.val().index())
            & self.lines.white.val().get_bits::<11>(self.middle.val().index());
        self.patterns.d.next.black = self.classifiers[0].patterns.val();
        self.patterns.d.next.white = self.classifiers[1].patterns.val();
        self.patterns.d.next.vacant = 0.into();
        self.patterns.d.next.counted = 0.into();
        if self.classifying.late.val().moves {
            self.patterns.d.next.vacant = self.vacant.val();
            self.patterns.d.next.counted = self
                .vacant
                .val()
                .replace_bit(self.middle.val().index(), self.classifying.late.val().line == 0);
        }

        self.weights.next = 0.into();
        for p in 0..LINE_POINTS.div_ceil(2) {
            self.vicinities[p].clock.next = self.clock.val();
            self.vicinities[p].load.next = self.load.val();
            self.vicinities[p].black.next = self.lines.black.val().get_bits::<8>(2 * p + 2);
            self.vicinities[p].white.next = self.lines.white.val().get_bits::<8>(2 * p + 2);
            self.vicinities[p].diagonal.next = (self.routing.late.val().line & 1).any();
            self.of_pair.next = self.vicinities[p].weights.val();
            self.weights.next =
                (self.weights.val() >> 20) | (bit_cast::<120, 20>(self.of_pair.val()) << 100);
        }

        self.crossing.next = (bit_cast::<6, 2>(self.locating.late.val().line) << 4)
            | bit_cast::<6, 4>(self.locating.late.val().bank);
        self.totals.beat.next = self.tallying.late.val();
        self.banks[0].load.next = self.load.val();
        for b in 1..BANKS {
            self.banks[b].load.next = self.banks[b - 1].passed_load.val();
        }
        for b in 0..BANKS {
            self.banks[b].clock.next = self.clock.val();
            self.banks[b].beats.next = self.beats.val();
            self.banks[b].centre.next = self.locating.late.val();
            self.offsets[b].address.next = self.crossing.val();
            self.banks[b].offset.next = self.offsets[b].data.val();
            self.banks[b].patterns.next = self.patterns.q.val();
            self.banks[b].vicinities.next = self.weights.val();
            self.drafted[b].next = self.banks[b].drafted.val();
            self.kept[b].next = self.banks[b].kept.val();
            self.totals.gained[b].next = self.banks[b].gained.val();
            self.totals.lost[b].next = self.banks[b].lost.val();
        }
        self.pool_beat.next = self.totals.pool_beat.val();
        for l in 0..16 {
            self.pool[l].next = self.totals.pool[l].val();
        }
        for c in 0..2 {
            self.values[c].next = self.totals.values[c].val();
        }
        self.own.next = self.totals.own.val();
        self.foe.next = self.totals.foe.val();
    }
}
