//! What a child's threats and hash entry decide, and the thresholds that they set for the rest.

use gomoku_engine::unit_parameters::MIN_SPLIT_DEPTH;
use gomoku_engine::{MAX_PLY, Score};
use gomoku_registers::accelerator::{ABOVE_ALL_MOVES, DEPTH_OFFSET};

use super::rows::Rows;
use super::words::{Costs, Dossier, Frame, RAZOR_OFFSET, Recalled, Ticket};
use crate::accelerator::constants::{Highest, Horizon, Level, Lowest, NoSpot, level};
use crate::accelerator::words::{Filter, Load, Threats};
use crate::constant::{Const, Zero};
use crate::prelude::*;

/// What needs only one comparison or sum of the inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Facts {
    /// The score if the threats settle the node, and if they do not, its score with no move.
    threat_score: Bits<14>,
    floor: Bits<14>,
    win_in_five: Bits<14>,
    likely_loss: Bits<14>,
    scout: Bit,
    above_horizon: Bit,
    last_ply: Bit,
    beta_is_loss: Bit,
    alpha_is_win: Bit,
}

/// What needs another.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Findings {
    by_threats: Bit,
    floor_raises: Bit,
    floor_cuts: Bit,
    wants_no_proof: Bit,
}

/// The engine's `Judge::open`, short of the evaluation. Its inputs hold for a slot, and `dossier` is
/// right in the last cycle.
#[derive(LogicBlock, Default)]
pub struct Judge {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    pub costs: Signal<In, Costs>,
    pub ticket: Signal<In, Ticket>,
    pub recalled: Signal<In, Recalled>,
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    pub dossier: Signal<Out, Dossier>,
    rows: Rows,
    facts: DFF<Facts>,
    findings: DFF<Findings>,
    ply: Signal<Local, Bits<14>>,
    width: Signal<Local, Bits<14>>,
    frame: Signal<Local, Frame>,
    prunes: Signal<Local, Bit>,
    blank: Zero<Frame>,
    win_in_one: Level<{ level(Score::win_at(1).0) }>,
    loss_in_two: Level<{ level(-Score::win_at(2).0) }>,
    win_in_three: Level<{ level(Score::win_at(3).0) }>,
    loss_in_four: Level<{ level(-Score::win_at(4).0) }>,
    win_in_five: Level<{ level(Score::win_at(5).0) }>,
    likely_loss: Level<{ level(-Score::LIKELY_WIN.0) }>,
    below_all: Level<{ level(-Score::INFINITE.0) }>,
    highest: Highest,
    lowest: Lowest,
    horizon: Horizon,
    shared_depth: Const<10, { (DEPTH_OFFSET + MIN_SPLIT_DEPTH) as u64 }>,
    last_ply: Const<7, { MAX_PLY as u64 }>,
    no_spot: NoSpot,
    razor_offset: Const<15, RAZOR_OFFSET>,
    /// Above every evaluation, and above every move score.
    never_stands: Const<15, { 1 << 14 }>,
    never_moves: Const<8, { ABOVE_ALL_MOVES as u64 + 1 }>,
}

