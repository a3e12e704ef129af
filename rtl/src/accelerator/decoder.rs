//! The writes of the accelerator's register page, and the timing of all its accesses.

use gomoku_registers::Register;
use gomoku_registers::accelerator as map;
use rust_hdl::prelude::*;

use super::given::{Fixed, fixed};
use super::scorer::{Load, Request, Step};
use super::search::Job;
use crate::bus::PagePort;

/// Turns accesses into commands. An access takes effect in the cycle of its strobe unless it has
/// to wait for the lister, and `done` follows a cycle later.
#[derive(LogicBlock, Default)]
pub struct Decoder {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub bus: PagePort,
    /// The readout's answer.
    pub read_data: Signal<In, Bits<32>>,
    pub refused: Signal<Out, Bit>,
    /// The unit is clearing or searching.
    pub busy: Signal<In, Bit>,
    pub size: Signal<Out, Bits<4>>,
    pub exact: Signal<Out, Bit>,
    pub clear: Signal<Out, Bit>,
    pub forget: Signal<Out, Bit>,
    pub load: Signal<Out, Load>,
    pub step: Signal<Out, Step>,
    /// These four are the lister's.
    pub list: Signal<Out, Bit>,
    pub query: Signal<Out, Request>,
    pub may_step: Signal<In, Bit>,
    pub ready: Signal<In, Bits<3>>,
    /// The rest are the search unit's.
    pub job: Signal<Out, Job>,
    pub budget: Signal<Out, Bits<32>>,
    pub abort: Signal<Out, Bit>,
    waiting_read: DFF<Bit>,
    waiting_write: DFF<Bit>,
    answered: DFF<Bit>,
    /// No write was refused since `RULES`.
    intact: DFF<Bit>,
    /// 15 less the size, so that it powers up as 15.
    border: DFF<Bits<4>>,
    exact_five: DFF<Bit>,
    window: DFF<Bits<32>>,
    held_budget: DFF<Bits<32>>,
    held_load: DFF<Load>,
    address: Signal<Local, Bits<15>>,
    data: Signal<Local, Bits<32>>,
    reading: Signal<Local, Bit>,
    writing: Signal<Local, Bit>,
    stalled: Signal<Local, Bit>,
    obey: Signal<Local, Bit>,
    at_rules: Fixed<Bits<15>>,
    at_forget: Fixed<Bits<15>>,
    at_step: Fixed<Bits<15>>,
    at_query: Fixed<Bits<15>>,
    at_report: Fixed<Bits<15>>,
    at_moves: Fixed<Bits<15>>,
    at_window: Fixed<Bits<15>>,
    at_budget: Fixed<Bits<15>>,
    at_start: Fixed<Bits<15>>,
    at_abort: Fixed<Bits<15>>,
    /// The first word of a window, and the first after it.
    at_shapes: [Fixed<Bits<15>>; 2],
    at_biases: [Fixed<Bits<15>>; 2],
}

