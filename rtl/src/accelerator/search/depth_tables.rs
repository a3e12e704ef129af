//! The pruning margins and move limits, which depend on a node's depth.

use gomoku_engine::{PLY, PruningTables};
use gomoku_registers::accelerator as map;

use crate::accelerator::prelude::*;

const ROW_W: usize = map::MARGINS.words.next_power_of_two().ilog2() as usize;

/// The engine's `DepthLimits`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct DepthLimits {
    pub futility: Bits<SCORE_W>,
    pub razor: Bits<SCORE_W>,
    pub move_limit: Bits<MOVE_COUNT_W>,
    pub gap_limit: Bits<MOVE_SCORE_W>,
}

/// Gives a node's limits two cycles after its depth, if that is above the horizon.
#[derive(LogicBlock, Default)]
pub struct DepthTables {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub depth: Signal<In, Bits<DEPTH_W>>,
    pub root: Signal<In, Bit>,
    /// The node faces an open three.
    pub threatened: Signal<In, Bit>,
    pub row: Signal<Out, DepthLimits>,
    margins: Zeroed<BlockRam<Bits<BUS_W>, ROW_W>>,
    limits: Zeroed<BlockRam<Bits<BUS_W>, ROW_W>>,
    held: DFF<DepthLimits>,
    /// Whole plies above the horizon less one.
    plies: Signal<Local, Bits<DEPTH_W>>,
    first_row: Signal<Local, Bits<ROW_W>>,
    horizon: Horizon,
    ply_bits: Shift<{ PLY.ilog2() as u64 }>,
    row_bits: Shift<{ PruningTables::ROWS.ilog2() as u64 }>,
    last: Const<DEPTH_W, { PruningTables::ROWS as u64 - 1 }>,
    threatened_rows: Const<ROW_W, { map::THREATENED_ROWS as u64 }>,
    root_rows: Const<ROW_W, { map::ROOT_ROWS as u64 }>,
    futility: Shift<{ shift(map::MARGINS_FUTILITY) }>,
    razor: Shift<{ shift(map::MARGINS_RAZOR) }>,
    move_limit: Shift<{ shift(map::LIMITS_MOVES) }>,
    gap_limit: Shift<{ shift(map::LIMITS_GAP) }>,
}

impl Logic for DepthTables {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, margins, limits, held);
        self.plies.next = (self.depth.val() - self.horizon.val() - 1) >> self.ply_bits.val();
        self.first_row.next = 0.into();
        if self.root.val() {
            self.first_row.next = self.root_rows.val();
        } else if self.threatened.val() {
            self.first_row.next = self.threatened_rows.val();
        }
        if (self.plies.val() >> self.row_bits.val()).any() {
            self.plies.next = self.last.val();
        }
        self.margins.read_address.next =
            self.first_row.val() | bit_cast::<ROW_W, _>(self.plies.val());
        self.limits.read_address.next =
            self.first_row.val() | bit_cast::<ROW_W, _>(self.plies.val());

        self.margins.write_enable.next = self.table_write.val().margins;
        self.margins.write_address.next = bit_cast::<ROW_W, _>(self.table_write.val().address);
        self.margins.write_data.next = self.table_write.val().data;
        self.limits.write_enable.next = self.table_write.val().limits;
        self.limits.write_address.next = bit_cast::<ROW_W, _>(self.table_write.val().address);
        self.limits.write_data.next = self.table_write.val().data;
        self.held.d.next.futility =
            self.margins.read_data.val().get_bits::<SCORE_W>(self.futility.val().index());
        self.held.d.next.razor =
            self.margins.read_data.val().get_bits::<SCORE_W>(self.razor.val().index());
        self.held.d.next.move_limit =
            self.limits.read_data.val().get_bits::<MOVE_COUNT_W>(self.move_limit.val().index());
        self.held.d.next.gap_limit =
            self.limits.read_data.val().get_bits::<MOVE_SCORE_W>(self.gap_limit.val().index());
        self.row.next = self.held.q.val();
    }
}
