//! Gathers the report and the best four moves for the host.

use rust_hdl::prelude::*;

use super::scorer::{Candidate, Request, Threats};

/// Runs four selections, each starting where the last ended, four cycles apart.
#[derive(LogicBlock, Default)]
pub struct Lister {
    pub clock: Signal<In, Clock>,
    pub exact: Signal<In, Bit>,
    /// Starts on `query`, in the cycle that the scorer is given its step, if there is one.
    pub start: Signal<In, Bit>,
    pub query: Signal<In, Request>,
    /// The scorer can take another step.
    pub may_step: Signal<Out, Bit>,
    /// From the next cycle on `report` is right, and the first word of `moves`, and the second.
    pub ready: Signal<Out, Bits<3>>,
    pub report: Signal<Out, Bits<32>>,
    pub moves: [Signal<Out, Bits<32>>; 2],
    /// The rest are the scorer's.
    pub request: Signal<Out, Request>,
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    pub evaluation: Signal<In, Bits<14>>,
    pub best: Signal<In, Candidate>,
    asked: DFF<Request>,
    /// Cycles to go until the last move is in. Selections end when this is 13, 9, 5 and 1.
    left: DFF<Bits<5>>,
    held_report: DFF<Bits<32>>,
    held_moves: [DFF<Candidate>; 4],
    low: Signal<Local, Candidate>,
    high: Signal<Local, Candidate>,
}

impl Logic for Lister {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, asked, left, held_report);
        if self.start.val() {
            self.asked.d.next = self.query.val();
            self.left.d.next = bits::<5>(22) + bit_cast::<5, 1>(self.exact.val().into());
        } else if self.left.q.val().any() {
            self.left.d.next = self.left.q.val() - 1;
        }
        self.may_step.next = self.left.q.val() <= 21;
        self.ready.next = bits::<3>(0)
            .replace_bit(0, self.left.q.val() <= 13)
            .replace_bit(1, self.left.q.val() <= 9)
            .replace_bit(2, self.left.q.val() <= 1);

        self.request.next = self.asked.q.val();
        if self.left.q.val() <= 13 {
            self.request.next.after_score = self.best.val().get_bits::<7>(9);
            self.request.next.after_spot = self.best.val().get_bits::<8>(1);
        }
        if self.left.q.val() == 13 {
            self.held_report.d.next = bit_cast::<32, 14>(self.evaluation.val())
                | (bit_cast::<32, 6>(self.own.val()) << 16)
                | (bit_cast::<32, 6>(self.foe.val()) << 24);
        }
        self.report.next = self.held_report.q.val();
        for m in 0..4 {
            self.held_moves[m].clock.next = self.clock.val();
            self.held_moves[m].d.next = self.held_moves[m].q.val();
            if self.left.q.val().index() == (13 - 4 * m) {
                self.held_moves[m].d.next = self.best.val();
            }
        }
        for w in 0..2 {
            self.low.next = self.held_moves[2 * w].q.val();
            self.high.next = self.held_moves[2 * w + 1].q.val();
            self.moves[w].next =
                bit_cast::<32, 16>(self.low.val()) | (bit_cast::<32, 16>(self.high.val()) << 16);
        }
    }
}
