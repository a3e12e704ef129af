//! The VCF pipeline: a depth-first search for a victory by continuous fours, beside the datapath and
//! on a board of its own. The engine's `UnitVcf` is its model, operation for operation.
//!
//! It is a barrel pipeline: a ring of eight stages in which each context has a fixed place, and so
//! makes one operation in every eight cycles. There is no arbitration and no hazard, and a context's
//! state travels with its operation.

mod board;
mod candidate_picker;
mod line_memory;
mod offset_encoder;
mod step_logic;
mod types;
mod window_counter;

use gomoku_engine::Score;
use gomoku_engine::unit_parameters::{VCF_HANDOVER_SLOTS, VCF_OPERATION_SLOTS};

use super::selector::FoursTag;
use crate::accelerator::prelude::*;
use board::Board;
use candidate_picker::CandidatePicker;
use step_logic::StepLogic;
use types::{DISTANCE_W, Level, Operation, VcfState};
pub use types::{VcfRequest, VcfResult};

const _: () =
    assert!(VCF_OPERATION_SLOTS * SLOT_CYCLES == CONTEXT_SET_W && VCF_HANDOVER_SLOTS == 3);

/// Follows every context's position, and searches one on request. It has no reset: a sweep of
/// requests over the whole board clears it, and ends any search.
///
/// | Cycle | Stage |
/// |---|---|
/// | 0, 1 | read the point's four lines |
/// | 2 | centre them |
/// | 3, 4, 5 | count the windows, and judge the stone |
/// | 6 | choose the next operation, and write the lines back |
/// | 7 | take a request, or store a result |
#[derive(LogicBlock, Default)]
pub struct Vcf {
    pub clock: Signal<In, Clock>,
    /// High in the last of a slot's four cycles.
    pub slot_ends: Signal<In, Bit>,
    /// They change only while the board is being cleared.
    pub rules: Signal<In, Rules>,
    /// The most points that one search tests: at least 1.
    pub steps: Signal<In, Bits<MOVE_COUNT_W>>,
    /// Held for a slot. A context makes none in two slots in a row, and none while it searches.
    pub request: Signal<In, VcfRequest>,
    /// A search's first fours, which come from the selector before its request.
    pub fours_tag: Signal<In, FoursTag>,
    /// By bank and row: the points that make a four.
    pub fours: [Signal<In, Bits<BANK_ROWS>>; BANKS],
    /// A bit for each context whose search has ended, in a slot's first cycle. After `n` operations
    /// that slot is `2 n + 2` after the request's.
    pub finished: Signal<Out, Bits<CONTEXT_SET_W>>,
    /// `result` is this context's, a cycle later.
    pub reader: Signal<In, Bits<CONTEXT_W>>,
    /// How that context's last search ended.
    pub result: Signal<Out, VcfResult>,
    board: Board,
    picker: CandidatePicker,
    step_logic: StepLogic,
    /// The state in cycle 0, and in cycle 7.
    first_stage: DFF<VcfState>,
    last_stage: DFF<VcfState>,
    /// The context in cycle 7.
    context: DFF<Bits<CONTEXT_W>>,
    /// Longer than the scorer's, with whose distant register it would otherwise be merged.
    held_rules: Delay<Rules, { BANKS + 2 }>,
    /// With it a request lasts for eight cycles, in just one of which its context is in cycle 7.
    last_request: SlotDelay<VcfRequest, 1>,
    forgets_marks: DFF<Bit>,
    will_mark: DFF<Bit>,
    white_stone: Delay<Bit, 3>,
    results: ClockedMlab<VcfResult, CONTEXT_W>,
    /// The contexts that are to be in `finished` now, in the next slot, and in the one after.
    ending: [DFF<Bits<CONTEXT_SET_W>>; 3],
    state: Signal<Local, VcfState>,
    level: Signal<Local, Level>,
    taken: Signal<Local, VcfRequest>,
    is_early: Signal<Local, Bit>,
    ended: [Signal<Local, Bits<CONTEXT_SET_W>>; 2],
    blank: Zero<VcfState>,
    lost: ScoreConst<{ biased(-Score::WIN.0) }>,
    above_all: ScoreConst<{ biased(Score::INFINITE.0) }>,
}

impl Vcf {
    pub fn new() -> Self {
        Self { board: Board::new(), picker: CandidatePicker::new(), ..Self::default() }
    }
}

