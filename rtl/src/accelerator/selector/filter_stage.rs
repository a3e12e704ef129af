//! The filter stage: it passes a point's score on, or makes it 0.

use super::types::SideView;
use crate::accelerator::prelude::*;

/// The engine's `MoveFilter`. The result comes a cycle later.
#[derive(LogicBlock, Default)]
pub struct FilterStage {
    pub clock: Signal<In, Clock>,
    pub view: Signal<In, SideView>,
    pub filter: Signal<In, MoveFilter>,
    /// Nothing else rules the point out.
    pub eligible: Signal<In, Bit>,
    /// 0 if it does not pass.
    pub score: Signal<Out, Bits<MOVE_SCORE_W>>,
    pub four: Signal<Out, Bit>,
    held_score: DFF<Bits<MOVE_SCORE_W>>,
    held_four: DFF<Bit>,
    makes_four: Signal<Local, Bit>,
    passes: Signal<Local, Bit>,
}

impl Logic for FilterStage {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_score, held_four);
        self.makes_four.next = self.view.val().own != Force::Quiet;
        match self.filter.val() {
            MoveFilter::All => self.passes.next = true,
            MoveFilter::Fours => self.passes.next = self.makes_four.val(),
            MoveFilter::LinkedFours => {
                self.passes.next = self.makes_four.val() && self.view.val().linked;
            }
            MoveFilter::Defences => {
                self.passes.next = self.makes_four.val() || (self.view.val().foe != Force::Quiet);
            }
            MoveFilter::Blocks => self.passes.next = self.view.val().foe == Force::Five,
            _ => {
                self.passes.next = (self.view.val().own == Force::OpenFour)
                    || (self.view.val().own == Force::Five);
            }
        }
        self.held_score.d.next = 0.into();
        if self.passes.val() && self.eligible.val() {
            self.held_score.d.next = self.view.val().score;
        }
        self.held_four.d.next = self.makes_four.val();
        self.score.next = self.held_score.q.val();
        self.four.next = self.held_four.q.val();
    }
}
