//! The planner: a child's window and depth, with principal variation search and late move
//! reductions.

use gomoku_engine::{PLY, PruningTables};

use super::types::{ChildSearch, Costs, Plan, Sideband};
use crate::accelerator::prelude::*;

/// A reduction in quarter plies, and the sum of two.
const REDUCTION_W: usize = 8;
const REDUCTIONS_W: usize = REDUCTION_W + 1;
const LATE_ADDRESS_W: usize = 2 * PruningTables::ROWS.ilog2() as usize;

const _: () = assert!(PruningTables::ROWS == 32 && PLY == 4, "a row is five bits of the depth");

/// The engine's `MoveLoop::start_move`. Its inputs hold for a slot, and `planned` is valid in the
/// last cycle.
#[derive(LogicBlock, Default)]
pub struct Planner {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub costs: Signal<In, Costs>,
    pub sideband: Signal<In, Sideband>,
    pub plan: Signal<In, Plan>,
    pub planned: Signal<Out, Sideband>,
    /// By depth and moves tried, and by how far the move's score is below the best.
    late_reductions: Zeroed<BlockRam<Bits<REDUCTION_W>, LATE_ADDRESS_W>>,
    gap_reductions: Zeroed<BlockRam<Bits<REDUCTION_W>, MOVE_SCORE_W>>,
    both_reductions: DFF<Bits<REDUCTIONS_W>>,
    reduction: DFF<Bits<DEPTH_W>>,
    cost: DFF<Bits<COST_W>>,
    /// Before any reduction.
    depth: DFF<Bits<DEPTH_W>>,
    search: Signal<Local, ChildSearch>,
    full_width: Signal<Local, Bit>,
    row: Signal<Local, Bits<DEPTH_W>>,
    tried: Signal<Local, Bits<MOVE_COUNT_W>>,
    pv_relief: Signal<Local, Bits<REDUCTIONS_W>>,
    reduced_depth: Signal<Local, Bits<DEPTH_W>>,
    horizon: Horizon,
    ply_bits: Shift<{ PLY.ilog2() as u64 }>,
    row_bits: Shift<{ PruningTables::ROWS.ilog2() as u64 }>,
    last: Const<5, { PruningTables::ROWS as u64 - 1 }>,
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_reductions, gap_reductions, both_reductions);
        clock!(self, clock, reduction, cost, depth);
        self.search.next = self.sideband.val().search;
        self.full_width.next = (self.sideband.val().filter == MoveFilter::All)
            || (self.sideband.val().filter == MoveFilter::Defences);
        self.row.next = (self.sideband.val().depth - self.horizon.val() - 1) >> self.ply_bits.val();
        if (self.row.val() >> self.row_bits.val()).any() {
            self.row.next = bit_cast::<DEPTH_W, _>(self.last.val());
        }
        self.tried.next = self.plan.val().tried;
        if (self.tried.val() >> self.row_bits.val()).any() {
            self.tried.next = bit_cast::<MOVE_COUNT_W, _>(self.last.val());
        }
        self.late_reductions.write_enable.next = self.table_write.val().late_reductions;
        self.late_reductions.write_address.next =
            bit_cast::<LATE_ADDRESS_W, _>(self.table_write.val().address);
        self.late_reductions.write_data.next =
            bit_cast::<REDUCTION_W, _>(self.table_write.val().data);
        self.late_reductions.read_address.next = (self.row.val() << self.row_bits.val())
            | bit_cast::<LATE_ADDRESS_W, _>(self.tried.val());
        self.gap_reductions.write_enable.next = self.table_write.val().gap_reductions;
        self.gap_reductions.write_address.next =
            bit_cast::<MOVE_SCORE_W, _>(self.table_write.val().address);
        self.gap_reductions.write_data.next =
            bit_cast::<REDUCTION_W, _>(self.table_write.val().data);
        self.gap_reductions.read_address.next =
            self.plan.val().top_score - self.sideband.val().after_score;
        self.both_reductions.d.next =
            bit_cast::<REDUCTIONS_W, _>(self.late_reductions.read_data.val())
                + bit_cast::<REDUCTIONS_W, _>(self.gap_reductions.read_data.val());
        self.pv_relief.next = 0.into();
        if self.plan.val().pv {
            self.pv_relief.next = bit_cast::<REDUCTIONS_W, _>(self.costs.val().pv_relief);
        }
        self.reduction.d.next = 0.into();
        if self.full_width.val()
            && !self.search.val().full
            && (self.both_reductions.q.val() > self.pv_relief.val())
        {
            self.reduction.d.next =
                bit_cast::<DEPTH_W, _>(self.both_reductions.q.val() - self.pv_relief.val());
        }

        // What the move itself costs.
        self.cost.d.next = 0.into();
        if self.sideband.val().filter == MoveFilter::All {
            self.cost.d.next = self.costs.val().quiet;
            if self.search.val().four {
                self.cost.d.next = self.costs.val().four;
            }
        } else if self.sideband.val().filter == MoveFilter::Defences {
            self.cost.d.next = self.costs.val().defence;
            if self.search.val().four {
                self.cost.d.next = self.costs.val().delaying_four;
            }
        }
        self.reduced_depth.next =
            self.sideband.val().depth - bit_cast::<DEPTH_W, _>(self.cost.q.val());
        self.depth.d.next = self.reduced_depth.val();
        if self.full_width.val() && (self.reduced_depth.val() < self.horizon.val()) {
            self.depth.d.next = self.horizon.val();
        }

        // A null window, unless the search is full. `!alpha` is `-alpha - 1`.
        self.planned.next = self.sideband.val();
        if !self.sideband.val().job_root {
            self.reduced_depth.next = self.depth.q.val() - self.reduction.q.val();
            self.planned.next.depth = self.reduced_depth.val();
            if self.full_width.val() && (self.reduced_depth.val() < self.horizon.val()) {
                self.planned.next.depth = self.horizon.val();
            }
            self.search.next.reduced =
                self.reduction.q.val().any() && (self.depth.q.val() != self.horizon.val());
            self.planned.next.search = self.search.val();
            self.planned.next.beta = 0 - self.sideband.val().alpha;
            self.planned.next.alpha = !self.sideband.val().alpha;
            if self.search.val().full {
                self.planned.next.alpha = 0 - self.sideband.val().beta;
            }
        }
    }
}
