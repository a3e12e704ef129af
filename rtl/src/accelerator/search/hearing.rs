//! The last word on a child, once its evaluation and its first move are known.

use gomoku_registers::accelerator::ABOVE_ALL_MOVES;

use super::words::{Attempt, Dossier, Frame, RAZOR_OFFSET, Ticket};
use crate::accelerator::constants::{Level, NoSpot, level};
use crate::accelerator::selector::Selection;
use crate::accelerator::words::{Filter, Move, Threats};
use crate::constant::Const;
use crate::prelude::*;

/// What becomes of a child that does not end at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Ruling {
    /// It has only fours, and is to be tried again with no depth.
    pub razored: Bit,
    /// It starts on its moves, with `first`. The hint scores [`ABOVE_ALL_MOVES`].
    pub expands: Bit,
    pub first: Move,
    pub frame: Frame,
}

/// The ticket and the dossier hold for the turn, and the datapath's answers come in its cycle 2.
#[derive(LogicBlock, Default)]
pub struct Hearing {
    pub clock: Signal<In, Clock>,
    pub ticket: Signal<In, Ticket>,
    pub dossier: Signal<In, Dossier>,
    pub evaluation: Signal<In, Bits<14>>,
    pub selection: Signal<In, Selection>,
    /// The child's value if it does end, in cycle 2.
    pub score: Signal<Out, Bits<14>>,
    /// In cycle 3.
    pub ruling: Signal<Out, Ruling>,
    held: DFF<Ruling>,
    /// From cycle 1.
    hint_may_be_played: DFF<Bit>,
    frame: Signal<Local, Frame>,
    attempt: Signal<Local, Attempt>,
    first: Signal<Local, Move>,
    own: Signal<Local, Threats>,
    undecided: Signal<Local, Bit>,
    razored: Signal<Local, Bit>,
    even: Level<{ level(0) }>,
    razor_offset: Const<15, RAZOR_OFFSET>,
    no_spot: NoSpot,
    above_all_moves: Const<7, { ABOVE_ALL_MOVES as u64 }>,
}

impl Logic for Hearing {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held, hint_may_be_played);
        self.frame.next = self.dossier.val().frame;
        self.attempt.next = self.ticket.val().attempt;
        self.own.next = self.dossier.val().own;
        self.first.next = self.selection.val().first;
        self.hint_may_be_played.d.next = self.frame.val().broad
            && !self.frame.val().root
            && (self.ticket.val().opening || (self.frame.val().hint != self.attempt.val().spot));

        self.score.next = self.evaluation.val();
        if self.dossier.val().settled {
            self.score.next = self.frame.val().score;
        } else if self.frame.val().broad && !self.selection.val().has_first {
            // With no point left to play on, it is a draw.
            self.score.next = self.frame.val().score;
            if self.frame.val().filter == Filter::All {
                self.score.next = self.even.val();
            }
        }
        self.undecided.next = !self.dossier.val().settled
            && (bit_cast::<15, 14>(self.evaluation.val()) < self.dossier.val().stand_at);
        self.razored.next = (bit_cast::<15, 14>(self.evaluation.val()) | self.razor_offset.val())
            <= self.dossier.val().razor_at;
        self.held.d.next.razored =
            self.undecided.val() && self.razored.val() && self.own.val().four;
        self.held.d.next.expands = self.undecided.val()
            && !self.razored.val()
            && (bit_cast::<8, 7>(self.first.val().score) >= self.dossier.val().least_first);

        self.frame.next.evaluation = self.evaluation.val();
        self.frame.next.top_score = self.first.val().score;
        if self.frame.val().filter == Filter::LinkedFours {
            self.frame.next.score = self.evaluation.val();
            if self.evaluation.val() > self.frame.val().alpha {
                self.frame.next.alpha = self.evaluation.val();
            }
        } else if self.frame.val().broad && (self.first.val().score > self.dossier.val().gap_limit)
        {
            self.frame.next.least_score = self.first.val().score - self.dossier.val().gap_limit;
        }
        if self.hint_may_be_played.q.val() && self.selection.val().hint_is_vacant {
            self.first.next.score = self.above_all_moves.val();
            self.first.next.spot = self.frame.val().hint;
            self.first.next.four = self.dossier.val().hint_four;
        } else if !self.frame.val().root {
            self.frame.next.hint = self.no_spot.val();
        }
        self.held.d.next.first = self.first.val();
        self.held.d.next.frame = self.frame.val();
        self.ruling.next = self.held.q.val();
    }
}
