//! The scorer: it holds every context's position, and updates each point's patterns, move scores
//! and contribution to the NNUE accumulators incrementally, as stones are played and taken back.

mod accumulator;
mod accumulators;
mod bank;
mod classifier;
mod contribution_memory;
mod feature_transformer;
mod lines;
mod pattern_memory;
mod point_mux;
mod shape_encoder;
mod types;
mod vicinities;
mod write_buffer;

use std::array::from_fn;

use crate::accelerator::prelude::*;
use accumulators::Accumulators;
use bank::{Bank, StageTags};
use classifier::Classifier;
use lines::Lines;
use point_mux::{CROSSING_W, Centre, Offset};
use types::Patterns;
use vicinities::{PAIR_POINTS_W, VICINITY_PAIR_W, Vicinities};

const _: () = assert!(ROUTE == CLASSIFY + 1, "the banks take their tag from the classifiers'");
const _: () = assert!(ROUTE == SLOT_CYCLES, "patterns commit in a command's first cycle");

/// Takes one line of a command a cycle. It has no reset: a sweep of commands over the whole board
/// clears it.
#[derive(LogicBlock, Default)]
pub struct Scorer {
    pub clock: Signal<In, Clock>,
    /// They change only while the board is being cleared.
    pub rules: Signal<In, Rules>,
    /// A word of weights or margins, for the table whose flag is set.
    pub table_write: Signal<In, TableWrite>,
    /// Held for a slot of four cycles.
    pub command: Signal<In, Command>,
    /// The tag of this cycle's line.
    pub tag: Signal<In, LineTag>,
    /// Its line and its context, a cycle earlier.
    pub next_tag: Signal<In, LineTag>,
    /// To the selector: each bank's new point score, and its tag, in cycle [`TERMS`].
    pub speculative: [Signal<Out, ScoreWrite>; BANKS],
    /// The tag that goes with `speculative`.
    pub terms_tag: Signal<Out, LineTag>,
    /// The previous command's point scores, as this one commits them.
    pub committed: [Signal<Out, ScoreWrite>; BANKS],
    /// The tag that goes with `sums` and `values`.
    pub sums_tag: Signal<Out, LineTag>,
    /// The NNUE accumulator's channels.
    pub sums: [Signal<Out, Bits<SUM_W>>; 16],
    /// Each colour's sum of pattern values.
    pub values: [Signal<Out, Bits<VALUE_SUM_W>>; 2],
    /// The threats of the side to move, a cycle after `sums`.
    pub own: Signal<Out, Threats>,
    /// Its opponent's.
    pub foe: Signal<Out, Threats>,
    held_rules: DFF<Rules>,
    lines: Lines,
    /// By spot.
    centres: Part<LogicRom<Centre, SPOT_W>>,
    locating: Delay<Centre, LOCATE>,
    offsets: [LogicRom<Offset, CROSSING_W>; BANKS],
    classifiers: [Classifier; 2],
    patterns: DFF<Patterns>,
    vicinities: [Vicinities; LINE_POINTS.div_ceil(2)],
    banks: [Bank; BANKS],
    accumulators: Accumulators,
    classifying: Delay<LineTag, CLASSIFY>,
    routing: Delay<LineTag, { ROUTE - CLASSIFY }>,
    commit_delay: Delay<LineTag, { READ_OLD - SLOT_CYCLES - 1 }>,
    read_old_delay: Delay<LineTag, { READ_OLD - ROUTE - 1 }>,
    terms_delay: Delay<LineTag, { TERMS - READ_OLD + 1 }>,
    crossing: Signal<Local, Bits<CROSSING_W>>,
    vacant: Signal<Local, Bits<POINTS_W>>,
    of_pair: Signal<Local, Bits<VICINITY_PAIR_W>>,
    weights: Signal<Local, Bits<VICINITIES_W>>,
    tags: Signal<Local, StageTags>,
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
            offsets: from_fn(point_mux::offsets),
            banks: from_fn(|_| Bank::new()),
            ..Self::default()
        }
    }
}

