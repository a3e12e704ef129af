//! A state machine that looks for five in a row through one stone.
//!
//! In each direction it walks back to the first stone of the run, and then counts forward from there.

use gomoku_rtl::block;
use gomoku_rtl::prelude::*;

use crate::Point;
use crate::move_scorer::Content;

/// From one stone to the next, modulo 256, in the video page's directions.
const STEPS: [u8; 4] = [1, 16, 17, 15_u8.wrapping_neg()];

/// A run of five or more stones of one colour.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Five {
    /// The other fields matter only with this.
    pub found: Bit,
    /// The stones' colour.
    pub white: Bit,
    /// The stone that the run starts from.
    pub first: Point,
    /// 0 right, 1 down, 2 right and down, 3 right and up.
    pub direction: Bits<2>,
}

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    Idle,
    ReadColour,
    WalkBack,
    CountForward,
    Done,
}

/// A point is row × 16 + column. Row 15 and column 15 are off the board and always empty, so a walk
/// modulo 256 stops at every edge.
#[derive(LogicBlock)]
pub struct FiveDetector {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// Starts a search, unless one is under way.
    pub start: Signal<In, Bit>,
    /// With `start`: the point that the run must hold. It may be empty.
    pub point: Signal<In, Point>,
    /// The point to read from the board.
    pub address: Signal<Out, Point>,
    /// What is on that point, 1 cycle later.
    pub content: Signal<In, Content>,
    /// High for one cycle as a search ends. The next may start in the cycle after.
    pub done: Signal<Out, Bit>,
    /// With `done`: the run of five or more. Direction 0 is right, 1 down, 2 right and down, and 3 right
    /// and up. Of several runs it is the one with the lowest direction.
    pub five: Signal<Out, Five>,
    state: DFF<State>,
    origin: DFF<Point>,
    /// The point whose content has come.
    probe: DFF<Point>,
    run: DFF<Five>,
    /// The stones from the run's first, before `probe`.
    length: DFF<Bits<3>>,
    steps: [Constant<Point>; 4],
    step: Signal<Local, Point>,
    is_same: Signal<Local, Bit>,
}

impl Default for FiveDetector {
    fn default() -> Self {
        block!(Self {
            steps: STEPS.map(|step| Constant::new(step.to_bits()));
            clock, start, point, address, content, done, five, state, origin, probe, run, length, step,
            is_same
        })
    }
}

impl Logic for FiveDetector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, origin, probe, run, length);
        self.done.next = self.state.q.val() == State::Done;
        self.five.next = self.run.q.val();
        self.is_same.next =
            self.content.val().stone && self.content.val().white == self.run.q.val().white;
        self.step.next = self.steps[0].val();
        for i in 1..4 {
            if self.run.q.val().direction.index() == i {
                self.step.next = self.steps[i].val();
            }
        }

        self.address.next = self.origin.q.val();
        match self.state.q.val() {
            State::Idle => {
                self.address.next = self.point.val();
                self.origin.d.next = self.point.val();
                self.run.d.next.found = false;
                self.run.d.next.direction = 0.into();
                if self.start.val() {
                    self.state.d.next = State::ReadColour;
                }
            }
            State::ReadColour => {
                self.run.d.next.white = self.content.val().white;
                self.state.d.next = State::Done;
                if self.content.val().stone {
                    self.state.d.next = State::WalkBack;
                }
            }
            State::WalkBack => {
                if self.is_same.val() {
                    self.address.next = self.probe.q.val() - self.step.val();
                } else {
                    self.address.next = self.probe.q.val() + self.step.val();
                    self.run.d.next.first = self.probe.q.val() + self.step.val();
                    self.length.d.next = 0.into();
                    self.state.d.next = State::CountForward;
                }
            }
            State::CountForward => {
                if self.is_same.val() {
                    self.address.next = self.probe.q.val() + self.step.val();
                    self.length.d.next = self.length.q.val() + 1;
                    if self.length.q.val() == 4 {
                        self.run.d.next.found = true;
                        self.state.d.next = State::Done;
                    }
                } else if self.run.q.val().direction == 3 {
                    self.state.d.next = State::Done;
                } else {
                    self.run.d.next.direction = self.run.q.val().direction + 1;
                    self.state.d.next = State::WalkBack;
                }
            }
            _ => {
                self.state.d.next = State::Idle;
            }
        }
        self.probe.d.next = self.address.val();
    }
}
