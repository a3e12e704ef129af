//! The move selector: it finds the best-scoring point that passes a filter.
//!
//! It makes two selections for every command, since the evaluation does not yet say which will be
//! needed: the mover's *next* move in the position before the command, and the other side's *first*
//! move in the position after it. Each scans a quarter of the board a cycle.

mod bank_row;
mod comparator_tree;
mod filter_stage;
mod max_of_four;
mod score_bank;
mod types;

use std::array::from_fn;

use crate::accelerator::prelude::*;
use comparator_tree::{ComparatorTree, TREE_LATENCY};
use max_of_four::MaxOfFour;
use score_bank::ScoreBank;
use types::{BankAddress, Candidate, FilterControl, MarkedPoints};

/// Cycles from the reading of a quarter to its candidates.
const FILTER_LATENCY: usize = 2;
const _: () = assert!(RESULTS - THREATS == FILTER_LATENCY + TREE_LATENCY + SLOT_CYCLES + 1);

/// The parameters of the two selections.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct SelectRequest {
    /// The next move passes this filter, ranks below this score and spot, and is not `skip`.
    pub filter: MoveFilter,
    pub after_score: Bits<MOVE_SCORE_W>,
    pub after_spot: Bits<SPOT_W>,
    pub skip: Bits<SPOT_W>,
    /// The first move is a block, or else a four if this is set, or else what the threats ask for.
    pub only_fours: Bit,
    /// Unless it is a block or a four, it is not `skip` either.
    pub first_skips: Bit,
    /// A point to test for being vacant.
    pub hash_move: Bits<SPOT_W>,
    /// The position after the command may get a VCF search.
    pub lists_fours: Bit,
}

/// Whose fours the selector is showing, and of which quarter.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FoursTag {
    pub valid: Bit,
    pub context: Bits<CONTEXT_W>,
    pub quarter: Bits<CYCLE_W>,
}

/// Their results.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Selection {
    pub next_move: Move,
    pub first: Move,
    pub has_first: Bit,
    /// In the position before the command.
    pub hash_move_is_vacant: Bit,
}

/// Starts in cycle [`THREATS`], and holds its selection for a slot from cycle [`RESULTS`].
#[derive(LogicBlock, Default)]
pub struct Selector {
    pub clock: Signal<In, Clock>,
    /// High in the last of a slot's four cycles.
    pub slot_ends: Signal<In, Bit>,
    /// In the slot before the threats.
    pub request: Signal<In, SelectRequest>,
    /// From the scorer, by bank: the previous command's point scores, as this one commits them.
    pub committed: [Signal<In, ScoreWrite>; BANKS],
    /// This command's new point scores.
    pub speculative: [Signal<In, ScoreWrite>; BANKS],
    /// The tag that goes with `speculative`.
    pub terms_tag: Signal<In, LineTag>,
    /// The tag of the scorer's sums, which come a cycle before the threats.
    pub sums_tag: Signal<In, LineTag>,
    /// The threats of the side that is not to move.
    pub foe: Signal<In, Threats>,
    /// The mover's next move and the other side's first.
    pub selection: Signal<Out, Selection>,
    /// For the VCF pipeline, by bank and row: where the other side makes a four in the position before
    /// the command, whose stone can only have spoilt some. A quarter comes in each cycle.
    pub fours: [Signal<Out, Bits<BANK_ROWS>>; BANKS],
    /// The tag that goes with `fours`.
    pub fours_tag: Signal<Out, FoursTag>,
    /// By spot, for each marked point.
    bank_addresses: [Part<LogicRom<BankAddress, SPOT_W>>; 3],
    marked: SlotDelay<MarkedPoints, 1>,
    held_request: SlotDelay<SelectRequest, 1>,
    tag: DFF<LineTag>,
    filter_control: Signal<Local, FilterControl>,
    score_banks: [ScoreBank; BANKS],
    filtered: Delay<LineTag, FILTER_LATENCY>,
    lists_fours: Delay<Bit, FILTER_LATENCY>,
    next_tree: ComparatorTree,
    first_tree: ComparatorTree,
    /// The best of the points that the command changed: three blocks among the banks, and one among
    /// their winners.
    fresh_maxima: [MaxOfFour<1>; 4],
    best_fresh: Delay<Candidate, { TREE_LATENCY - 2 }>,
    /// The hash move's point was vacant in a quarter so far. It is complete a cycle after the last
    /// is filtered.
    any_hash_move: DFF<Bit>,
    hash_move_seen: DFF<Bit>,
    late_hash_move: Delay<Bit, { TREE_LATENCY + 1 }>,
    fresh: [Signal<Local, Candidate>; 16],
    is_hash_move: Signal<Local, Bit>,
    none: Zero<Candidate>,
}

