//! The registers that hold what the host has written.

use gomoku_engine::MoveFilter as Listed;
use gomoku_registers::accelerator as map;

use super::decoder::Write;
use super::steward::Subject;
use crate::accelerator::search::{Costs, Job};
use crate::accelerator::words::Filter;
use crate::constant::{Address, Const, Shift, address, shift};
use crate::prelude::*;

/// Each changes in the cycle after its write.
#[derive(LogicBlock, Default)]
pub struct Settings {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub obeyed: Signal<In, Write>,
    pub size: Signal<Out, Bits<4>>,
    pub exact: Signal<Out, Bit>,
    pub subject: Signal<Out, Subject>,
    pub job: Signal<Out, Job>,
    pub costs: Signal<Out, Costs>,
    /// 15 less the size, so that it powers up as 15.
    border: DFF<Bits<4>>,
    exact_five: DFF<Bit>,
    held_subject: DFF<Subject>,
    held_job: DFF<Job>,
    held_costs: DFF<Costs>,
    word: Signal<Local, Bits<32>>,
    /// Of no register, unless a write happens.
    address: Signal<Local, Bits<15>>,
    filter_number: Signal<Local, Bits<3>>,
    at_unit: Address<{ address(map::UNIT) }>,
    at_rules: Address<{ address(map::RULES) }>,
    rules_size: Shift<{ shift(map::RULES_SIZE) }>,
    rules_exact: Shift<{ shift(map::RULES_EXACT) }>,
    at_step: Address<{ address(map::STEP) }>,
    step_spot: Shift<{ shift(map::STEP_SPOT) }>,
    step_white: Shift<{ shift(map::STEP_WHITE) }>,
    step_lift: Shift<{ shift(map::STEP_LIFT) }>,
    at_query: Address<{ address(map::QUERY) }>,
    query_white: Shift<{ shift(map::QUERY_WHITE) }>,
    query_after_spot: Shift<{ shift(map::QUERY_AFTER_SPOT) }>,
    query_after_score: Shift<{ shift(map::QUERY_AFTER_SCORE) }>,
    query_filter: Shift<{ shift(map::QUERY_FILTER) }>,
    all: Const<3, { Listed::All as u64 }>,
    fours: Const<3, { Listed::Fours as u64 }>,
    defences: Const<3, { Listed::Defences as u64 }>,
    blocks: Const<3, { Listed::Blocks as u64 }>,
    wins: Const<3, { Listed::Wins as u64 }>,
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
    start_rehearsal: Shift<{ shift(map::START_REHEARSAL) }>,
    at_costs: Address<{ address(map::COSTS) }>,
    costs_quiet: Shift<{ shift(map::COSTS_QUIET) }>,
    costs_four: Shift<{ shift(map::COSTS_FOUR) }>,
    costs_defence: Shift<{ shift(map::COSTS_DEFENCE) }>,
    costs_stalling: Shift<{ shift(map::COSTS_STALLING) }>,
    costs_relief: Shift<{ shift(map::COSTS_RELIEF) }>,
    costs_unhashed: Shift<{ shift(map::COSTS_UNHASHED) }>,
    costs_corrects: Shift<{ shift(map::COSTS_CORRECTS) }>,
    at_patience: Address<{ address(map::PATIENCE) }>,
    patience_losing: Shift<{ shift(map::PATIENCE_LOSING) }>,
    patience_least_four: Shift<{ shift(map::PATIENCE_LEAST_FOUR) }>,
}

