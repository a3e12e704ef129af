//! The move scorer as a player.

use gomoku_rtl::prelude::*;

use super::board::Scan;
use crate::move_scorer::{Move, Score};
use crate::{MoveScorer, Point};

pub const PAUSE_BITS: usize = 23;

/// Scores the board every 8,192 cycles, and plays the best move after a pause. The pause is longer
/// than two such periods, so the move is for the board as it stands.
#[derive(LogicBlock, Default)]
pub struct Opponent {
    pub clock: Signal<In, Clock>,
    pub scan: Signal<In, Scan>,
    pub whites_turn: Signal<In, Bit>,
    pub empty: Signal<In, Bit>,
    pub over: Signal<In, Bit>,
    /// The colours that it plays: white in bit 0, and black in bit 1.
    pub plays: Signal<In, Bits<2>>,
    /// High for a cycle at each of these keys.
    pub place_pressed: Signal<In, Bit>,
    pub take_back_pressed: Signal<In, Bit>,
    /// The side to move is one of its own.
    pub to_move: Signal<Out, Bit>,
    /// High for a cycle to place a stone on `point`.
    pub place: Signal<Out, Bit>,
    pub point: Signal<Out, Point>,
    /// High for a cycle to take back the person's move too, after they have taken back its own.
    pub take_back: Signal<Out, Bit>,
    /// The score of its last move, or if it plays neither colour, of the best move.
    pub score: Signal<Out, Score>,
    scorer: MoveScorer,
    period: DFF<Bits<13>>,
    best: DFF<Move>,
    shown: DFF<Score>,
    waited: DFF<Bits<PAUSE_BITS>>,
    was_whites_turn: DFF<Bit>,
    undoing: DFF<Bit>,
    pause: Parameter<PAUSE_BITS>,
    acts: Signal<Local, Bit>,
}

impl Opponent {
    pub fn new(pause_cycles: u32) -> Self {
        Self { pause: parameter(pause_cycles), ..Self::default() }
    }
}

impl Logic for Opponent {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, scorer, period, waited, was_whites_turn);
        dff_setup!(self, clock, best, shown, undoing);
        self.scorer.write.next = self.scan.val().valid;
        self.scorer.point.next = self.scan.val().point;
        connect!(scan.val() => scorer.content.next: stone, white);
        self.period.d.next = self.period.q.val() + 1;
        self.scorer.start.next = self.period.q.val() == 0;
        self.scorer.for_white.next = self.whites_turn.val();
        self.scorer.rank.next = 0.into();
        if self.scorer.done.val() {
            self.best.d.next = self.scorer.ranked.val();
        }

        self.to_move.next = !self.over.val()
            && ((self.whites_turn.val() && self.plays.val().get_bit(0))
                || (!self.whites_turn.val() && self.plays.val().get_bit(1)));
        self.was_whites_turn.d.next = self.whites_turn.val();
        self.acts.next = self.waited.q.val() == self.pause.val();
        self.waited.d.next = self.waited.q.val() + 1;
        if !self.to_move.val()
            || self.acts.val()
            || self.whites_turn.val() != self.was_whites_turn.q.val()
        {
            self.waited.d.next = 0.into();
        }

        if self.take_back_pressed.val() {
            self.undoing.d.next = true;
        } else if self.place_pressed.val() || self.empty.val() || self.plays.val() == 0 {
            self.undoing.d.next = false;
        }
        self.take_back.next = self.acts.val() && self.undoing.q.val();
        self.place.next = self.acts.val() && !self.undoing.q.val();
        self.point.next = self.best.q.val().point;

        if self.place.val() || self.plays.val() == 0 {
            self.shown.d.next = self.best.q.val().score;
        }
        self.score.next = self.shown.q.val();
    }
}
