//! The command sequencer: it turns the host's requests into datapath commands, and clears the
//! transposition table.

use gomoku_engine::unit_parameters::SELF_CHECK_INDEX_BITS;

use crate::accelerator::prelude::*;
use crate::accelerator::search::{ChildSearch, INDEX_W, Issue, Sideband, TableControl};
use crate::accelerator::vcf::VcfRequest;

/// A write to `RULES`, `FORGET`, `STEP` or `QUERY`, for one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct HostRequest {
    pub sweep: Bit,
    pub clear_tables: Bit,
    pub self_check_only: Bit,
    pub age: Bit,
    pub step: Bit,
    pub query: Bit,
}

/// The fields of the last `STEP` or `QUERY`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct HostOperands {
    pub spot: Bits<SPOT_W>,
    pub white: Bit,
    pub undo: Bit,
    pub filter: MoveFilter,
    pub after_score: Bits<MOVE_SCORE_W>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    /// `RULES` sweeps the board three times: every spot becomes a wall, those on the board become
    /// empty, and then each is evaluated again now that its neighbours are right. It powers up in
    /// the first sweep.
    Clearing,
    Emptying,
    Refreshing,
    Idle,
    Stepping,
    Querying,
    AwaitingReply,
}

/// Issues a step or a sweep to every context in turn, one a slot, so that all hold the same
/// position. A query uses context 0 alone.
#[derive(LogicBlock, Default)]
pub struct CommandSequencer {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    /// These two come together.
    pub request: Signal<In, HostRequest>,
    pub operands: Signal<In, HostOperands>,
    pub size: Signal<In, Bits<COORDINATE_W>>,
    /// The reply to a query is here.
    pub answered: Signal<In, Bit>,
    /// For the next slot.
    pub issue: Signal<Out, Issue>,
    /// Its context, or with no command that of the next.
    pub context: Signal<Out, Bits<CONTEXT_W>>,
    /// Erases one index of the transposition table a cycle.
    pub table_control: Signal<Out, TableControl>,
    /// It is emptying the board or the transposition table.
    pub clearing: Signal<Out, Bit>,
    /// It is busy with a step or a query, for at most 33 cycles.
    pub occupied: Signal<Out, Bit>,
    state: DFF<State>,
    next_context: DFF<Bits<CONTEXT_W>>,
    next_spot: DFF<Bits<SPOT_W>>,
    index: DFF<Bits<INDEX_W>>,
    erased: DFF<Bit>,
    self_check_only: DFF<Bit>,
    sweeping: Signal<Local, Bit>,
    command: Signal<Local, Command>,
    sideband: Signal<Local, Sideband>,
    search: Signal<Local, ChildSearch>,
    vcf: Signal<Local, VcfRequest>,
    blank: Zero<Issue>,
    none: NoContext,
    last_context: Const<CONTEXT_W, { CONTEXTS as u64 - 1 }>,
    last_self_check_index: Const<INDEX_W, { (1 << SELF_CHECK_INDEX_BITS) - 1 }>,
    row_bit: Shift<ROW_BIT>,
    no_spot: NoSpot,
}

impl Logic for CommandSequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, next_context, next_spot, index, erased, self_check_only);
        self.sweeping.next = (self.state.q.val() == State::Clearing)
            || (self.state.q.val() == State::Emptying)
            || (self.state.q.val() == State::Refreshing);
        connect!(blank.val() => self: command, sideband);
        self.search.next = self.sideband.val().search;
        self.context.next = self.next_context.q.val();
        self.command.next.context = self.next_context.q.val();
        connect!(operands.val() => command.next: spot, white);
        self.command.next.white_to_move = self.operands.val().white;
        self.command.next.undoes = self.operands.val().undo;
        self.search.next.spot = self.operands.val().spot;
        self.sideband.next.search = self.search.val();
        connect!(operands.val() => sideband.next: filter, after_score);
        self.sideband.next.skip = self.no_spot.val();
        self.sideband.next.query = self.state.q.val() == State::Querying;
        if self.sweeping.val() {
            self.command.next.spot = self.next_spot.q.val();
            self.command.next.undoes = true;
            self.command.next.clears = self.state.q.val() == State::Clearing;
            self.command.next.moves = self.command.val().clears
                || ((self.next_spot.q.val().get_bits::<COORDINATE_W>(0) < self.size.val())
                    && (self
                        .next_spot
                        .q
                        .val()
                        .get_bits::<COORDINATE_W>(self.row_bit.val().index())
                        < self.size.val()));
        } else if self.state.q.val() == State::Stepping {
            self.command.next.moves = true;
        } else if self.state.q.val() != State::Querying {
            self.command.next.context = self.none.val();
        }
        self.command.next.will_commit = self.command.val().moves;
        self.issue.next = self.blank.val();
        connect!(self => issue.next: command, sideband);
        self.vcf.next = self.blank.val().vcf;
        connect!(command.val() => vcf.next: context, moves, spot, white, clears);
        self.vcf.next.undoes = self.command.val().undoes && self.command.val().moves;
        self.issue.next.vcf = self.vcf.val();

        // Step through the contexts and, in a sweep, through the spots.
        if self.slot_ends.val() && (self.sweeping.val() || (self.state.q.val() == State::Stepping))
        {
            self.next_context.d.next = self.next_context.q.val() + 1;
            if self.next_context.q.val() == self.last_context.val() {
                self.next_context.d.next = 0.into();
                self.next_spot.d.next = self.next_spot.q.val() + 1;
                if self.next_spot.q.val().all() && (self.state.q.val() == State::Clearing) {
                    self.state.d.next = State::Emptying;
                } else if self.next_spot.q.val().all() && (self.state.q.val() == State::Emptying) {
                    self.state.d.next = State::Refreshing;
                } else if self.next_spot.q.val().all() || !self.sweeping.val() {
                    self.state.d.next = State::Idle;
                }
            }
        } else if self.slot_ends.val() && (self.state.q.val() == State::Querying) {
            self.state.d.next = State::AwaitingReply;
        } else if self.answered.val() && (self.state.q.val() == State::AwaitingReply) {
            self.state.d.next = State::Idle;
        }
        if self.request.val().sweep {
            self.state.d.next = State::Clearing;
            self.next_context.d.next = 0.into();
            self.next_spot.d.next = 0.into();
        } else if self.request.val().step {
            self.state.d.next = State::Stepping;
        } else if self.request.val().query {
            self.state.d.next = State::Querying;
        }

        // Erase the transposition table.
        if self.request.val().sweep || self.request.val().clear_tables {
            self.erased.d.next = false;
            self.index.d.next = 0.into();
            self.self_check_only.d.next =
                self.request.val().self_check_only && !self.request.val().sweep;
        } else if !self.erased.q.val() {
            self.index.d.next = self.index.q.val() + 1;
            self.erased.d.next = self.index.q.val().all()
                || (self.self_check_only.q.val()
                    && (self.index.q.val() == self.last_self_check_index.val()));
        }
        self.table_control.next.erases = !self.erased.q.val();
        self.table_control.next.index = self.index.q.val();
        self.table_control.next.ages = self.request.val().clear_tables && self.request.val().age;
        self.clearing.next = self.sweeping.val() || !self.erased.q.val();
        self.occupied.next = !self.sweeping.val() && (self.state.q.val() != State::Idle);
    }
}