impl Logic for Settings {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, border, exact_five, held_subject, held_job, held_costs);
        self.word.next = self.obeyed.val().data;
        self.address.next = self.at_unit.val();
        if self.obeyed.val().happens {
            self.address.next = self.obeyed.val().address;
        }

        if self.reset.val() {
            self.border.d.next = 0.into();
            self.exact_five.d.next = false;
        } else if self.address.val() == self.at_rules.val() {
            self.border.d.next = !self.word.val().get_bits::<4>(self.rules_size.val().index());
            self.exact_five.d.next = self.word.val().get_bit(self.rules_exact.val().index());
        }
        if self.address.val() == self.at_step.val() {
            self.held_subject.d.next.spot =
                self.word.val().get_bits::<8>(self.step_spot.val().index());
            self.held_subject.d.next.white = self.word.val().get_bit(self.step_white.val().index());
            self.held_subject.d.next.lift = self.word.val().get_bit(self.step_lift.val().index());
        }
        self.filter_number.next = self.word.val().get_bits::<3>(self.query_filter.val().index());
        if self.address.val() == self.at_query.val() {
            self.held_subject.d.next.white =
                self.word.val().get_bit(self.query_white.val().index());
            self.held_subject.d.next.spot =
                self.word.val().get_bits::<8>(self.query_after_spot.val().index());
            self.held_subject.d.next.after_score =
                self.word.val().get_bits::<7>(self.query_after_score.val().index());
            if self.filter_number.val() == self.all.val() {
                self.held_subject.d.next.filter = Filter::All;
            } else if self.filter_number.val() == self.fours.val() {
                self.held_subject.d.next.filter = Filter::Fours;
            } else if self.filter_number.val() == self.defences.val() {
                self.held_subject.d.next.filter = Filter::Defences;
            } else if self.filter_number.val() == self.blocks.val() {
                self.held_subject.d.next.filter = Filter::Blocks;
            } else if self.filter_number.val() == self.wins.val() {
                self.held_subject.d.next.filter = Filter::Wins;
            } else {
                self.held_subject.d.next.filter = Filter::LinkedFours;
            }
        }
        if self.address.val() == self.at_window.val() {
            self.held_job.d.next.alpha =
                self.word.val().get_bits::<14>(self.window_alpha.val().index());
            self.held_job.d.next.beta =
                self.word.val().get_bits::<14>(self.window_beta.val().index());
        }
        if self.address.val() == self.at_budget.val() {
            self.held_job.d.next.budget = self.word.val();
        }
        if self.address.val() == self.at_start.val() {
            self.held_job.d.next.depth =
                self.word.val().get_bits::<10>(self.start_depth.val().index());
            self.held_job.d.next.ply = self.word.val().get_bits::<7>(self.start_ply.val().index());
            self.held_job.d.next.white = self.word.val().get_bit(self.start_white.val().index());
            self.held_job.d.next.lead_spot =
                self.word.val().get_bits::<8>(self.start_spot.val().index());
            self.held_job.d.next.lead_four = self.word.val().get_bit(self.start_four.val().index());
            self.held_job.d.next.lead_first =
                self.word.val().get_bit(self.start_first.val().index());
            self.held_job.d.next.lead_after =
                self.word.val().get_bit(self.start_after.val().index());
            self.held_job.d.next.rehearsal =
                self.word.val().get_bit(self.start_rehearsal.val().index());
        }
        if self.address.val() == self.at_costs.val() {
            self.held_costs.d.next.quiet =
                self.word.val().get_bits::<5>(self.costs_quiet.val().index());
            self.held_costs.d.next.four =
                self.word.val().get_bits::<5>(self.costs_four.val().index());
            self.held_costs.d.next.defence =
                self.word.val().get_bits::<5>(self.costs_defence.val().index());
            self.held_costs.d.next.stalling =
                self.word.val().get_bits::<5>(self.costs_stalling.val().index());
            self.held_costs.d.next.principal_relief =
                self.word.val().get_bits::<5>(self.costs_relief.val().index());
            self.held_costs.d.next.unhashed =
                self.word.val().get_bits::<4>(self.costs_unhashed.val().index());
            self.held_costs.d.next.corrects =
                self.word.val().get_bit(self.costs_corrects.val().index());
        }
        if self.address.val() == self.at_patience.val() {
            self.held_costs.d.next.losing_limit =
                self.word.val().get_bits::<8>(self.patience_losing.val().index());
            self.held_costs.d.next.least_four_score =
                self.word.val().get_bits::<7>(self.patience_least_four.val().index());
        }
        self.size.next = !self.border.q.val();
        self.exact.next = self.exact_five.q.val();
        self.subject.next = self.held_subject.q.val();
        self.job.next = self.held_job.q.val();
        self.costs.next = self.held_costs.q.val();
    }
}
