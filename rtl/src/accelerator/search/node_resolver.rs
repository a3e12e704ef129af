//! The node resolver: once a child's evaluation and first move arrive, it says whether the child is
//! a leaf or expands.

use gomoku_registers::accelerator::ABOVE_ALL_MOVES;

use super::types::{ChildSearch, DecodedNode, RAZOR_OFFSET, Sideband, StackFrame};
use crate::accelerator::prelude::*;
use crate::accelerator::selector::Selection;

/// What becomes of a child. Unless it expands, it is a leaf.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Resolution {
    /// It starts on its moves, with `first`. The hash move scores [`ABOVE_ALL_MOVES`].
    pub expands: Bit,
    /// If so, its VCF search comes before them, and `first` waits in the frame.
    pub has_vcf: Bit,
    pub first: Move,
    pub frame: StackFrame,
}

/// The sideband and the decoded node hold for the turn, and the datapath's results come in its
/// cycle 2.
#[derive(LogicBlock, Default)]
pub struct NodeResolver {
    pub clock: Signal<In, Clock>,
    pub sideband: Signal<In, Sideband>,
    pub decoded: Signal<In, DecodedNode>,
    pub evaluation: Signal<In, Bits<SCORE_W>>,
    pub selection: Signal<In, Selection>,
    /// The child's score if it is a leaf, in cycle 2.
    pub score: Signal<Out, Bits<SCORE_W>>,
    /// In cycle 3.
    pub resolution: Signal<Out, Resolution>,
    held: DFF<Resolution>,
    /// From cycle 1.
    hash_move_allowed: DFF<Bit>,
    frame: Signal<Local, StackFrame>,
    search: Signal<Local, ChildSearch>,
    first: Signal<Local, Move>,
    razored: Signal<Local, Bit>,
    razor_offset: Const<WIDE_SCORE_W, RAZOR_OFFSET>,
    zero_score: ScoreConst<{ biased(0) }>,
    no_spot: NoSpot,
    above_all_moves: Const<MOVE_SCORE_W, { ABOVE_ALL_MOVES as u64 }>,
}

impl Logic for NodeResolver {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held, hash_move_allowed);
        self.frame.next = self.decoded.val().frame;
        self.search.next = self.sideband.val().search;
        self.first.next = self.selection.val().first;
        self.hash_move_allowed.d.next = self.frame.val().full_width
            && !self.frame.val().root
            && (self.sideband.val().job_root
                || (self.frame.val().hash_move != self.search.val().spot));

        // The score if it is a leaf, and whether it is one.
        self.score.next = self.evaluation.val();
        if self.decoded.val().settled {
            self.score.next = self.frame.val().score;
        } else if !self.selection.val().has_first
            && (self.frame.val().full_width || (self.frame.val().filter == MoveFilter::Blocks))
        {
            // With no legal answer to a threat it is lost, and with no threat it is a draw.
            self.score.next = self.frame.val().score;
            if self.frame.val().filter == MoveFilter::All {
                self.score.next = self.zero_score.val();
            }
        }
        self.razored.next = (bit_cast::<WIDE_SCORE_W, _>(self.evaluation.val())
            | self.razor_offset.val())
            <= self.decoded.val().razor_at;
        self.held.d.next.expands = !self.decoded.val().settled
            && (!self.razored.val() || self.decoded.val().has_vcf)
            && self.selection.val().has_first
            && (bit_cast::<WIDE_SCORE_W, _>(self.evaluation.val()) < self.decoded.val().cutoff_at);
        self.held.d.next.has_vcf = self.decoded.val().has_vcf;

        // Complete its frame, and put the hash move first if its point is vacant.
        self.frame.next.top_score = self.first.val().score;
        if self.frame.val().filter == MoveFilter::LinkedFours {
            self.frame.next.score = self.evaluation.val();
            if self.evaluation.val() > self.frame.val().alpha {
                self.frame.next.alpha = self.evaluation.val();
            }
        } else if self.frame.val().full_width
            && (self.first.val().score > self.decoded.val().gap_limit)
        {
            self.frame.next.least_score = self.first.val().score - self.decoded.val().gap_limit;
        }
        if self.hash_move_allowed.q.val() && self.selection.val().hash_move_is_vacant {
            self.first.next.score = self.above_all_moves.val();
            self.first.next.spot = self.frame.val().hash_move;
            self.first.next.four = self.decoded.val().hash_move_four;
        } else if !self.frame.val().root {
            self.frame.next.hash_move = self.no_spot.val();
        }
        // A razored node has its VCF search alone.
        if self.razored.val() {
            self.frame.next.full_width = false;
            self.frame.next.score = self.evaluation.val();
        } else if self.decoded.val().has_vcf && self.frame.val().full_width {
            self.frame.next.next_move = self.first.val();
        }
        connect!(self => held.d.next: first, frame);
        self.resolution.next = self.held.q.val();
    }
}
