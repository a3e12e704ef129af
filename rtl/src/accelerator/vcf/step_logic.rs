//! The step logic: what an operation changes on the board, and which comes next.

use super::candidate_picker::Pick;
use super::types::{DISTANCE_W, Effect, Level, LineChange, Operation, VcfState};
use crate::accelerator::prelude::*;

/// The engine's `UnitVcf::step`, from the judgement on. Combinational, in an operation's cycle 6.
#[derive(LogicBlock, Default)]
pub struct StepLogic {
    pub renju: Signal<In, Bit>,
    pub state: Signal<In, VcfState>,
    pub effect: Signal<In, Effect>,
    pub pick: Signal<In, Pick>,
    pub change: Signal<Out, LineChange>,
    pub next_state: Signal<Out, VcfState>,
    result: Signal<Local, VcfState>,
    level: Signal<Local, Level>,
    tests: Signal<Local, Bit>,
    blocks: Signal<Local, Bit>,
    defender_has_fouls: Signal<Local, Bit>,
    /// The candidate is a legal four.
    is_four: Signal<Local, Bit>,
    descends: Signal<Local, Bit>,
    goes_on: Signal<Local, Bit>,
    undoes: Signal<Local, Bit>,
    quarter_bits: Shift<{ CYCLE_W as u64 }>,
}

impl Logic for StepLogic {
    #[hdl_gen]
    fn update(&mut self) {
        self.result.next = self.state.val();
        self.level.next = self.state.val().level;
        self.tests.next = self.state.val().operation == Operation::Test;
        self.blocks.next = self.state.val().operation == Operation::Block;
        self.defender_has_fouls.next = self.renju.val() && self.state.val().white;
        self.is_four.next = self.tests.val()
            && self.effect.val().four
            && !(self.renju.val() && !self.state.val().white && self.effect.val().foul);
        self.descends.next = self.is_four.val()
            && !self.effect.val().double
            && (self.effect.val().has_successor || self.defender_has_fouls.val())
            && !self.state.val().depth.all();
        if (self.is_four.val() && self.effect.val().double)
            || (self.blocks.val() && self.defender_has_fouls.val() && self.effect.val().foul)
        {
            self.result.next.has_won = true;
            self.result.next.distance = self.state.val().distance
                + (bit_cast::<DISTANCE_W, _>(self.state.val().depth) << 1);
        }
        // A block that makes a four takes the initiative.
        self.goes_on.next = !self.result.val().has_won
            && self.state.val().steps_left.any()
            && !(self.blocks.val() && self.effect.val().four);

        // A request's stone is the defender's.
        self.undoes.next =
            (self.state.val().operation == Operation::Undo) || self.state.val().undoes;
        self.change.next.moves =
            self.state.val().moves || self.descends.val() || self.blocks.val() || self.undoes.val();
        self.change.next.open_to_black =
            self.undoes.val() || (self.state.val().white != self.tests.val());
        self.change.next.open_to_white =
            self.undoes.val() || (self.state.val().white == self.tests.val());
        self.change.next.marks = self.tests.val();
        self.change.next.clears = self.state.val().clears;

        self.result.next.moves = false;
        self.result.next.undoes = false;
        self.result.next.clears = false;
        self.result.next.is_new = false;
        self.result.next.finishes = false;
        if self.state.val().operation != Operation::Idle {
            self.result.next.spot = self.level.val().four + self.pick.val().offset;
            self.level.next.candidates = self.pick.val().rest;
            if self.descends.val() {
                self.result.next.operation = Operation::Block;
                self.result.next.spot = self.state.val().spot + self.effect.val().to_block;
                self.result.next.depth = self.state.val().depth + 1;
                self.level.next.four = self.state.val().spot;
                self.level.next.block = self.result.val().spot;
                self.level.next.candidates = bit_cast::<QUARTER_W, _>(self.effect.val().successors);
            } else if self.goes_on.val() && self.pick.val().exists {
                self.result.next.operation = Operation::Test;
            } else if self.state.val().depth.any() {
                self.result.next.operation = Operation::Undo;
            } else if self.goes_on.val()
                && !(self.state.val().quarters >> self.quarter_bits.val()).any()
            {
                self.result.next.operation = Operation::Wait;
            } else {
                self.result.next.operation = Operation::Idle;
                self.result.next.finishes = true;
            }
        }
        if self.tests.val() && !self.state.val().depth.any() {
            self.result.next.first = self.state.val().spot;
        }
        self.result.next.level = self.level.val();
        self.next_state.next = self.result.val();
    }
}
