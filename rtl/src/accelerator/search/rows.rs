//! The margins that depend on a node's depth.

use gomoku_engine::{PLY, PruningTables};
use gomoku_registers::accelerator as map;

use crate::accelerator::constants::Horizon;
use crate::accelerator::words::Load;
use crate::constant::{Const, Shift, Zeroed, shift};
use crate::memory::BlockRam;
use crate::prelude::*;

/// The engine's `Row`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Row {
    pub futility: Bits<14>,
    pub razor: Bits<14>,
    pub move_limit: Bits<8>,
    pub gap_limit: Bits<7>,
}

/// Gives a node's row two cycles later.
#[derive(LogicBlock, Default)]
pub struct Rows {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    pub depth: Signal<In, Bits<10>>,
    pub root: Signal<In, Bit>,
    pub threatened: Signal<In, Bit>,
    pub row: Signal<Out, Row>,
    margins: Zeroed<BlockRam<Bits<32>, 7>>,
    limits: Zeroed<BlockRam<Bits<32>, 7>>,
    held: DFF<Row>,
    /// Whole plies above the horizon less one, or beyond it.
    plies: Signal<Local, Bits<10>>,
    first_row: Signal<Local, Bits<7>>,
    horizon: Horizon,
    ply_bits: Shift<{ PLY.ilog2() as u64 }>,
    row_bits: Shift<{ PruningTables::ROWS.ilog2() as u64 }>,
    last: Const<10, { PruningTables::ROWS as u64 - 1 }>,
    threatened_rows: Const<7, { map::THREATENED_ROWS as u64 }>,
    root_rows: Const<7, { map::ROOT_ROWS as u64 }>,
    four_rows: Const<7, { map::FOUR_ROWS as u64 }>,
    futility: Shift<{ shift(map::MARGINS_FUTILITY) }>,
    razor: Shift<{ shift(map::MARGINS_RAZOR) }>,
    move_limit: Shift<{ shift(map::LIMITS_MOVES) }>,
    gap_limit: Shift<{ shift(map::LIMITS_GAP) }>,
}

impl Logic for Rows {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, margins, limits, held);
        self.plies.next = (self.depth.val() - self.horizon.val() - 1) >> self.ply_bits.val();
        self.first_row.next = 0.into();
        if self.depth.val() <= self.horizon.val() {
            self.plies.next = (self.horizon.val() - self.depth.val()) >> self.ply_bits.val();
            self.first_row.next = self.four_rows.val();
        } else if self.root.val() {
            self.first_row.next = self.root_rows.val();
        } else if self.threatened.val() {
            self.first_row.next = self.threatened_rows.val();
        }
        if (self.plies.val() >> self.row_bits.val()).any() {
            self.plies.next = self.last.val();
        }
        self.margins.read_address.next = self.first_row.val() | bit_cast::<7, 10>(self.plies.val());
        self.limits.read_address.next = self.first_row.val() | bit_cast::<7, 10>(self.plies.val());

        self.margins.write_enable.next = self.load.val().margins;
        self.margins.write_address.next = bit_cast::<7, 11>(self.load.val().address);
        self.margins.write_data.next = self.load.val().data;
        self.limits.write_enable.next = self.load.val().limits;
        self.limits.write_address.next = bit_cast::<7, 11>(self.load.val().address);
        self.limits.write_data.next = self.load.val().data;
        self.held.d.next.futility =
            self.margins.read_data.val().get_bits::<14>(self.futility.val().index());
        self.held.d.next.razor =
            self.margins.read_data.val().get_bits::<14>(self.razor.val().index());
        self.held.d.next.move_limit =
            self.limits.read_data.val().get_bits::<8>(self.move_limit.val().index());
        self.held.d.next.gap_limit =
            self.limits.read_data.val().get_bits::<7>(self.gap_limit.val().index());
        self.row.next = self.held.q.val();
    }
}
