//! Works out a child's window and depth.

use gomoku_engine::{PLY, PruningTables};

use super::words::{Attempt, Costs, Plan, Ticket};
use crate::accelerator::constants::Horizon;
use crate::accelerator::words::{Filter, Load};
use crate::constant::{Const, Shift, Zeroed};
use crate::memory::BlockRam;
use crate::prelude::*;

const _: () = assert!(PruningTables::ROWS == 32 && PLY == 4, "a row is five bits of the depth");

/// The engine's `Frame::begin`. Its inputs hold for a slot, and `planned` is right in the last cycle.
#[derive(LogicBlock, Default)]
pub struct Planner {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    pub costs: Signal<In, Costs>,
    pub ticket: Signal<In, Ticket>,
    pub plan: Signal<In, Plan>,
    pub planned: Signal<Out, Ticket>,
    /// By row and moves tried, and by gap.
    late_reductions: Zeroed<BlockRam<Bits<8>, 10>>,
    gap_reductions: Zeroed<BlockRam<Bits<8>, 7>>,
    both_reductions: DFF<Bits<9>>,
    reduction: DFF<Bits<10>>,
    cost: DFF<Bits<5>>,
    /// Of the whole search.
    depth: DFF<Bits<10>>,
    attempt: Signal<Local, Attempt>,
    broad: Signal<Local, Bit>,
    row: Signal<Local, Bits<10>>,
    tried: Signal<Local, Bits<8>>,
    relief: Signal<Local, Bits<9>>,
    lessened: Signal<Local, Bits<10>>,
    horizon: Horizon,
    one_ply: Const<5, { PLY as u64 }>,
    ply_bits: Shift<{ PLY.ilog2() as u64 }>,
    row_bits: Shift<{ PruningTables::ROWS.ilog2() as u64 }>,
    last: Const<5, { PruningTables::ROWS as u64 - 1 }>,
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            late_reductions,
            gap_reductions,
            both_reductions,
            reduction,
            cost,
            depth
        );
        self.attempt.next = self.ticket.val().attempt;
        self.broad.next = (self.ticket.val().filter == Filter::All)
            || (self.ticket.val().filter == Filter::Defences);
        self.row.next = (self.ticket.val().depth - self.horizon.val() - 1) >> self.ply_bits.val();
        if (self.row.val() >> self.row_bits.val()).any() {
            self.row.next = bit_cast::<10, 5>(self.last.val());
        }
        self.tried.next = self.plan.val().tried;
        if (self.tried.val() >> self.row_bits.val()).any() {
            self.tried.next = bit_cast::<8, 5>(self.last.val());
        }
        self.late_reductions.write_enable.next = self.load.val().late_reductions;
        self.late_reductions.write_address.next = bit_cast::<10, 11>(self.load.val().address);
        self.late_reductions.write_data.next = bit_cast::<8, 32>(self.load.val().data);
        self.late_reductions.read_address.next =
            (self.row.val() << self.row_bits.val()) | bit_cast::<10, 8>(self.tried.val());
        self.gap_reductions.write_enable.next = self.load.val().gap_reductions;
        self.gap_reductions.write_address.next = bit_cast::<7, 11>(self.load.val().address);
        self.gap_reductions.write_data.next = bit_cast::<8, 32>(self.load.val().data);
        self.gap_reductions.read_address.next =
            self.plan.val().top_score - self.ticket.val().after_score;
        self.both_reductions.d.next = bit_cast::<9, 8>(self.late_reductions.read_data.val())
            + bit_cast::<9, 8>(self.gap_reductions.read_data.val());
        self.relief.next = 0.into();
        if self.plan.val().principal {
            self.relief.next = bit_cast::<9, 5>(self.costs.val().principal_relief);
        }
        self.reduction.d.next = 0.into();
        if self.broad.val()
            && !self.attempt.val().whole
            && (self.both_reductions.q.val() > self.relief.val())
        {
            self.reduction.d.next =
                bit_cast::<10, 9>(self.both_reductions.q.val() - self.relief.val());
        }

        self.cost.d.next = 0.into();
        if self.ticket.val().filter == Filter::LinkedFours {
            self.cost.d.next = self.one_ply.val();
        } else if self.ticket.val().filter == Filter::All {
            self.cost.d.next = self.costs.val().quiet;
            if self.attempt.val().four {
                self.cost.d.next = self.costs.val().four;
            }
        } else if self.ticket.val().filter == Filter::Defences {
            self.cost.d.next = self.costs.val().defence;
            if self.attempt.val().four {
                self.cost.d.next = self.costs.val().stalling;
            }
        }
        self.lessened.next = self.ticket.val().depth - bit_cast::<10, 5>(self.cost.q.val());
        self.depth.d.next = self.lessened.val();
        if self.broad.val() && (self.lessened.val() < self.horizon.val()) {
            self.depth.d.next = self.horizon.val();
        }

        self.planned.next = self.ticket.val();
        if !self.plan.val().ready {
            self.lessened.next = self.depth.q.val() - self.reduction.q.val();
            self.planned.next.depth = self.lessened.val();
            if self.broad.val() && (self.lessened.val() < self.horizon.val()) {
                self.planned.next.depth = self.horizon.val();
            }
            self.attempt.next.reduced =
                self.reduction.q.val().any() && (self.depth.q.val() != self.horizon.val());
            self.planned.next.attempt = self.attempt.val();
            self.planned.next.beta = 0 - self.ticket.val().alpha;
            self.planned.next.alpha = !self.ticket.val().alpha;
            if self.attempt.val().whole {
                self.planned.next.alpha = 0 - self.ticket.val().beta;
            }
        }
    }
}
