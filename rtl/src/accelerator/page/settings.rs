//! The page's control registers.

use gomoku_engine::MoveFilter as EngineFilter;
use gomoku_registers::accelerator as map;

use super::command_sequencer::HostOperands;
use super::decoder::BusWrite;
use crate::accelerator::prelude::*;
use crate::accelerator::search::{Costs, Job};

const FILTER_W: usize = width(map::QUERY_FILTER);

/// Each output holds what the host last wrote, from the cycle after the write.
#[derive(LogicBlock, Default)]
pub struct Settings {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub accepted: Signal<In, BusWrite>,
    /// Points along a side.
    pub size: Signal<Out, Bits<COORDINATE_W>>,
    pub rules: Signal<Out, Rules>,
    pub operands: Signal<Out, HostOperands>,
    pub job: Signal<Out, Job>,
    pub costs: Signal<Out, Costs>,
    /// 15 less the size, so that it powers up as 15.
    border: DFF<Bits<COORDINATE_W>>,
    held_rules: DFF<Rules>,
    held_operands: DFF<HostOperands>,
    held_job: DFF<Job>,
    held_costs: DFF<Costs>,
    word: Signal<Local, Bits<BUS_W>>,
    /// A read-only register's, unless a write is valid.
    address: Signal<Local, Bits<PAGE_ADDRESS_W>>,
    filter_number: Signal<Local, Bits<FILTER_W>>,
    at_unit: Address<{ address(map::UNIT) }>,
    at_rules: Address<{ address(map::RULES) }>,
    rules_size: Shift<{ shift(map::RULES_SIZE) }>,
    rules_exact: Shift<{ shift(map::RULES_EXACT) }>,
    rules_renju: Shift<{ shift(map::RULES_RENJU) }>,
    at_step: Address<{ address(map::STEP) }>,
    step_spot: Shift<{ shift(map::STEP_SPOT) }>,
    step_white: Shift<{ shift(map::STEP_WHITE) }>,
    step_undo: Shift<{ shift(map::STEP_LIFT) }>,
    at_query: Address<{ address(map::QUERY) }>,
    query_white: Shift<{ shift(map::QUERY_WHITE) }>,
    query_after_spot: Shift<{ shift(map::QUERY_AFTER_SPOT) }>,
    query_after_score: Shift<{ shift(map::QUERY_AFTER_SCORE) }>,
    query_filter: Shift<{ shift(map::QUERY_FILTER) }>,
    all: Const<FILTER_W, { EngineFilter::All as u64 }>,
    fours: Const<FILTER_W, { EngineFilter::Fours as u64 }>,
    defences: Const<FILTER_W, { EngineFilter::Defences as u64 }>,
    blocks: Const<FILTER_W, { EngineFilter::Blocks as u64 }>,
    wins: Const<FILTER_W, { EngineFilter::Wins as u64 }>,
    at_window: Address<{ address(map::WINDOW) }>,
    window_alpha: Shift<{ shift(map::WINDOW_ALPHA) }>,
    window_beta: Shift<{ shift(map::WINDOW_BETA) }>,
    at_budget: Address<{ address(map::BUDGET) }>,
    at_start: Address<{ address(map::START) }>,
    start_depth: Shift<{ shift(map::START_DEPTH) }>,
    start_ply: Shift<{ shift(map::START_PLY) }>,
    start_white: Shift<{ shift(map::START_WHITE) }>,
    start_spot: Shift<{ shift(map::START_SPOT) }>,
    start_four: Shift<{ shift(map::START_FOUR) }>,
    start_first: Shift<{ shift(map::START_FIRST) }>,
    start_after: Shift<{ shift(map::START_AFTER) }>,
    start_self_check: Shift<{ shift(map::START_REHEARSAL) }>,
    at_costs: Address<{ address(map::COSTS) }>,
    costs_quiet: Shift<{ shift(map::COSTS_QUIET) }>,
    costs_four: Shift<{ shift(map::COSTS_FOUR) }>,
    costs_defence: Shift<{ shift(map::COSTS_DEFENCE) }>,
    costs_stalling: Shift<{ shift(map::COSTS_STALLING) }>,
    costs_relief: Shift<{ shift(map::COSTS_RELIEF) }>,
    at_patience: Address<{ address(map::PATIENCE) }>,
    patience_losing: Shift<{ shift(map::PATIENCE_LOSING) }>,
    patience_vcf_steps: Shift<{ shift(map::PATIENCE_VCF_STEPS) }>,
}

