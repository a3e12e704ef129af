//! The node decoder: what a child's threats and table entry decide, and the thresholds for its
//! evaluation.

use gomoku_engine::unit_parameters::MIN_SPLIT_DEPTH;
use gomoku_engine::{MAX_PLY, Score};
use gomoku_registers::accelerator::DEPTH_OFFSET;

use super::depth_tables::DepthTables;
use super::types::{Costs, DecodedNode, Job, ProbeResult, RAZOR_OFFSET, Sideband, StackFrame};
use crate::accelerator::prelude::*;

/// The results of one comparison or sum of the inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct FirstStage {
    /// The node's score if the threats decide it.
    threat_score: Bits<SCORE_W>,
    /// Its score if no move answers the threats: a lower bound.
    floor: Bits<SCORE_W>,
    win_in_five: Bits<SCORE_W>,
    likely_loss: Bits<SCORE_W>,
    null_window: Bit,
    /// It has depth left.
    above_horizon: Bit,
    last_ply: Bit,
    beta_is_loss: Bit,
    alpha_is_win: Bit,
    /// The side to move is black, in renju, whose forks may be fouls.
    has_fouls: Bit,
    allows_vcf: Bit,
}

/// The comparisons of those results.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct SecondStage {
    /// The threats decide the node, or mate-distance pruning does.
    by_threats: Bit,
    /// The lower bound is above alpha, and reaches beta.
    floor_raises: Bit,
    floor_cuts: Bit,
    /// Alpha is above every proved loss, so a likely loss will do.
    wants_no_proof: Bit,
}

/// The engine's `NodeRules::enter_in_unit`, short of the evaluation. Its inputs hold for a slot,
/// and `decoded` is valid in the last cycle.
#[derive(LogicBlock, Default)]
pub struct NodeDecoder {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub renju: Signal<In, Bit>,
    pub job: Signal<In, Job>,
    pub costs: Signal<In, Costs>,
    pub sideband: Signal<In, Sideband>,
    pub probe: Signal<In, ProbeResult>,
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    pub decoded: Signal<Out, DecodedNode>,
    depth_tables: DepthTables,
    first_stage: DFF<FirstStage>,
    second_stage: DFF<SecondStage>,
    ply: Signal<Local, Bits<SCORE_W>>,
    width: Signal<Local, Bits<SCORE_W>>,
    frame: Signal<Local, StackFrame>,
    /// Table cutoffs, reverse futility and razoring are allowed.
    prunes: Signal<Local, Bit>,
    blank: Zero<StackFrame>,
    win_in_one: ScoreConst<{ biased(Score::win_at(1).0) }>,
    loss_in_two: ScoreConst<{ biased(-Score::win_at(2).0) }>,
    win_in_three: ScoreConst<{ biased(Score::win_at(3).0) }>,
    loss_in_four: ScoreConst<{ biased(-Score::win_at(4).0) }>,
    win_in_five: ScoreConst<{ biased(Score::win_at(5).0) }>,
    likely_loss: ScoreConst<{ biased(-Score::LIKELY_WIN.0) }>,
    below_all: ScoreConst<{ biased(-Score::INFINITE.0) }>,
    highest: MaxEvaluation,
    lowest: MinEvaluation,
    horizon: Horizon,
    min_split_depth: Const<DEPTH_W, { (DEPTH_OFFSET + MIN_SPLIT_DEPTH) as u64 }>,
    last_ply: Const<PLY_W, { MAX_PLY as u64 }>,
    no_spot: NoSpot,
    razor_offset: Const<WIDE_SCORE_W, RAZOR_OFFSET>,
    /// Above every evaluation.
    never_cuts: Const<WIDE_SCORE_W, { 1 << 14 }>,
}

