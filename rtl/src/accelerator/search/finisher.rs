//! What is left of a node that has ended: a value for its parent, and a hash entry.

use gomoku_engine::Score;

use super::words::{Ending, Entry, Outcome};
use crate::accelerator::constants::{Highest, Level, Lowest, level};
use crate::memory::ClockedMlab;
use crate::prelude::*;

/// The result of the last job.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Found {
    pub score: Bits<14>,
    pub best_spot: Bits<8>,
    pub best_four: Bit,
}

/// The engine's `Frame::give_up` and `Frame::entry`. An ending holds for the slot after its turn.
#[derive(LogicBlock, Default)]
pub struct Finisher {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    pub ending: Signal<In, Ending>,
    /// In the slot's last cycle.
    pub entry: Signal<Out, Entry>,
    pub found: Signal<Out, Found>,
    /// Gives the value that this context carries, a cycle later.
    pub carrier: Signal<In, Bits<3>>,
    pub carried: Signal<Out, Outcome>,
    outcomes: ClockedMlab<Outcome, 3>,
    likely_score: DFF<Bits<14>>,
    score: DFF<Bits<14>>,
    held_entry: DFF<Entry>,
    held_found: DFF<Found>,
    outcome: Signal<Local, Outcome>,
    ply: Signal<Local, Bits<14>>,
    cut: Signal<Local, Bit>,
    likely_loss: Level<{ level(-Score::LIKELY_WIN.0) }>,
    highest: Highest,
    lowest: Lowest,
}

impl Logic for Finisher {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, outcomes, likely_score, score, held_entry);
        dff_setup!(self, clock, held_found);
        self.outcome.next = self.ending.val().outcome;
        self.ply.next = bit_cast::<14, 7>(self.ending.val().ply);
        self.likely_score.d.next = self.likely_loss.val() + self.ply.val();
        self.score.d.next = self.outcome.val().score;
        if self.ending.val().gives_up && (self.likely_score.q.val() > self.outcome.val().score) {
            self.score.d.next = self.likely_score.q.val();
        }

        self.cut.next = self.score.q.val() >= self.outcome.val().beta;
        self.held_entry.d.next.at_least =
            self.ending.val().stores && (self.cut.val() || self.ending.val().raised);
        self.held_entry.d.next.at_most = self.ending.val().stores && !self.cut.val();
        self.held_entry.d.next.score = self.score.q.val();
        if self.score.q.val() > self.highest.val() {
            self.held_entry.d.next.score = self.score.q.val() + self.ply.val();
        } else if self.score.q.val() < self.lowest.val() {
            self.held_entry.d.next.score = self.score.q.val() - self.ply.val();
        }
        self.held_entry.d.next.depth = self.ending.val().depth;
        self.held_entry.d.next.spot = self.ending.val().best_spot;
        self.held_entry.d.next.four = self.ending.val().best_four;
        self.entry.next = self.held_entry.q.val();

        self.outcome.next.score = self.score.q.val();
        self.outcomes.write_enable.next = self.slot_ends.val() && self.ending.val().happens;
        self.outcomes.write_address.next = self.ending.val().context;
        self.outcomes.write_data.next = self.outcome.val();
        self.outcomes.read_address.next = self.carrier.val();
        self.carried.next = self.outcomes.read_data.val();
        if self.slot_ends.val() && self.ending.val().happens && self.ending.val().of_job {
            self.held_found.d.next.score = self.score.q.val();
            self.held_found.d.next.best_spot = self.ending.val().best_spot;
            self.held_found.d.next.best_four = self.ending.val().best_four;
        }
        self.found.next = self.held_found.q.val();
    }
}