impl Logic for Settings {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, border, held_rules, held_operands, held_job, held_costs);
        self.word.next = self.accepted.val().data;
        self.address.next = self.at_unit.val();
        if self.accepted.val().valid {
            self.address.next = self.accepted.val().address;
        }

        if self.reset.val() {
            self.border.d.next = 0.into();
            self.held_rules.d.next.exact = false;
            self.held_rules.d.next.renju = false;
        } else if self.address.val() == self.at_rules.val() {
            self.border.d.next =
                !self.word.val().get_bits::<COORDINATE_W>(self.rules_size.val().index());
            self.held_rules.d.next.exact = self.word.val().get_bit(self.rules_exact.val().index());
            self.held_rules.d.next.renju = self.word.val().get_bit(self.rules_renju.val().index());
        }
        if self.address.val() == self.at_step.val() {
            self.held_operands.d.next.spot =
                self.word.val().get_bits::<SPOT_W>(self.step_spot.val().index());
            self.held_operands.d.next.white =
                self.word.val().get_bit(self.step_white.val().index());
            self.held_operands.d.next.undo = self.word.val().get_bit(self.step_undo.val().index());
        }
        self.filter_number.next =
            self.word.val().get_bits::<FILTER_W>(self.query_filter.val().index());
        if self.address.val() == self.at_query.val() {
            self.held_operands.d.next.white =
                self.word.val().get_bit(self.query_white.val().index());
            self.held_operands.d.next.spot =
                self.word.val().get_bits::<SPOT_W>(self.query_after_spot.val().index());
            self.held_operands.d.next.after_score =
                self.word.val().get_bits::<MOVE_SCORE_W>(self.query_after_score.val().index());
            if self.filter_number.val() == self.all.val() {
                self.held_operands.d.next.filter = MoveFilter::All;
            } else if self.filter_number.val() == self.fours.val() {
                self.held_operands.d.next.filter = MoveFilter::Fours;
            } else if self.filter_number.val() == self.defences.val() {
                self.held_operands.d.next.filter = MoveFilter::Defences;
            } else if self.filter_number.val() == self.blocks.val() {
                self.held_operands.d.next.filter = MoveFilter::Blocks;
            } else if self.filter_number.val() == self.wins.val() {
                self.held_operands.d.next.filter = MoveFilter::Wins;
            } else {
                self.held_operands.d.next.filter = MoveFilter::LinkedFours;
            }
        }
        if self.address.val() == self.at_window.val() {
            self.held_job.d.next.alpha =
                self.word.val().get_bits::<SCORE_W>(self.window_alpha.val().index());
            self.held_job.d.next.beta =
                self.word.val().get_bits::<SCORE_W>(self.window_beta.val().index());
        }
        if self.address.val() == self.at_budget.val() {
            self.held_job.d.next.budget = self.word.val();
        }
        if self.address.val() == self.at_start.val() {
            self.held_job.d.next.depth =
                self.word.val().get_bits::<DEPTH_W>(self.start_depth.val().index());
            self.held_job.d.next.ply =
                self.word.val().get_bits::<PLY_W>(self.start_ply.val().index());
            self.held_job.d.next.white = self.word.val().get_bit(self.start_white.val().index());
            self.held_job.d.next.first_spot =
                self.word.val().get_bits::<SPOT_W>(self.start_spot.val().index());
            self.held_job.d.next.first_four =
                self.word.val().get_bit(self.start_four.val().index());
            self.held_job.d.next.first_is_hash_move =
                self.word.val().get_bit(self.start_first.val().index());
            self.held_job.d.next.first_is_searched =
                self.word.val().get_bit(self.start_after.val().index());
            self.held_job.d.next.self_check =
                self.word.val().get_bit(self.start_self_check.val().index());
        }
        if self.address.val() == self.at_costs.val() {
            self.held_costs.d.next.quiet =
                self.word.val().get_bits::<COST_W>(self.costs_quiet.val().index());
            self.held_costs.d.next.four =
                self.word.val().get_bits::<COST_W>(self.costs_four.val().index());
            self.held_costs.d.next.defence =
                self.word.val().get_bits::<COST_W>(self.costs_defence.val().index());
            self.held_costs.d.next.delaying_four =
                self.word.val().get_bits::<COST_W>(self.costs_stalling.val().index());
            self.held_costs.d.next.pv_relief =
                self.word.val().get_bits::<COST_W>(self.costs_relief.val().index());
        }
        if self.address.val() == self.at_patience.val() {
            self.held_costs.d.next.losing_limit =
                self.word.val().get_bits::<MOVE_COUNT_W>(self.patience_losing.val().index());
            self.held_costs.d.next.vcf_steps =
                self.word.val().get_bits::<MOVE_COUNT_W>(self.patience_vcf_steps.val().index());
        }
        self.size.next = !self.border.q.val();
        self.rules.next = self.held_rules.q.val();
        self.operands.next = self.held_operands.q.val();
        self.job.next = self.held_job.q.val();
        self.costs.next = self.held_costs.q.val();
    }
}