impl Logic for NodeDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, depth_tables, first_stage, second_stage);
        self.depth_tables.table_write.next = self.table_write.val();
        self.depth_tables.depth.next = self.sideband.val().depth;
        self.depth_tables.root.next = self.probe.val().first_is_searched;
        self.depth_tables.threatened.next = self.foe.val().open_four;

        // Cycle 0: the scores that the threats would give.
        self.ply.next = bit_cast::<SCORE_W, _>(self.sideband.val().ply);
        self.first_stage.d.next.win_in_five = self.win_in_five.val() - self.ply.val();
        self.first_stage.d.next.likely_loss = self.likely_loss.val() + self.ply.val();
        if self.own.val().five {
            self.first_stage.d.next.threat_score = self.win_in_one.val() - self.ply.val();
        } else if self.foe.val().five {
            self.first_stage.d.next.threat_score = self.loss_in_two.val() + self.ply.val();
        } else if self.own.val().open_four {
            self.first_stage.d.next.threat_score = self.win_in_three.val() - self.ply.val();
        } else {
            self.first_stage.d.next.threat_score = self.win_in_five.val() - self.ply.val();
        }
        if self.foe.val().five {
            self.first_stage.d.next.floor = self.loss_in_two.val() + self.ply.val();
        } else if self.foe.val().open_four {
            self.first_stage.d.next.floor = self.loss_in_four.val() + self.ply.val();
        } else {
            self.first_stage.d.next.floor = self.below_all.val();
        }
        self.width.next = self.sideband.val().beta - self.sideband.val().alpha;
        self.first_stage.d.next.null_window = self.width.val() == 1;
        self.first_stage.d.next.above_horizon = self.sideband.val().depth > self.horizon.val();
        self.first_stage.d.next.last_ply = self.sideband.val().ply == self.last_ply.val();
        self.first_stage.d.next.beta_is_loss = self.sideband.val().beta < self.lowest.val();
        self.first_stage.d.next.alpha_is_win = self.sideband.val().alpha > self.highest.val();
        self.first_stage.d.next.has_fouls = self.renju.val()
            && (self.job.val().white == ((self.sideband.val().ply ^ self.job.val().ply) & 1).any());
        self.first_stage.d.next.allows_vcf = self.costs.val().vcf_steps.any();

        // Cycle 1: compare them with the window.
        self.second_stage.d.next.by_threats = self.own.val().five
            || self.foe.val().two_fives
            || (!self.foe.val().five
                && (self.own.val().open_four
                    || ((self.own.val().four_three || self.own.val().double_three)
                        && !self.foe.val().four
                        && !self.first_stage.q.val().has_fouls)
                    || (self.sideband.val().alpha >= self.first_stage.q.val().win_in_five)));
        self.second_stage.d.next.floor_raises =
            self.first_stage.q.val().floor > self.sideband.val().alpha;
        self.second_stage.d.next.floor_cuts =
            self.first_stage.q.val().floor >= self.sideband.val().beta;
        self.second_stage.d.next.wants_no_proof =
            self.sideband.val().alpha >= self.first_stage.q.val().likely_loss;

        // The frame and thresholds of an ordinary node.
        self.frame.next = self.blank.val();
        connect!(sideband.val() => frame.next: alpha, beta);
        self.frame.next.score = self.first_stage.q.val().floor;
        self.frame.next.depth = self.sideband.val().depth;
        self.frame.next.pv = !self.first_stage.q.val().null_window;
        self.frame.next.cut_node =
            self.sideband.val().pv_or_cut && self.first_stage.q.val().null_window;
        self.frame.next.may_split = self.sideband.val().depth >= self.min_split_depth.val();
        self.frame.next.hash_move = self.probe.val().hash_move;
        self.frame.next.move_limit = self.depth_tables.row.val().move_limit;
        self.frame.next.best_spot = self.no_spot.val();
        self.frame.next.parent_search = self.sideband.val().search;
        self.decoded.next.settled = self.second_stage.q.val().floor_cuts;
        self.decoded.next.cutoff_at = self.never_cuts.val();
        self.decoded.next.razor_at = 0.into();
        self.decoded.next.has_vcf = false;
        self.decoded.next.gap_limit = self.depth_tables.row.val().gap_limit;
        self.decoded.next.hash_move_four = self.probe.val().hash_move_four;
        connect!(self => decoded.next: own, foe);
        self.prunes.next =
            self.first_stage.q.val().null_window && !self.probe.val().first_is_searched;

        // In order: threats decide; too deep; a forced block; the horizon; table cutoff; full width.
        if self.second_stage.q.val().by_threats {
            self.decoded.next.settled = true;
            self.frame.next.score = self.first_stage.q.val().threat_score;
        } else if self.first_stage.q.val().last_ply {
            self.decoded.next.settled = false;
            self.decoded.next.cutoff_at = 0.into();
        } else if self.foe.val().five {
            self.frame.next.filter = MoveFilter::Blocks;
            self.frame.next.move_limit = 1.into();
        } else if !self.first_stage.q.val().above_horizon {
            self.frame.next.filter = MoveFilter::LinkedFours;
            self.decoded.next.settled = false;
            self.decoded.next.has_vcf = true;
            self.decoded.next.cutoff_at = 0.into();
            if self.first_stage.q.val().allows_vcf {
                self.decoded.next.cutoff_at = bit_cast::<WIDE_SCORE_W, _>(self.sideband.val().beta);
            }
        } else if self.prunes.val() && self.probe.val().cutoff {
            self.decoded.next.settled = true;
            self.frame.next.score = self.probe.val().score;
        } else {
            self.frame.next.full_width = true;
            self.decoded.next.has_vcf = self.first_stage.q.val().allows_vcf
                && self.own.val().four
                && !self.probe.val().has_no_vcf;
            if self.foe.val().open_four {
                self.frame.next.filter = MoveFilter::Defences;
            } else {
                self.frame.next.may_assume_loss = self.second_stage.q.val().wants_no_proof;
            }
            if self.probe.val().first_is_searched {
                self.frame.next.root = true;
                self.frame.next.pv = true;
                self.frame.next.has_score = true;
                self.frame.next.tried = 1.into();
            }
            if self.prunes.val() && !self.first_stage.q.val().beta_is_loss {
                self.decoded.next.cutoff_at = bit_cast::<WIDE_SCORE_W, _>(self.sideband.val().beta)
                    + bit_cast::<WIDE_SCORE_W, _>(self.depth_tables.row.val().futility);
            }
            if self.prunes.val() && !self.first_stage.q.val().alpha_is_win {
                self.decoded.next.razor_at =
                    (bit_cast::<WIDE_SCORE_W, _>(self.sideband.val().alpha)
                        | self.razor_offset.val())
                        - bit_cast::<WIDE_SCORE_W, _>(self.depth_tables.row.val().razor);
            }
        }
        if self.second_stage.q.val().floor_raises
            && (self.frame.val().filter != MoveFilter::LinkedFours)
        {
            self.frame.next.alpha = self.first_stage.q.val().floor;
            self.frame.next.raised = true;
        }
        self.decoded.next.frame = self.frame.val();
    }
}
