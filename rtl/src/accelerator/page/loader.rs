//! Decodes writes to the page's tables of weights and margins.

use gomoku_registers::Register;
use gomoku_registers::accelerator as map;

use super::decoder::BusWrite;
use crate::accelerator::prelude::*;

/// Each table has an aligned window in the page.
const WINDOW_NUMBER_W: usize = PAGE_ADDRESS_W - TABLE_ADDRESS_W;

type Window<const NUMBER: u64> = Const<WINDOW_NUMBER_W, NUMBER>;

const fn number(window: Register) -> u64 {
    assert!(
        address(window).is_multiple_of(1 << TABLE_ADDRESS_W)
            && window.words <= 1 << TABLE_ADDRESS_W
    );
    address(window) >> TABLE_ADDRESS_W
}

/// `table_write` comes a cycle after the write.
#[derive(LogicBlock, Default)]
pub struct Loader {
    pub clock: Signal<In, Clock>,
    pub accepted: Signal<In, BusWrite>,
    pub table_write: Signal<Out, TableWrite>,
    held: DFF<TableWrite>,
    address: Signal<Local, Bits<PAGE_ADDRESS_W>>,
    /// Window 0 has the plain registers.
    window: Signal<Local, Bits<WINDOW_NUMBER_W>>,
    window_bit: Const<4, { TABLE_ADDRESS_W as u64 }>,
    shapes: Window<{ number(map::SHAPES) }>,
    vicinities: Window<{ number(map::VICINITIES) }>,
    hidden: Window<{ number(map::HIDDEN) }>,
    hidden_biases: Window<{ number(map::HIDDEN_BIASES) }>,
    outputs: Window<{ number(map::OUTPUTS) }>,
    biases: Window<{ number(map::BIASES) }>,
    margins: Window<{ number(map::MARGINS) }>,
    limits: Window<{ number(map::LIMITS) }>,
    late_reductions: Window<{ number(map::LATE_REDUCTIONS) }>,
    gap_reductions: Window<{ number(map::GAP_REDUCTIONS) }>,
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.address.next = self.accepted.val().address;
        self.window.next = 0.into();
        if self.accepted.val().valid {
            self.window.next =
                self.address.val().get_bits::<WINDOW_NUMBER_W>(self.window_bit.val().index());
        }
        self.held.d.next.address = self.address.val().get_bits::<TABLE_ADDRESS_W>(0);
        self.held.d.next.data = self.accepted.val().data;
        self.held.d.next.shapes = self.window.val() == self.shapes.val();
        self.held.d.next.vicinities = self.window.val() == self.vicinities.val();
        self.held.d.next.hidden = self.window.val() == self.hidden.val();
        self.held.d.next.hidden_biases = self.window.val() == self.hidden_biases.val();
        self.held.d.next.outputs = self.window.val() == self.outputs.val();
        self.held.d.next.biases = self.window.val() == self.biases.val();
        self.held.d.next.margins = self.window.val() == self.margins.val();
        self.held.d.next.limits = self.window.val() == self.limits.val();
        self.held.d.next.late_reductions = self.window.val() == self.late_reductions.val();
        self.held.d.next.gap_reductions = self.window.val() == self.gap_reductions.val();
        self.table_write.next = self.held.q.val();
    }
}