impl Logic for Vcf {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, board, picker, first_stage, last_stage, context, held_rules);
        clock!(self, clock, last_request, forgets_marks, will_mark, white_stone, results);
        self.held_rules.early.next = self.rules.val();

        // Cycle 0. A white stone changes the points that are open to black, and a black one white's.
        self.state.next = self.first_stage.q.val();
        self.level.next = self.state.val().level;
        self.board.context.next = self.state.val().context;
        for c in 0..2 {
            self.board.spots[c].next = self.state.val().spot;
            if self.state.val().operation == Operation::Undo {
                self.board.spots[c].next = self.level.val().block;
                if self.state.val().white == (c == 0) {
                    self.board.spots[c].next = self.level.val().four;
                }
            }
        }
        self.forgets_marks.d.next = self.state.val().is_new;
        self.will_mark.d.next = self.state.val().operation == Operation::Test;
        self.white_stone.early.next =
            self.state.val().white == (self.state.val().operation == Operation::Test);
        self.board.forgets_marks.next = self.forgets_marks.q.val();
        self.board.will_mark.next = self.will_mark.q.val();
        self.board.white.next = self.white_stone.late.val();
        self.board.exact.next = self.held_rules.late.val().exact
            || (self.held_rules.late.val().renju && !self.white_stone.late.val());
        self.picker.fours_tag.next = self.fours_tag.val();
        for bank in 0..BANKS {
            connect!(self => picker: fours[bank]);
        }
        self.picker.early.next = self.state.val();

        // Cycle 6.
        self.step_logic.renju.next = self.held_rules.late.val().renju;
        self.step_logic.state.next = self.picker.late.val();
        self.step_logic.pick.next = self.picker.pick.val();
        self.step_logic.effect.next = self.board.effect.val();
        self.board.change.next = self.step_logic.change.val();
        self.last_stage.d.next = self.step_logic.next_state.val();

        // Cycle 7: store a result. One whose request was taken early waits a slot more, so that a
        // search's time does not depend on where the ring stands.
        self.state.next = self.last_stage.q.val();
        self.results.write_enable.next = self.state.val().finishes;
        self.results.write_address.next = self.context.q.val();
        self.results.write_data.next.spot = self.state.val().first;
        self.results.write_data.next.score = self.above_all.val();
        if self.state.val().has_won {
            self.results.write_data.next.score =
                self.lost.val() + bit_cast::<SCORE_W, _>(self.state.val().distance);
        }
        self.results.read_address.next = self.reader.val();
        self.result.next = self.results.read_data.val();
        for i in 0..2 {
            self.ended[i].next = self.ending[i + 1].q.val();
            if self.state.val().finishes && (self.state.val().is_early == (i == 1)) {
                self.ended[i].next =
                    self.ended[i].val() | (bits::<CONTEXT_SET_W>(1) << self.context.q.val());
            }
        }
        for i in 0..3 {
            self.ending[i].clock.next = self.clock.val();
            self.ending[i].d.next = 0.into();
        }
        for i in 0..2 {
            if self.slot_ends.val() {
                self.ending[i].d.next = self.ended[i].val();
            } else {
                self.ending[i + 1].d.next = self.ended[i].val();
            }
        }
        self.finished.next = self.ending[0].q.val();

        // Take a request.
        self.context.d.next = self.context.q.val() + 1;
        self.last_request.slot_ends.next = self.slot_ends.val();
        self.last_request.early.next = self.request.val();
        self.taken.next = self.last_request.late.val();
        self.is_early.next = self.request.val().context == self.context.q.val();
        if self.is_early.val() {
            self.taken.next = self.request.val();
        }
        if (self.is_early.val() || (self.last_request.late.val().context == self.context.q.val()))
            && (self.taken.val().moves || self.taken.val().starts)
        {
            self.state.next = self.blank.val();
            connect!(taken.val() => state.next: spot, moves, undoes, clears);
            self.state.next.is_new = true;
            self.state.next.is_early = self.is_early.val();
            self.state.next.white = !self.taken.val().white;
            self.state.next.steps_left = self.steps.val();
            self.state.next.distance = bit_cast::<DISTANCE_W, _>(self.taken.val().ply) + 2;
            if self.taken.val().starts {
                self.state.next.operation = Operation::Wait;
            }
        }
        self.state.next.context = self.context.q.val();
        self.first_stage.d.next = self.state.val();
    }
}