impl Logic for Judge {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rows, facts, findings);
        self.rows.load.next = self.load.val();
        self.rows.depth.next = self.recalled.val().depth;
        self.rows.root.next = self.recalled.val().lead_after;
        self.rows.threatened.next = self.foe.val().open_four;

        self.ply.next = bit_cast::<14, 7>(self.ticket.val().ply);
        self.facts.d.next.win_in_five = self.win_in_five.val() - self.ply.val();
        self.facts.d.next.likely_loss = self.likely_loss.val() + self.ply.val();
        if self.own.val().five {
            self.facts.d.next.threat_score = self.win_in_one.val() - self.ply.val();
        } else if self.foe.val().five {
            self.facts.d.next.threat_score = self.loss_in_two.val() + self.ply.val();
        } else if self.own.val().open_four {
            self.facts.d.next.threat_score = self.win_in_three.val() - self.ply.val();
        } else {
            self.facts.d.next.threat_score = self.win_in_five.val() - self.ply.val();
        }
        if self.foe.val().five {
            self.facts.d.next.floor = self.loss_in_two.val() + self.ply.val();
        } else if self.foe.val().open_four {
            self.facts.d.next.floor = self.loss_in_four.val() + self.ply.val();
        } else {
            self.facts.d.next.floor = self.below_all.val();
        }
        self.width.next = self.ticket.val().beta - self.ticket.val().alpha;
        self.facts.d.next.scout = self.width.val() == 1;
        self.facts.d.next.above_horizon = self.ticket.val().depth > self.horizon.val();
        self.facts.d.next.last_ply = self.ticket.val().ply == self.last_ply.val();
        self.facts.d.next.beta_is_loss = self.ticket.val().beta < self.lowest.val();
        self.facts.d.next.alpha_is_win = self.ticket.val().alpha > self.highest.val();

        self.findings.d.next.by_threats = self.own.val().five
            || self.foe.val().two_fives
            || (!self.foe.val().five
                && (self.own.val().open_four
                    || ((self.own.val().four_three || self.own.val().double_three)
                        && !self.foe.val().four)
                    || (self.ticket.val().alpha >= self.facts.q.val().win_in_five)));
        self.findings.d.next.floor_raises = self.facts.q.val().floor > self.ticket.val().alpha;
        self.findings.d.next.floor_cuts = self.facts.q.val().floor >= self.ticket.val().beta;
        self.findings.d.next.wants_no_proof =
            self.ticket.val().alpha >= self.facts.q.val().likely_loss;

        self.frame.next = self.blank.val();
        self.frame.next.alpha = self.ticket.val().alpha;
        self.frame.next.beta = self.ticket.val().beta;
        self.frame.next.score = self.facts.q.val().floor;
        self.frame.next.depth = self.ticket.val().depth;
        self.frame.next.principal = !self.facts.q.val().scout;
        self.frame.next.expects_cut = self.ticket.val().matters && self.facts.q.val().scout;
        self.frame.next.shareable = self.recalled.val().depth >= self.shared_depth.val();
        self.frame.next.hint = self.recalled.val().hint;
        self.frame.next.move_limit = self.rows.row.val().move_limit;
        self.frame.next.best_spot = self.no_spot.val();
        self.frame.next.way_in = self.ticket.val().attempt;
        self.dossier.next.settled = self.findings.q.val().floor_cuts;
        self.dossier.next.stand_at = self.never_stands.val();
        self.dossier.next.razor_at = 0.into();
        self.dossier.next.least_first = 1.into();
        self.dossier.next.gap_limit = self.rows.row.val().gap_limit;
        self.dossier.next.hint_four = self.recalled.val().hint_four;
        self.dossier.next.own = self.own.val();
        self.dossier.next.foe = self.foe.val();
        self.prunes.next = self.facts.q.val().scout && !self.recalled.val().lead_after;

        if self.findings.q.val().by_threats {
            self.dossier.next.settled = true;
            self.frame.next.score = self.facts.q.val().threat_score;
        } else if self.facts.q.val().last_ply {
            self.dossier.next.settled = false;
            self.dossier.next.stand_at = 0.into();
        } else if self.foe.val().five {
            self.frame.next.filter = Filter::Blocks;
            self.frame.next.move_limit = 1.into();
        } else if !self.facts.q.val().above_horizon {
            self.frame.next.filter = Filter::LinkedFours;
            self.frame.next.least_score = self.costs.val().least_four_score;
            self.dossier.next.settled = false;
            self.dossier.next.stand_at = bit_cast::<15, 14>(self.ticket.val().beta);
            if !self.rows.row.val().move_limit.any() {
                self.dossier.next.least_first = self.never_moves.val();
            } else if self.costs.val().least_four_score.any() {
                self.dossier.next.least_first = bit_cast::<8, 7>(self.costs.val().least_four_score);
            }
        } else if self.prunes.val() && self.recalled.val().cutoff {
            self.dossier.next.settled = true;
            self.frame.next.score = self.recalled.val().score;
        } else {
            self.frame.next.broad = true;
            self.frame.next.depth = self.recalled.val().depth;
            if self.foe.val().open_four {
                self.frame.next.filter = Filter::Defences;
            } else {
                self.frame.next.may_give_up = self.findings.q.val().wants_no_proof;
            }
            if self.recalled.val().lead_after {
                self.frame.next.root = true;
                self.frame.next.principal = true;
                self.frame.next.answered = true;
                self.frame.next.tried = 1.into();
            }
            if self.prunes.val() && !self.facts.q.val().beta_is_loss {
                self.dossier.next.stand_at = bit_cast::<15, 14>(self.ticket.val().beta)
                    + bit_cast::<15, 14>(self.rows.row.val().futility);
            }
            if self.prunes.val() && !self.facts.q.val().alpha_is_win {
                self.dossier.next.razor_at = (bit_cast::<15, 14>(self.ticket.val().alpha)
                    | self.razor_offset.val())
                    - bit_cast::<15, 14>(self.rows.row.val().razor);
            }
        }
        if self.findings.q.val().floor_raises && (self.frame.val().filter != Filter::LinkedFours) {
            self.frame.next.alpha = self.facts.q.val().floor;
            self.frame.next.raised = true;
        }
        self.dossier.next.frame = self.frame.val();
    }
}