impl Selector {
    pub fn new() -> Self {
        let bank_address = |spot: usize| BankAddress {
            bank: (spot % BANKS).to_bits(),
            quarter: (spot / BANKS % SLOT_CYCLES).to_bits(),
            row: (spot / BANKS / SLOT_CYCLES).to_bits(),
        };
        Self {
            bank_addresses: from_fn(|_| part(LogicRom::new((0..256).map(bank_address)))),
            ..Self::default()
        }
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, marked, held_request, tag, filtered, lists_fours);
        clock!(self, clock, next_tree, first_tree, best_fresh, any_hash_move, late_hash_move);
        dff_setup!(self, clock, hash_move_seen);
        self.bank_addresses[0].address.next = self.request.val().after_spot;
        self.bank_addresses[1].address.next = self.request.val().skip;
        self.bank_addresses[2].address.next = self.request.val().hash_move;
        connect!(self => marked, held_request: slot_ends);
        self.marked.early.next.after = self.bank_addresses[0].data.val();
        self.marked.early.next.skip = self.bank_addresses[1].data.val();
        self.marked.early.next.hash_move = self.bank_addresses[2].data.val();
        self.held_request.early.next = self.request.val();
        self.tag.d.next = self.sums_tag.val();

        // The first move's filter follows from the threats.
        self.filter_control.next.next_filter = self.held_request.late.val().filter;
        self.filter_control.next.after_score = self.held_request.late.val().after_score;
        self.filter_control.next.first_skips = self.held_request.late.val().first_skips
            && !self.foe.val().five
            && !self.held_request.late.val().only_fours;
        if self.foe.val().five {
            self.filter_control.next.first_filter = MoveFilter::Blocks;
        } else if self.held_request.late.val().only_fours {
            self.filter_control.next.first_filter = MoveFilter::LinkedFours;
        } else if self.foe.val().open_four {
            self.filter_control.next.first_filter = MoveFilter::Defences;
        } else {
            self.filter_control.next.first_filter = MoveFilter::All;
        }

        // Scan the banks.
        self.is_hash_move.next = self.any_hash_move.q.val() && (self.tag.q.val().line != 1);
        self.fresh[11].next = self.none.val();
        for b in 0..BANKS {
            connect!(self => score_banks[b]: clock, terms_tag, sums_tag);
            self.score_banks[b].bank.next = b.to_bits();
            self.score_banks[b].committed.next = self.committed[b].val();
            self.score_banks[b].speculative.next = self.speculative[b].val();
            self.score_banks[b].marked.next = self.marked.late.val();
            self.score_banks[b].next_filter_control.next = self.filter_control.val();
            self.is_hash_move.next =
                self.is_hash_move.val() || self.score_banks[b].hash_move_is_vacant.val();
            self.next_tree.scores[b].next = self.score_banks[b].next_scores.val();
            self.next_tree.fours[b].next = self.score_banks[b].next_fours.val();
            self.first_tree.scores[b].next = self.score_banks[b].first_scores.val();
            self.first_tree.fours[b].next = self.score_banks[b].first_fours.val();
            self.fours[b].next = self.score_banks[b].first_fours.val();
            self.fresh[b].next = self.score_banks[b].fresh.val();
        }
        self.any_hash_move.d.next = self.is_hash_move.val();
        if self.tag.q.val().line == 1 {
            self.hash_move_seen.d.next = self.any_hash_move.q.val();
        }
        self.late_hash_move.early.next = self.hash_move_seen.q.val();

        // The points that the command changed compete for the first move alone.
        self.fresh[15].next = self.none.val();
        for h in 0..3 {
            self.fresh[12 + h].next = self.fresh_maxima[h].winner.val();
        }
        for h in 0..4 {
            self.fresh_maxima[h].clock.next = self.clock.val();
            self.fresh_maxima[h].a.next = self.fresh[4 * h].val();
            self.fresh_maxima[h].b.next = self.fresh[4 * h + 1].val();
            self.fresh_maxima[h].c.next = self.fresh[4 * h + 2].val();
            self.fresh_maxima[h].d.next = self.fresh[4 * h + 3].val();
        }
        self.best_fresh.early.next = self.fresh_maxima[3].winner.val();
        self.filtered.early.next = self.tag.q.val();
        self.next_tree.quarter.next = self.filtered.late.val().line;
        self.next_tree.late_candidate.next = self.none.val();
        self.first_tree.quarter.next = self.filtered.late.val().line;
        self.first_tree.late_candidate.next = self.best_fresh.late.val();

        self.lists_fours.early.next = self.held_request.late.val().lists_fours;
        self.fours_tag.next.valid = self.lists_fours.late.val();
        self.fours_tag.next.context = self.filtered.late.val().context;
        self.fours_tag.next.quarter = self.filtered.late.val().line;

        self.selection.next.next_move = self.next_tree.best.val();
        self.selection.next.first = self.first_tree.best.val();
        self.selection.next.has_first = self.first_tree.found.val();
        self.selection.next.hash_move_is_vacant = self.late_hash_move.late.val();
    }
}
