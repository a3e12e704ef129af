//! A point lies in five windows of each of its four lines.

use gomoku_rtl::prelude::*;

use super::Score;
use super::window_scorer::WindowScorer;

/// Adds up the five windows of one line. `score` comes from a register, 1 cycle after the inputs.
#[derive(LogicBlock, Default)]
pub struct LineScorer {
    pub clock: Signal<In, Clock>,
    /// While it is low, `score` holds.
    pub enable: Signal<In, Bit>,
    /// The mover's stones on the four points to either side, in order. The point itself is left out,
    /// so each window is four adjacent bits.
    pub own: Signal<In, Bits<8>>,
    /// The opponent's. A point off the board is set in both.
    pub foe: Signal<In, Bits<8>>,
    /// The sum.
    pub score: Signal<Out, Score>,
    windows: [WindowScorer; 5],
    sum: DFF<Score>,
}

impl Logic for LineScorer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sum);
        for i in 0..5 {
            self.windows[i].own.next = self.own.val().get_bits::<4>(i);
            self.windows[i].foe.next = self.foe.val().get_bits::<4>(i);
        }
        if self.enable.val() {
            self.sum.d.next = self.windows[0].score.val()
                + self.windows[1].score.val()
                + self.windows[2].score.val()
                + self.windows[3].score.val()
                + self.windows[4].score.val();
        }
        self.score.next = self.sum.q.val();
    }
}