impl Decoder {
    pub fn new() -> Self {
        let at = |register: Register| fixed(register.word().to_bits());
        let ends = |window: Register| {
            [0, window.words].map(|offset| fixed((window.word() + offset).to_bits()))
        };
        Self {
            at_rules: at(map::RULES),
            at_forget: at(map::FORGET),
            at_step: at(map::STEP),
            at_query: at(map::QUERY),
            at_report: at(map::REPORT),
            at_moves: at(map::MOVES),
            at_window: at(map::WINDOW),
            at_budget: at(map::BUDGET),
            at_start: at(map::START),
            at_abort: at(map::ABORT),
            at_shapes: ends(map::SHAPES),
            at_biases: ends(map::BIASES),
            ..Self::default()
        }
    }
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, waiting_read, waiting_write, answered, intact, border, exact_five);
        dff_setup!(self, clock, window, held_budget, held_load);
        self.address.next = self.bus.address.val();
        self.data.next = self.bus.write_data.val();
        self.reading.next = self.bus.read.val() || self.waiting_read.q.val();
        self.writing.next = self.bus.write.val() || self.waiting_write.q.val();

        // A step or a query cuts the last listing short. Anything else lets it finish.
        if (self.address.val() == self.at_step.val()) || (self.address.val() == self.at_query.val())
        {
            self.stalled.next = !self.may_step.val();
        } else if self.address.val() == self.at_report.val() {
            self.stalled.next = !self.ready.val().get_bit(0);
        } else if self.address.val() == self.at_moves.val() {
            self.stalled.next = !self.ready.val().get_bit(1);
        } else {
            self.stalled.next = !self.ready.val().get_bit(2);
        }
        self.waiting_read.d.next = self.reading.val() && self.stalled.val();
        self.waiting_write.d.next = self.writing.val() && self.stalled.val();
        self.answered.d.next = (self.reading.val() || self.writing.val()) && !self.stalled.val();
        self.bus.done.next = self.answered.q.val();

        self.abort.next = self.writing.val() && (self.address.val() == self.at_abort.val());
        if self.writing.val() && self.busy.val() && (self.address.val() != self.at_abort.val()) {
            self.intact.d.next = false;
        }
        self.obey.next = self.writing.val() && !self.busy.val() && self.ready.val().get_bit(2);
        self.clear.next = self.reset.val();
        if self.reset.val() {
            self.intact.d.next = false;
            self.border.d.next = 0.into();
            self.exact_five.d.next = false;
        } else if self.obey.val() && (self.address.val() == self.at_rules.val()) {
            self.clear.next = true;
            self.intact.d.next = true;
            self.border.d.next = !self.data.val().get_bits::<4>(0);
            self.exact_five.d.next = self.data.val().get_bit(4);
        }
        self.size.next = !self.border.q.val();
        self.exact.next = self.exact_five.q.val();
        self.forget.next = self.obey.val() && (self.address.val() == self.at_forget.val());

        self.held_load.d.next.shape = self.obey.val()
            && (self.address.val() >= self.at_shapes[0].val())
            && (self.address.val() < self.at_shapes[1].val());
        self.held_load.d.next.bias = self.obey.val()
            && (self.address.val() >= self.at_biases[0].val())
            && (self.address.val() < self.at_biases[1].val());
        self.held_load.d.next.address = self.address.val().get_bits::<9>(0);
        self.held_load.d.next.data = self.data.val();
        self.load.next = self.held_load.q.val();

        if self.obey.val() && (self.address.val() == self.at_window.val()) {
            self.window.d.next = self.data.val();
        }
        if self.obey.val() && (self.address.val() == self.at_budget.val()) {
            self.held_budget.d.next = self.data.val();
        }
        self.budget.next = self.held_budget.q.val();
        self.job.next.start = self.obey.val() && (self.address.val() == self.at_start.val());
        self.job.next.depth = self.data.val().get_bits::<10>(0);
        self.job.next.ply = self.data.val().get_bits::<7>(16);
        self.job.next.white = self.data.val().get_bit(24);
        self.job.next.alpha = self.window.q.val().get_bits::<14>(0);
        self.job.next.beta = self.window.q.val().get_bits::<14>(16);

        self.obey.next = self.writing.val() && !self.busy.val() && self.may_step.val();
        self.step.next.start = self.obey.val() && (self.address.val() == self.at_step.val());
        self.step.next.spot = self.data.val().get_bits::<8>(0);
        self.step.next.white = self.data.val().get_bit(8);
        self.step.next.lift = self.data.val().get_bit(9);
        self.step.next.wall = false;
        self.query.next.skip = 255.into();
        if self.address.val() == self.at_step.val() {
            self.list.next = self.obey.val();
            self.query.next.white = self.data.val().get_bit(8) == self.data.val().get_bit(9);
            self.query.next.after_spot = 255.into();
            self.query.next.after_score = 127.into();
            self.query.next.filter = 5.into();
        } else {
            self.list.next = self.obey.val() && (self.address.val() == self.at_query.val());
            self.query.next.white = self.data.val().get_bit(0);
            self.query.next.after_spot = self.data.val().get_bits::<8>(1);
            self.query.next.after_score = self.data.val().get_bits::<7>(9);
            self.query.next.filter = self.data.val().get_bits::<3>(16);
        }
        self.refused.next = !self.intact.q.val();
        self.bus.read_data.next = self.read_data.val();
    }
}
