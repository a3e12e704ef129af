//! The state machine. Its states follow the cycles of the scorer's step.

use gomoku_engine::{MAX_PLY, Margins, Score};
use rust_hdl::prelude::*;

use super::frame::{Frame, Job, score};
use super::memory::{INDEX, Memory};
use super::planner::Planner;
use super::stack::Stack;
use crate::accelerator::given::{Fixed, fixed};
use crate::accelerator::scorer::{Candidate, Request, Sight, Step};

const _: () = assert!(MAX_PLY == 127, "the ply is seven bits, and all ones is the last");

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// Cycles 0 and 1 of a play: the planner works out the child.
    Cost,
    Reduce,
    /// Cycle 2: the frame goes on the stack and the child's takes its place.
    Push,
    /// Cycles 3 to 5: the parent's next move is asked for, and the hash table read.
    Enter,
    Probe,
    Recall,
    /// The third phase of a play under exact five.
    FarPlay,
    /// Cycle 6: threats or the hash table may end the node or force its move.
    Threats,
    /// Cycles 7 and 8: the evaluation and the best move are on their way.
    Sum,
    Clamp,
    /// Cycle 9: the node ends on its evaluation, or plays its first move.
    Judge,
    /// Cycle 10: the same for a razored node, whose best four comes a cycle later.
    Razored,
    /// Cycle 0 of an undo: the parent's frame comes back and takes in the child's score.
    Resume,
    /// The third phase of an undo under exact five.
    FarUndo,
    /// The last cycle of an undo: the node plays again or ends.
    Choose,
    /// The job's own node has ended.
    Finish,
}

/// Runs one [`Job`] at a time on the scorer's position, and leaves that as it was.
#[derive(LogicBlock, Default)]
pub struct Search {
    pub clock: Signal<In, Clock>,
    /// Drops the search. The board must be swept afterwards.
    pub reset: Signal<In, Bit>,
    pub exact: Signal<In, Bit>,
    pub job: Signal<In, Job>,
    pub budget: Signal<In, Bits<32>>,
    pub abort: Signal<In, Bit>,
    /// The next four hold the result once this falls.
    pub busy: Signal<Out, Bit>,
    pub stopped: Signal<Out, Bit>,
    pub score: Signal<Out, Bits<14>>,
    pub best_spot: Signal<Out, Bits<8>>,
    pub nodes: Signal<Out, Bits<32>>,
    /// These four are the [`Memory`]'s.
    pub any_step: Signal<In, Step>,
    pub zero_key: Signal<In, Bit>,
    pub erase: Signal<In, Bit>,
    pub erase_index: Signal<In, Bits<INDEX>>,
    /// The rest are the scorer's.
    pub step: Signal<Out, Step>,
    pub white_to_move: Signal<Out, Bit>,
    pub request: Signal<Out, Request>,
    pub least: Signal<Out, Bits<7>>,
    pub sight: Signal<In, Sight>,
    pub best: Signal<In, Candidate>,
    pub found: Signal<In, Bit>,
    planner: Planner,
    memory: Memory,
    stack: Stack,
    state: DFF<State>,
    frame: DFF<Frame>,
    white: DFF<Bit>,
    ply: DFF<Bits<7>>,
    /// The ply of the frame in the registers, which lags `ply` on the way up.
    frame_ply: DFF<Bits<7>>,
    first_ply: DFF<Bits<7>>,
    count: DFF<Bits<32>>,
    aborted: DFF<Bit>,
    /// No more stones may be played.
    spent: DFF<Bit>,
    halted: DFF<Bit>,
    /// The score of making five with the `n + 1`th stone from here, negated for the foe's.
    ends: [DFF<Bits<14>>; 5],
    /// The window already lies beyond a win in 5, a loss in 2 and a loss in 4.
    beyond: DFF<Bits<3>>,
    only_fours: DFF<Bit>,
    /// What `Resume` tells `Choose`: search the move again, or beta is reached.
    again: DFF<Bit>,
    cut: DFF<Bit>,
    /// The decision of this cycle.
    play: Signal<Local, Bit>,
    leave: Signal<Local, Bit>,
    chosen: Signal<Local, Candidate>,
    node: Signal<Local, Frame>,
    saved: Signal<Local, Frame>,
    returned: Signal<Local, Bits<14>>,
    hinted: Signal<Local, Bit>,
    next_score: Signal<Local, Bits<7>>,
    at_ply_0: [Fixed<Bits<14>>; 5],
    least_four: Fixed<Bits<7>>,
    lowest: Fixed<Bits<14>>,
    infinitely_low: Fixed<Bits<14>>,
    level: Fixed<Bits<14>>,
}

