//! The move scorer: it holds the position and keeps every point's patterns, threats and scores up
//! to date as stones come and go. It knows nothing of the bus.
//!
//! Counting the cycle after a [`Step`] is given as cycle 0, and adding one to all but the first
//! row under exact five:
//!
//! | Cycle | |
//! |---|---|
//! | 4 | the last in which a selection sees the position before the step |
//! | 6 | the threats are out, and the first in which a selection sees the position after it |
//! | 9 | the evaluation is out, and so is the best move of a selection made in cycle 6 |

mod bank;
mod board;
mod classifier;
mod coder;
mod evaluator;
mod knockout;
mod layout;
mod lookout;
mod router;
mod selector;
mod site;
mod words;

use gomoku_engine::Table;
use rust_hdl::prelude::*;

use bank::Bank;
use board::Plane;
use evaluator::Evaluator;
use layout::BANKS;
use lookout::Lookout;
use router::Router;
use selector::Selector;
pub use words::{Candidate, Load, Request, Sight, Step, Threats};

/// The scorer. It has no reset: a sweep of steps over the whole board clears it.
#[derive(LogicBlock, Default)]
pub struct Scorer {
    pub clock: Signal<In, Clock>,
    /// Six in a row do not win.
    pub exact: Signal<In, Bit>,
    /// Held while every point is made a wall, to zero the patterns and the sums.
    pub wipe: Signal<In, Bit>,
    pub load: Signal<In, Load>,
    pub step: Signal<In, Step>,
    /// Whose view the threats and the evaluation take; needed from cycle 5.
    pub white_to_move: Signal<In, Bit>,
    pub own: Signal<Out, Threats>,
    pub foe: Signal<Out, Threats>,
    pub sight: Signal<Out, Sight>,
    /// Makes a selection in the next cycle. `best` answers it three cycles after that.
    pub request: Signal<In, Request>,
    pub best: Signal<Out, Candidate>,
    /// Whether `best` scores at least `least`.
    pub found: Signal<Out, Bit>,
    pub least: Signal<In, Bits<7>>,
    stepping: DFF<Step>,
    was_vacant: DFF<Bit>,
    black: Plane,
    white: Plane,
    router: Router,
    banks: [Bank; BANKS],
    selector: Selector,
    lookout: Lookout,
    evaluator: Evaluator,
}

impl Scorer {
    /// A scorer that powers up with the weights of `table`.
    pub fn new(table: &Table) -> Self {
        Self {
            router: Router::new(),
            banks: std::array::from_fn(|_| Bank::new(table)),
            selector: Selector::new(),
            lookout: Lookout::new(),
            evaluator: Evaluator::new(table),
            ..Self::default()
        }
    }
}

impl Logic for Scorer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stepping, was_vacant, black, white, router, selector, lookout);
        clock!(self, clock, evaluator);
        self.stepping.d.next = self.step.val();
        self.black.spot.next = self.stepping.q.val().spot;
        self.white.spot.next = self.stepping.q.val().spot;
        self.black.write.next = self.stepping.q.val().start;
        self.white.write.next = self.stepping.q.val().start;
        self.black.open.next = !self.stepping.q.val().wall
            && (self.stepping.q.val().lift || !self.stepping.q.val().white);
        self.white.open.next = !self.stepping.q.val().wall
            && (self.stepping.q.val().lift || self.stepping.q.val().white);
        self.was_vacant.d.next = self.black.was_open.val() && self.white.was_open.val();

        self.router.exact.next = self.exact.val();
        self.router.start.next = self.stepping.q.val().start;
        self.router.spot.next = self.stepping.q.val().spot;
        for d in 0..4 {
            self.router.open_to_black[d].next = self.black.lines[d].val();
            self.router.open_to_white[d].next = self.white.lines[d].val();
        }

        for b in 0..BANKS {
            self.banks[b].clock.next = self.clock.val();
            self.banks[b].wipe.next = self.wipe.val();
            self.banks[b].load.next = self.load.val();
            self.banks[b].incoming.next = self.router.updates[b].val();
            self.selector.threats_addresses[b].next = self.banks[b].threats_address.val();
            self.selector.new_threats[b].next = self.banks[b].threats.val();
            self.selector.mark_addresses[b].next = self.banks[b].mark_address.val();
            self.selector.new_marks[b].next = self.banks[b].mark.val();
            self.evaluator.black_changes[b].next = self.banks[b].black_change.val();
            self.evaluator.white_changes[b].next = self.banks[b].white_change.val();
        }

        self.lookout.white_to_move.next = self.white_to_move.val();
        self.lookout.threats.next = self.selector.threats.val();
        self.lookout.fives.next = self.selector.fives.val();
        self.lookout.request.next = self.request.val();
        self.selector.sieve.next = self.lookout.sieve.val();
        self.selector.least.next = self.least.val();
        self.own.next = self.lookout.own.val();
        self.foe.next = self.lookout.foe.val();
        self.best.next = self.selector.best.val();
        self.found.next = self.selector.found.val();

        self.evaluator.wipe.next = self.wipe.val();
        self.evaluator.load.next = self.load.val();
        self.evaluator.white_to_move.next = self.white_to_move.val();
        self.evaluator.own.next = self.lookout.own.val();
        self.evaluator.foe.next = self.lookout.foe.val();

        self.sight.next.evaluation = self.evaluator.evaluation.val();
        self.sight.next.own_five = self.lookout.own.val().get_bit(0);
        self.sight.next.own_open_four = self.lookout.own.val().get_bit(1);
        self.sight.next.own_four = self.lookout.own.val().get_bit(2);
        self.sight.next.own_fork = self.lookout.own.val().get_bits::<2>(3).any();
        self.sight.next.foe_five = self.lookout.foe.val().get_bit(0);
        self.sight.next.foe_open_four = self.lookout.foe.val().get_bit(1);
        self.sight.next.foe_four = self.lookout.foe.val().get_bit(2);
        self.sight.next.foe_two_fives = self.lookout.foe.val().get_bit(5);
        self.sight.next.block = self.lookout.block.val();
        self.sight.next.vacant = self.was_vacant.q.val();
    }
}