impl Logic for Scorer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_rules, lines, locating, patterns, accumulators);
        clock!(self, clock, classifying, routing, commit_delay, read_old_delay, terms_delay);
        self.classifying.early.next = self.tag.val();
        self.routing.early.next = self.classifying.late.val();
        self.commit_delay.early.next = self.tag.val();
        self.read_old_delay.early.next = self.routing.late.val();
        self.terms_delay.early.next = self.read_old_delay.late.val();
        self.tags.next.commits = self.tag.val().commits;
        self.tags.next.pattern_commit = self.next_tag.val();
        self.tags.next.route = self.classifying.late.val();
        self.tags.next.contribution_commit = self.commit_delay.late.val();
        self.tags.next.read_old = self.read_old_delay.late.val();
        self.terms_tag.next = self.terms_delay.late.val();

        connect!(self => lines: command, tag, next_tag);
        self.centres.address.next = self.command.val().spot;
        self.locating.early.next = self.centres.data.val();
        self.locating.early.next.line = self.tag.val().line;

        // Classify the line for both colours.
        self.classifiers[0].open.next = self.lines.black.val();
        self.classifiers[0].open_to_foe.next = self.lines.white.val();
        self.classifiers[1].open.next = self.lines.white.val();
        self.classifiers[1].open_to_foe.next = self.lines.black.val();
        self.held_rules.d.next = self.rules.val();
        for c in 0..2 {
            self.classifiers[c].has_fouls.next = self.held_rules.q.val().renju && (c == 0);
            self.classifiers[c].exact.next =
                self.held_rules.q.val().exact || (self.held_rules.q.val().renju && (c == 0));
        }
        self.vacant.next = self.lines.black.val().get_bits::<POINTS_W>(self.middle.val().index())
            & self.lines.white.val().get_bits::<POINTS_W>(self.middle.val().index());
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

        // Look up each point's vicinity.
        self.weights.next = 0.into();
        for p in 0..LINE_POINTS.div_ceil(2) {
            connect!(self => vicinities[p]: clock, table_write);
            self.vicinities[p].black.next =
                self.lines.black.val().get_bits::<PAIR_POINTS_W>(2 * p + 2);
            self.vicinities[p].white.next =
                self.lines.white.val().get_bits::<PAIR_POINTS_W>(2 * p + 2);
            self.vicinities[p].diagonal.next = (self.routing.late.val().line & 1).any();
            self.of_pair.next = self.vicinities[p].weights.val();
            self.weights.next = (self.weights.val() >> 20)
                | (bit_cast::<VICINITIES_W, _>(self.of_pair.val()) << 100);
        }

        // Hand each bank its point.
        self.crossing.next = (bit_cast::<CROSSING_W, _>(self.locating.late.val().line) << 4)
            | bit_cast::<CROSSING_W, _>(self.locating.late.val().bank);
        self.accumulators.tag.next = self.terms_delay.late.val();
        self.banks[0].table_write.next = self.table_write.val();
        self.banks[0].renju.next = self.held_rules.q.val().renju;
        for b in 1..BANKS {
            self.banks[b].renju.next = self.banks[b - 1].passed_renju.val();
            self.banks[b].table_write.next = self.banks[b - 1].passed_table_write.val();
        }
        for b in 0..BANKS {
            connect!(self => banks[b]: clock, tags);
            self.banks[b].centre.next = self.locating.late.val();
            self.offsets[b].address.next = self.crossing.val();
            self.banks[b].offset.next = self.offsets[b].data.val();
            self.banks[b].patterns.next = self.patterns.q.val();
            self.banks[b].vicinities.next = self.weights.val();
            self.speculative[b].next = self.banks[b].speculative.val();
            self.committed[b].next = self.banks[b].committed.val();
            self.accumulators.added[b].next = self.banks[b].added.val();
            self.accumulators.removed[b].next = self.banks[b].removed.val();
        }
        self.sums_tag.next = self.accumulators.sums_tag.val();
        for l in 0..16 {
            self.sums[l].next = self.accumulators.sums[l].val();
        }
        for c in 0..2 {
            self.values[c].next = self.accumulators.values[c].val();
        }
        connect!(accumulators => self: own, foe);
    }
}