impl Search {
    /// A unit that prunes and reduces by `margins`.
    pub fn new(margins: &Margins) -> Self {
        let win = Score::win_at;
        Self {
            planner: Planner::new(margins),
            memory: Memory::new(),
            at_ply_0: [win(1), -win(2), win(3), -win(4), win(5)].map(score),
            least_four: fixed(margins.least_four_score.max(1).to_bits()),
            lowest: score(-Score::EVALUATION_LIMIT),
            infinitely_low: score(-Score::INFINITE),
            level: score(Score(0)),
            ..Self::default()
        }
    }
}

impl Logic for Search {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, planner, memory, stack);
        dff_setup!(self, clock, state, frame, white, ply, frame_ply, first_ply, count, aborted);
        dff_setup!(self, clock, spent, halted, beyond, only_fours, again, cut);
        self.node.next = self.frame.q.val();

        self.frame_ply.d.next = self.ply.q.val();
        self.returned.next = bit_cast::<14, 7>(self.ply.q.val());
        for n in 0..5 {
            self.ends[n].clock.next = self.clock.val();
            if (n & 1) == 0 {
                self.ends[n].d.next = self.at_ply_0[n].val() - self.returned.val();
            } else {
                self.ends[n].d.next = self.at_ply_0[n].val() + self.returned.val();
            }
        }
        self.beyond.d.next = bits::<3>(0)
            .replace_bit(0, self.node.val().alpha >= self.ends[4].q.val())
            .replace_bit(1, self.node.val().beta <= self.ends[1].q.val())
            .replace_bit(2, self.node.val().beta <= self.ends[3].q.val());
        self.aborted.d.next = self.aborted.q.val() || self.abort.val();
        self.spent.d.next = self.aborted.q.val() || (self.count.q.val() == self.budget.val());
        self.hinted.next = self.memory.recall.val().hinted && self.sight.val().vacant;
        self.next_score.next = self.stack.upcoming.val().get_bits::<7>(9);

        self.play.next = false;
        self.leave.next = false;
        self.chosen.next = self.best.val();
        match self.state.q.val() {
            State::Idle => {
                if self.job.val().start {
                    self.state.d.next = State::Enter;
                    self.white.d.next = self.job.val().white;
                    self.ply.d.next = self.job.val().ply;
                    self.first_ply.d.next = self.job.val().ply;
                    self.frame.d.next.depth = self.job.val().depth;
                    self.frame.d.next.alpha = self.job.val().alpha;
                    self.frame.d.next.beta = self.job.val().beta;
                    self.count.d.next = 0.into();
                    self.aborted.d.next = false;
                    self.halted.d.next = false;
                }
            }
            State::Cost => {
                self.state.d.next = State::Reduce;
                self.count.d.next = self.count.q.val() + 1;
                if self.node.val().score > self.node.val().alpha {
                    self.frame.d.next.alpha = self.node.val().score;
                    self.frame.d.next.raised = true;
                }
            }
            State::Reduce => self.state.d.next = State::Push,
            State::Push => {
                self.state.d.next = State::Enter;
                self.white.d.next = !self.white.q.val();
                self.ply.d.next = self.ply.q.val() + 1;
                self.frame_ply.d.next = self.ply.q.val() + 1;
                self.frame.d.next.depth = self.planner.plan.val().child_depth;
                self.frame.d.next.beta = 0 - self.node.val().alpha;
                self.frame.d.next.alpha = !self.node.val().alpha;
                if self.node.val().whole {
                    self.frame.d.next.alpha = 0 - self.node.val().beta;
                }
            }
            State::Enter => {
                self.state.d.next = State::Probe;
                self.frame.d.next.scout = (self.node.val().alpha + 1) == self.node.val().beta;
                self.frame.d.next.raised = false;
                self.frame.d.next.broad = false;
                self.frame.d.next.fours = false;
                self.frame.d.next.tried = 0.into();
                self.frame.d.next.hint = 255.into();
                self.frame.d.next.best_spot = 255.into();
                self.frame.d.next.whole = true;
                self.only_fours.d.next = self.node.val().depth <= 512;
            }
            State::Probe => self.state.d.next = State::Recall,
            State::Recall => {
                self.state.d.next = State::Threats;
                if self.exact.val() {
                    self.state.d.next = State::FarPlay;
                }
            }
            State::FarPlay => self.state.d.next = State::Threats,
            State::Threats => {
                self.state.d.next = State::Sum;
                self.frame.d.next.threatened = self.sight.val().foe_open_four;
                self.chosen.next = bit_cast::<16, 8>(self.sight.val().block) << 1;
                self.leave.next = true;
                if self.sight.val().own_five {
                    self.frame.d.next.score = self.ends[0].q.val();
                } else if self.sight.val().foe_five {
                    self.frame.d.next.score = self.ends[1].q.val();
                    if !self.sight.val().foe_two_fives {
                        self.leave.next = !self.ply.q.val().all() && self.beyond.q.val().get_bit(1);
                        self.play.next = !self.ply.q.val().all() && !self.beyond.q.val().get_bit(1);
                    }
                } else if self.sight.val().own_open_four {
                    self.frame.d.next.score = self.ends[2].q.val();
                } else if (self.sight.val().own_fork && !self.sight.val().foe_four)
                    || self.beyond.q.val().get_bit(0)
                {
                    self.frame.d.next.score = self.ends[4].q.val();
                } else {
                    self.frame.d.next.score = self.memory.recall.val().score;
                    self.leave.next = self.memory.recall.val().cutoff && !self.ply.q.val().all();
                }
            }
            State::Sum => self.state.d.next = State::Clamp,
            State::Clamp => self.state.d.next = State::Judge,
            State::Judge => {
                self.frame.d.next.score = self.sight.val().evaluation;
                self.frame.d.next.top = self.best.val().get_bits::<7>(9);
                if self.hinted.val() && !self.only_fours.q.val() {
                    self.chosen.next = (0xfe00
                        | (bit_cast::<16, 8>(self.memory.recall.val().spot) << 1))
                        .replace_bit(0, self.memory.recall.val().four);
                }
                if bit_cast::<15, 14>(self.sight.val().evaluation) >= self.planner.stand_at.val() {
                    self.leave.next = true;
                } else if self.sight.val().evaluation <= self.planner.razor_at.val() {
                    self.state.d.next = State::Razored;
                    self.frame.d.next.depth = 512.into();
                    self.only_fours.d.next = true;
                    self.leave.next = !self.sight.val().own_four;
                } else if self.only_fours.q.val() {
                    self.frame.d.next.fours = true;
                    self.play.next = self.found.val();
                    self.leave.next = !self.found.val();
                } else {
                    self.frame.d.next.broad = true;
                    if self.hinted.val() {
                        self.frame.d.next.hint = self.memory.recall.val().spot;
                    }
                    self.play.next = self.found.val();
                    if self.node.val().threatened {
                        self.frame.d.next.score = self.ends[3].q.val();
                        self.play.next = !self.beyond.q.val().get_bit(2);
                    } else if self.found.val() {
                        self.frame.d.next.score = self.infinitely_low.val();
                    } else {
                        self.frame.d.next.score = self.level.val();
                    }
                    self.leave.next = !self.play.val();
                }
            }
            State::Razored => {
                self.frame.d.next.fours = true;
                self.play.next = self.found.val();
                self.leave.next = !self.found.val();
            }
            State::Resume => {
                self.state.d.next = State::Choose;
                if self.exact.val() {
                    self.state.d.next = State::FarUndo;
                }
                self.frame.d.next = self.stack.parent.val();
                self.returned.next = 0 - self.node.val().score;
                self.cut.d.next = self.returned.val() >= self.stack.parent.val().beta;
                if !self.stack.parent.val().whole
                    && (self.returned.val() > self.stack.parent.val().alpha)
                    && (self.stack.parent.val().reduced
                        || (self.returned.val() < self.stack.parent.val().beta))
                {
                    self.again.d.next = true;
                } else {
                    self.again.d.next = false;
                    self.frame.d.next.tried = self.stack.parent.val().tried + 1;
                    if self.returned.val() > self.stack.parent.val().score {
                        self.frame.d.next.score = self.returned.val();
                    }
                    if self.returned.val() > self.stack.parent.val().alpha {
                        self.frame.d.next.best_spot = self.stack.parent.val().move_spot;
                        self.frame.d.next.best_four = self.stack.parent.val().move_four;
                    }
                }
            }
            State::FarUndo => self.state.d.next = State::Choose,
            State::Choose => {
                self.frame.d.next.whole = self.again.q.val();
                self.chosen.next = self.stack.upcoming.val();
                if self.again.q.val() {
                    self.play.next = true;
                    self.chosen.next = ((bit_cast::<16, 7>(self.node.val().move_score) << 9)
                        | (bit_cast::<16, 8>(self.node.val().move_spot) << 1))
                        .replace_bit(0, self.node.val().move_four);
                } else if self.node.val().broad && (self.node.val().score < self.lowest.val()) {
                    self.play.next = !self.cut.q.val()
                        && self.node.val().more_if_losing
                        && self.next_score.val().any();
                } else {
                    self.play.next = !self.cut.q.val()
                        && self.node.val().more
                        && (self.next_score.val() >= self.node.val().least);
                }
                self.leave.next = !self.play.val();
            }
            _ => self.state.d.next = State::Idle,
        }

        // Between steps the scorer looks whether the hint's point is empty.
        self.step.next.start = false;
        self.step.next.wall = false;
        self.step.next.lift = false;
        self.step.next.white = self.white.q.val();
        self.step.next.spot = self.memory.recall.val().spot;
        if self.play.val() && self.spent.q.val() {
            self.halted.d.next = true;
            self.leave.next = true;
        }
        if self.leave.val() && (self.ply.q.val() == self.first_ply.q.val()) {
            self.state.d.next = State::Finish;
        } else if self.leave.val() {
            self.state.d.next = State::Resume;
            self.white.d.next = !self.white.q.val();
            self.ply.d.next = self.ply.q.val() - 1;
            self.step.next.start = true;
            self.step.next.lift = true;
            self.step.next.white = !self.white.q.val();
            self.step.next.spot = self.stack.parent.val().move_spot;
        } else if self.play.val() {
            self.state.d.next = State::Cost;
            self.frame.d.next.move_score = self.chosen.val().get_bits::<7>(9);
            self.frame.d.next.move_spot = self.chosen.val().get_bits::<8>(1);
            self.frame.d.next.move_four = self.chosen.val().get_bit(0);
            self.step.next.start = true;
            self.step.next.spot = self.chosen.val().get_bits::<8>(1);
        }
        if self.reset.val() {
            self.state.d.next = State::Idle;
        }

        // The node's own selection is made in cycle 6, and in case of razoring its fours in 7.
        self.request.next.white = self.white.q.val();
        self.request.next.after_score = 127.into();
        self.request.next.after_spot = 255.into();
        self.request.next.skip = 255.into();
        self.request.next.filter = 5.into();
        if self.state.q.val() == State::Enter {
            self.request.next = self.stack.request.val();
        } else if self.only_fours.q.val() || (self.state.q.val() == State::Threats) {
            self.request.next.filter = 1.into();
        }
        self.least.next = 1.into();
        if self.only_fours.q.val() {
            self.least.next = self.least_four.val();
        }
        self.white_to_move.next = self.white.q.val();

        self.planner.frame.next = self.node.val();
        self.planner.last_ply.next = self.ply.q.val().all();
        self.saved.next = self.node.val();
        self.saved.next.reduced = self.planner.plan.val().reduced;
        self.saved.next.more = self.planner.plan.val().more;
        self.saved.next.more_if_losing = self.planner.plan.val().more_if_losing;
        self.saved.next.least = self.planner.plan.val().least;
        self.stack.frame.next = self.saved.val();
        self.stack.ply.next = self.ply.q.val();
        self.stack.white.next = self.white.q.val();
        self.stack.best.next = self.best.val();
        self.stack.push.next = self.state.q.val() == State::Push;
        self.stack.pop.next = self.state.q.val() == State::Resume;
        self.memory.step.next = self.any_step.val();
        self.memory.zero_key.next = self.zero_key.val();
        self.memory.erase.next = self.erase.val();
        self.memory.erase_index.next = self.erase_index.val();
        self.memory.frame.next = self.node.val();
        self.memory.ply.next = self.frame_ply.q.val();
        self.memory.store.next = self.node.val().broad
            && !self.halted.q.val()
            && ((self.state.q.val() == State::Resume) || (self.state.q.val() == State::Finish));

        self.busy.next = self.state.q.val() != State::Idle;
        self.stopped.next = self.halted.q.val();
        self.score.next = self.node.val().score;
        self.best_spot.next = self.node.val().best_spot;
        self.nodes.next = self.count.q.val();
    }
}
