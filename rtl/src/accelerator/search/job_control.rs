//! Job control: the state machine that starts, stops and drains a search, and its counters.

use super::action_logic::Action;
use crate::accelerator::prelude::*;

/// What the host can read of the last job.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Status {
    pub busy: Bit,
    /// The budget or an abort ended it.
    pub stopped: Bit,
    pub nodes: Bits<BUS_W>,
    /// A checksum of every evaluation, as the engine's `JobResult::digest`.
    pub digest: Bits<BUS_W>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// Context 0 is given the next turn, and then uses it to begin the job.
    Starting,
    Launching,
    Searching,
    /// The contexts take their stones back.
    Unwinding,
    /// The last command and the last write-back leave the pipeline.
    Draining,
}

/// A job stops only where it would try a move, so an aborted one equals one with a smaller budget.
#[derive(LogicBlock, Default)]
pub struct JobControl {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub slot_ends: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub abort: Signal<In, Bit>,
    pub budget: Signal<In, Bits<BUS_W>>,
    pub action: Signal<In, Action>,
    pub all_idle: Signal<In, Bit>,
    /// A context receives this evaluation in this slot.
    pub reply: Signal<In, Bit>,
    pub evaluation: Signal<In, Bits<SCORE_W>>,
    /// The state, decoded.
    pub starting: Signal<Out, Bit>,
    pub launching: Signal<Out, Bit>,
    pub running: Signal<Out, Bit>,
    pub ended: Signal<Out, Bit>,
    /// The node budget is spent, or the host has aborted.
    pub spent: Signal<Out, Bit>,
    pub status: Signal<Out, Status>,
    state: DFF<State>,
    /// The last cycle's action.
    done: DFF<Action>,
    nodes: DFF<Bits<BUS_W>>,
    /// The engine's `JobResult::digest`.
    digest: DFF<Bits<BUS_W>>,
    aborted: DFF<Bit>,
    stopped: DFF<Bit>,
    held_spent: DFF<Bit>,
    rotated: Signal<Local, Bits<BUS_W>>,
}

impl Logic for JobControl {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, done, held_spent);
        dff_setup!(self, clock, state, nodes, digest, aborted, stopped);
        self.done.d.next = self.action.val();
        self.aborted.d.next = self.aborted.q.val() || self.abort.val();
        self.held_spent.d.next = self.aborted.q.val() || (self.nodes.q.val() == self.budget.val());
        if self.done.q.val().halts {
            self.stopped.d.next = true;
        } else if self.done.q.val().tries {
            self.nodes.d.next = self.nodes.q.val() + 1;
        }
        self.rotated.next = (self.digest.q.val() << 1) | (self.digest.q.val() >> 31);
        if self.slot_ends.val() && self.reply.val() {
            self.digest.d.next =
                self.rotated.val() + bit_cast::<BUS_W, _>(self.evaluation.val().get_bits::<13>(0));
        }

        match self.state.q.val() {
            State::Idle => {
                if self.start.val() {
                    self.state.d.next = State::Starting;
                    self.nodes.d.next = 0.into();
                    self.digest.d.next = 0.into();
                    self.aborted.d.next = false;
                    self.stopped.d.next = false;
                }
            }
            State::Starting => {
                if self.slot_ends.val() {
                    self.state.d.next = State::Launching;
                }
            }
            State::Launching => {
                if self.slot_ends.val() {
                    self.state.d.next = State::Searching;
                }
            }
            State::Searching => {
                if self.done.q.val().halts
                    || self.done.q.val().returns_at_once
                    || (self.done.q.val().finishes && !self.done.q.val().ascends)
                {
                    self.state.d.next = State::Unwinding;
                }
            }
            State::Unwinding => {
                if self.slot_ends.val() && self.all_idle.val() {
                    self.state.d.next = State::Draining;
                }
            }
            _ => {
                if self.slot_ends.val() {
                    self.state.d.next = State::Idle;
                }
            }
        }
        if self.reset.val() {
            self.state.d.next = State::Idle;
        }

        self.starting.next = self.state.q.val() == State::Starting;
        self.launching.next = self.state.q.val() == State::Launching;
        self.ended.next = self.state.q.val() == State::Unwinding;
        self.running.next =
            (self.state.q.val() == State::Searching) || (self.state.q.val() == State::Unwinding);
        self.spent.next = self.held_spent.q.val();
        self.status.next.busy = self.state.q.val() != State::Idle;
        self.status.next.stopped = self.stopped.q.val();
        self.status.next.nodes = self.nodes.q.val();
        self.status.next.digest = self.digest.q.val();
    }
}
