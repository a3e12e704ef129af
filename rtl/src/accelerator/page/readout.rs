//! The page's read multiplexer.

use gomoku_registers::accelerator as map;

use crate::accelerator::prelude::*;
use crate::accelerator::search::{JobResult, QueryResult, Status};

/// `word` is the register at `address`, a cycle later. Reading changes nothing.
#[derive(LogicBlock, Default)]
pub struct Readout {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<PAGE_ADDRESS_W>>,
    pub word: Signal<Out, Bits<BUS_W>>,
    pub busy: Signal<In, Bit>,
    pub refused: Signal<In, Bit>,
    pub status: Signal<In, Status>,
    pub found: Signal<In, JobResult>,
    pub query_result: Signal<In, QueryResult>,
    search_cycles: DFF<Bits<BUS_W>>,
    /// The result of the last query.
    seen: DFF<QueryResult>,
    held: DFF<Bits<BUS_W>>,
    selected: Signal<Local, Move>,
    threats: [Signal<Local, Threats>; 2],
    of_side: Signal<Local, Threats>,
    flags: [Signal<Local, Bits<BUS_W>>; 2],
    at_unit: Address<{ address(map::UNIT) }>,
    unit_busy: Shift<{ shift(map::UNIT_BUSY) }>,
    unit_stopped: Shift<{ shift(map::UNIT_STOPPED) }>,
    unit_score: Shift<{ shift(map::UNIT_SCORE) }>,
    unit_best: Shift<{ shift(map::UNIT_BEST) }>,
    unit_refused: Shift<{ shift(map::UNIT_REFUSED) }>,
    unit_four: Shift<{ shift(map::UNIT_FOUR) }>,
    at_nodes: Address<{ address(map::NODES) }>,
    at_cycles: Address<{ address(map::SEARCH_CYCLES) }>,
    at_digest: Address<{ address(map::DIGEST) }>,
    at_report: Address<{ address(map::REPORT) }>,
    report_evaluation: Shift<{ shift(map::REPORT_EVALUATION) }>,
    report_own: Shift<{ shift(map::REPORT_OWN) }>,
    report_foe: Shift<{ shift(map::REPORT_FOE) }>,
    at_moves: Address<{ address(map::MOVES) }>,
    moves_four: Shift<{ shift(map::MOVES_FOUR) }>,
    moves_spot: Shift<{ shift(map::MOVES_SPOT) }>,
    moves_score: Shift<{ shift(map::MOVES_SCORE) }>,
    moves_probe: Shift<{ shift(map::MOVES_RECALLED) }>,
}

impl Logic for Readout {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        dff_setup!(self, clock, search_cycles, seen);
        if self.status.val().busy {
            self.search_cycles.d.next = self.search_cycles.q.val() + 1;
        }
        if self.query_result.val().arrives {
            self.seen.d.next = self.query_result.val();
        }
        self.selected.next = self.seen.q.val().selected;
        self.threats[0].next = self.seen.q.val().own;
        self.threats[1].next = self.seen.q.val().foe;
        for side in 0..2 {
            self.of_side.next = self.threats[side].val();
            self.flags[side].next = bits::<BUS_W>(0)
                .replace_bit(0, self.of_side.val().five)
                .replace_bit(1, self.of_side.val().open_four)
                .replace_bit(2, self.of_side.val().four)
                .replace_bit(3, self.of_side.val().four_three)
                .replace_bit(4, self.of_side.val().double_three)
                .replace_bit(5, self.of_side.val().two_fives);
        }

        self.held.d.next = 0.into();
        if self.address.val() == self.at_unit.val() {
            self.held.d.next = ((bit_cast::<BUS_W, _>(self.found.val().score)
                << self.unit_score.val())
                | (bit_cast::<BUS_W, _>(self.found.val().best_spot) << self.unit_best.val()))
            .replace_bit(self.unit_busy.val().index(), self.busy.val())
            .replace_bit(self.unit_stopped.val().index(), self.status.val().stopped)
            .replace_bit(self.unit_refused.val().index(), self.refused.val())
            .replace_bit(self.unit_four.val().index(), self.found.val().best_four);
        } else if self.address.val() == self.at_nodes.val() {
            self.held.d.next = self.status.val().nodes;
        } else if self.address.val() == self.at_cycles.val() {
            self.held.d.next = self.search_cycles.q.val();
        } else if self.address.val() == self.at_digest.val() {
            self.held.d.next = self.status.val().digest;
        } else if self.address.val() == self.at_report.val() {
            self.held.d.next = (bit_cast::<BUS_W, _>(self.seen.q.val().evaluation)
                << self.report_evaluation.val())
                | (self.flags[0].val() << self.report_own.val())
                | (self.flags[1].val() << self.report_foe.val());
        } else if self.address.val() == self.at_moves.val() {
            self.held.d.next = ((bit_cast::<BUS_W, _>(self.selected.val().spot)
                << self.moves_spot.val())
                | (bit_cast::<BUS_W, _>(self.selected.val().score) << self.moves_score.val())
                | (bit_cast::<BUS_W, _>(self.seen.q.val().probe) << self.moves_probe.val()))
            .replace_bit(self.moves_four.val().index(), self.selected.val().four);
        }
        self.word.next = self.held.q.val();
    }
}
