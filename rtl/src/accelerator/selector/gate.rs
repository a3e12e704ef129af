//! Lets a point into the knockout, or not.

use super::words::View;
use crate::accelerator::words::{Filter, Force};
use crate::prelude::*;

/// The engine's `Filter`. The result comes a cycle later.
#[derive(LogicBlock, Default)]
pub struct Gate {
    pub clock: Signal<In, Clock>,
    pub view: Signal<In, View>,
    pub filter: Signal<In, Filter>,
    pub eligible: Signal<In, Bit>,
    /// 0 if it does not pass.
    pub score: Signal<Out, Bits<7>>,
    pub four: Signal<Out, Bit>,
    held_score: DFF<Bits<7>>,
    held_four: DFF<Bit>,
    makes_four: Signal<Local, Bit>,
    passes: Signal<Local, Bit>,
}

impl Logic for Gate {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_score, held_four);
        self.makes_four.next = self.view.val().own != Force::Quiet;
        match self.filter.val() {
            Filter::All => self.passes.next = true,
            Filter::Fours => self.passes.next = self.makes_four.val(),
            Filter::LinkedFours => {
                self.passes.next = self.makes_four.val() && self.view.val().linked;
            }
            Filter::Defences => {
                self.passes.next = self.makes_four.val() || (self.view.val().foe != Force::Quiet);
            }
            Filter::Blocks => self.passes.next = self.view.val().foe == Force::Five,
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
